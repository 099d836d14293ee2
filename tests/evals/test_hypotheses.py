"""H1 to H4 hold, and each of them rests on the mechanism that it names."""

import pytest

from perdure.adapters.embedders.lexical import LexicalEmbedder
from perdure.evals.judge import mentions
from perdure.evals.replay import replay
from perdure.evals.script import read_script
from perdure.evals.suites import FOLDER, hypotheses
from perdure.evals.trial import BUDGET, FULL_HISTORY, PRODUCT, run
from support.command import environment, perdure, refusal

HYPOTHESES = {scenario.name: scenario for scenario in hypotheses()}


@pytest.mark.parametrize(
    ("name", "full_history_passes"), [("H1", True), ("H2", False), ("H3", True), ("H4", False)]
)
@pytest.mark.slow
async def test_it_holds_on_fewer_tokens_than_full_history(name, full_history_passes):
    outcomes = (await run(HYPOTHESES[name], LexicalEmbedder())).outcomes
    assert outcomes[PRODUCT].findings
    assert outcomes[PRODUCT].failures == []
    assert max(outcomes[PRODUCT].tokens) <= min(BUDGET, *outcomes[FULL_HISTORY].tokens)
    assert outcomes[FULL_HISTORY].passed == full_history_passes


@pytest.mark.parametrize(
    ("name", "mechanism", "lost"),
    [
        ("H1", "recall", "true facts in the prompt"),
        ("H2", "supersession", "stale statement out of the prompt"),
        ("H3", "critical", "critical fact in the prompt"),
        ("H4", "expiry", "gone once expired"),
    ],
)
@pytest.mark.slow
async def test_it_fails_without_its_mechanism(name, mechanism, lost):
    trial = await run(HYPOTHESES[name], LexicalEmbedder(), without=frozenset({mechanism}))
    assert lost in {finding.measure.label for finding in trial.outcomes[PRODUCT].failures}


@pytest.mark.slow
async def test_no_fact_is_in_the_tail_even_without_filler():
    events = read_script((FOLDER / "hypotheses.jsonl").read_bytes())
    answers = [answer async for answer in replay(events, LexicalEmbedder()) if answer]
    assert len(answers) == 6
    for answer in answers:
        tail = "\n".join(item.text for item in answer.receipt.used if item.lane == "tail")
        phrases = [phrase for each in answer.event.extra["expect"].values() for phrase in each]
        assert [phrase for phrase in phrases if mentions(tail, phrase)] == []


@pytest.mark.slow
def test_the_command_prints_the_same_bytes_offline_in_any_process(tmp_path):
    first, second = (
        perdure(
            "eval",
            "--data-dir",
            tmp_path / "unused",
            env=environment(PYTHONHASHSEED=seed, TZ=zone, HF_HUB_OFFLINE="1", HF_HOME=str(tmp_path)),
        )
        for seed, zone in [("1", "UTC"), ("2", "Asia/Bangkok")]
    )
    assert (first.returncode, first.stderr) == (0, "")
    assert all(f"| {name}: " in first.stdout for name in HYPOTHESES)
    assert first.stdout == second.stdout
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_the_command_exits_with_1_and_names_what_failed():
    result = perdure("eval", "--without", "expiry")
    assert result.returncode == 1
    assert 'H4: gone once expired ("maple-otter-42")' in result.stdout


@pytest.mark.slow
def test_a_missing_embedder_is_not_measured_in_silence(tmp_path):
    result = perdure("eval", "--real-embedder", env=environment(HF_HUB_OFFLINE="1", HF_HOME=str(tmp_path)))
    assert "Nothing was measured" in refusal(result)
    assert result.stdout == ""
