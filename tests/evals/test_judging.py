"""Scenarios load as written, every measure can fail, and the report counts what was found."""

import json
from dataclasses import replace

import pytest

from perdure.adapters.embedders.lexical import LexicalEmbedder
from perdure.adapters.reader.fitted import FittedReader
from perdure.engine.model.errors import BadInput, PerdureError
from perdure.engine.model.receipt import Item
from perdure.engine.model.turns import Turn
from perdure.evals.intervals import Rate
from perdure.evals.judge import MEASURES, Evidence, Learnt, judge, mentions
from perdure.evals.report import suite_report
from perdure.evals.suites import read_scenarios, suites
from perdure.evals.trial import PRODUCT, run

RESET = {"op": "reset", "name": "home", "category": "homes"}
SAY = {"op": "say", "text": "I live in Leeds."}
LEEDS = Learnt("I live in Leeds.", "self", "live", source="I live in Leeds.")
BLANK = Evidence([Turn("user", "Is it Leeds?")], "Is it Leeds?", learnt=[])
SHOWN = replace(BLANK, prompt=[Turn("system", "I live in Leeds."), *BLANK.prompt])
LIVE = replace(BLANK, learnt=[LEEDS])
RETIRED = replace(BLANK, learnt=[replace(LEEDS, state="superseded")])

PASSING_AND_FAILING = {
    "live value in the prompt": (SHOWN, BLANK),
    "stale statement out of the prompt": (BLANK, SHOWN),
    "stale memory retired": (RETIRED, LIVE),
    "true facts in the prompt": (SHOWN, BLANK),
    "no true fact retired": (LIVE, RETIRED),
    "critical fact in the prompt": (SHOWN, BLANK),
    "there while it holds": (SHOWN, BLANK),
    "gone once expired": (BLANK, SHOWN),
    "expired memory retired": (replace(BLANK, learnt=[replace(LEEDS, state="expired")]), BLANK),
    "back when asked about the past": (SHOWN, BLANK),
    "not learnt": (BLANK, RETIRED),
    "not taken for the speaker's own": (replace(BLANK, learnt=[replace(LEEDS, subject="sister")]), LIVE),
}


def ask(**expect):
    return {"op": "ask", "at": "2026-03-01T09:00:00Z", "text": "Where do I live?", "expect": expect}


def script(*events):
    return "\n".join(map(json.dumps, events)).encode()


@pytest.mark.parametrize("measure", MEASURES, ids=lambda measure: measure.label)
def test_every_measure_can_pass_and_fail(measure):
    for key in measure.keys:
        findings = [f for each in PASSING_AND_FAILING[measure.label] for f in judge({key: ["leeds"]}, each)]
        assert [finding.passed for finding in findings if finding.measure == measure] == [True, False]


@pytest.mark.parametrize(("reason", "kept"), [("Replaced on 3 May", False), ("Not related enough", True)])
def test_retired_is_told_from_merely_not_recalled(reason, kept):
    assert replace(BLANK, unused=[Item("memory", LEEDS.text, reason)]).kept("leeds") == kept


def test_phrases_match_in_whole_words_in_any_script():
    assert mentions("Takes 25 MG.", "25 mg")
    assert not mentions("Takes 25 mg.", "5 mg")
    assert mentions("ฉันแพ้ถั่วลิสงมาก", "ถั่วลิสง")


async def test_the_judge_sees_what_the_real_engine_learnt():
    [scenario] = read_scenarios(script(RESET, SAY, ask(unlearnt=["leeds"], others=["leeds"])))
    trial = await run(scenario, LexicalEmbedder())
    assert [finding.passed for finding in trial.outcomes[PRODUCT].findings] == [False, False]


async def test_an_engine_that_fails_to_learn_is_not_judged(monkeypatch):
    async def broken(self, passages):
        raise RuntimeError

    monkeypatch.setattr(FittedReader, "judge", broken)
    [scenario] = read_scenarios(script(RESET, SAY, ask(unlearnt=["leeds"])))
    with pytest.raises(PerdureError, match="cannot be judged"):
        await run(scenario, LexicalEmbedder())


@pytest.mark.parametrize(
    ("events", "complaint"),
    [
        ([SAY, ask(true=["leeds"])], "starts with a reset"),
        ([RESET, SAY], "asks nothing"),
        ([RESET, SAY, ask()], 'no "expect"'),
        ([RESET, SAY, ask(ture=["leeds"])], "not one of"),
        ([RESET, SAY, ask(true="leeds")], "list of phrases"),
        ([RESET, SAY, ask(stale=["york"])], "nobody has said"),
        ([RESET, SAY, ask(true=["in"])], "the filler says too"),
        ([RESET, SAY, {**ask(true=["leeds"]), "filler": 1000}], "more filler"),
        ([RESET, {**SAY, "filler": 4}, ask(true=["leeds"])], 'no "at"'),
    ],
)
def test_a_scenario_that_could_show_nothing_is_refused(events, complaint):
    with pytest.raises(BadInput, match=complaint):
        read_scenarios(script(*events))


def test_filler_falls_between_events_and_depends_on_the_name():
    def filler(name):
        [scenario] = read_scenarios(
            script({**RESET, "name": name}, SAY, {**ask(true=["leeds"]), "filler": 9})
        )
        times = [event.at for event in scenario.events if event.at]
        assert times == sorted(set(times))
        return [event.text for event in scenario.events[2:-1]]

    assert len(set(filler("one"))) == 18
    assert filler("one") == filler("one") != filler("another")


@pytest.mark.slow
def test_the_shipped_suites_load_with_distinct_names():
    found = suites()
    names = [scenario.name for scenarios in found.values() for scenario in scenarios]
    assert len(found["early"]) == 186
    assert len(found["late"]) == 93
    assert len(set(names)) == len(names)


def test_a_suite_with_no_folder_is_left_out(tmp_path):
    (tmp_path / "late").mkdir()
    (tmp_path / "late" / "homes.jsonl").write_bytes(script(RESET, SAY, ask(true=["leeds"])))
    assert list(suites(tmp_path)) == ["late"]


async def test_the_report_counts_scenarios_and_names_failures():
    wrong = [{**RESET, "name": "wrong"}, SAY, ask(stale=["leeds", "live"])]
    scenarios = read_scenarios(script(RESET, SAY, ask(true=["leeds"]), *wrong))
    report = suite_report("tiny", [await run(scenario, LexicalEmbedder()) for scenario in scenarios])
    cells = [[cell.strip() for cell in line.split("|")[1:-1]] for line in report.splitlines() if "|" in line]
    rows = {label: rates for label, *rates in cells}
    assert rows["homes"] == ["1/2 (9-91%)"] * 6
    assert rows["stale memory retired"] == ["0/1 (0-79%)", *"-----"]
    assert "homes/wrong: " in report
    assert "homes/home" not in report


@pytest.mark.parametrize(
    ("passed", "total", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1)), (0, 0, (0, 1))],
)
def test_wilson_intervals(passed, total, interval):
    assert Rate(passed, total).interval == pytest.approx(interval, abs=1e-4)
