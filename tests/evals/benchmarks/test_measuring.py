from dataclasses import replace

import pytest

from perdure.engine.model.errors import BadInput
from perdure.engine.model.turns import Turn, size
from perdure.evals.benchmarks.evidence import inspect
from perdure.evals.benchmarks.grading import read_verdict
from perdure.evals.benchmarks.hashing import digest_sources
from perdure.evals.benchmarks.loading import load_locomo, load_longmemeval, load_prefeval
from perdure.evals.benchmarks.model import Context, Grade, History, Outcome, Question
from perdure.evals.benchmarks.packing import Packer
from perdure.evals.benchmarks.scoring import all_in_prompt, estimate, failure, in_prompt, in_top
from perdure.evals.replay import START
from perdure.evals.script import Event
from support.benchmark_data import CHATTER, locomo_sample, longmemeval_samples, write

QUESTION = Question("q", "Which boats?", START, "boats", "Two", ("a", "b"))
HISTORY = History(
    "h", [Event("say", "a", START, "I sold the canoe.\nIt leaked."), Event("say", "b", START, "A raft!")], []
)


def outcome(found, verdict=None, **question):
    contexts = {500: Context((), 1, frozenset(found))}
    grade = verdict and Grade("", verdict)
    return Outcome(HISTORY, replace(QUESTION, **question), tuple(found), contexts, grade)


@pytest.mark.parametrize(
    ("standard", "written", "cited", "counts"),
    [
        ("whole", "I sold the canoe.\n  It leaked.", "a", True),
        ("whole", "I sold the canoe.", "a", False),
        ("sentence", "It leaked.", "a", True),
        ("sentence", "It leaked.", "", False),
        ("sentence", "The user sold a canoe.", "a", False),
    ],
)
def test_a_message_counts_only_by_its_benchmarks_standard(standard, written, cited, counts):
    assert ("a" in inspect([Turn("user", written)], set(cited), HISTORY, QUESTION, standard).found) == counts


def test_recall_is_averaged_over_the_questions_that_have_an_answer():
    outcomes = [outcome("ab"), outcome("a"), outcome("", unanswerable=True), outcome("", evidence=())]
    shares = estimate(in_prompt(500), outcomes)
    assert (shares.mean, shares.questions) == (0.75, 2)
    assert shares.low < 0.75 < shares.high
    assert estimate(all_in_prompt(500), outcomes).mean == 0.5
    assert estimate(in_top(1), outcomes).mean == 0.5


@pytest.mark.parametrize(
    ("case", "tag"),
    [
        (outcome("a"), "retrieval miss"),
        (outcome("a", "wrong"), "retrieval miss"),
        (outcome("a", "correct"), None),
        (outcome("ab", "abstained"), "reader's error"),
        (outcome("ab", "ungraded"), "ungraded"),
        (outcome("", "abstained", unanswerable=True), None),
        (outcome("", "wrong", unanswerable=True), "reader's error"),
    ],
)
def test_a_failure_is_laid_at_the_right_door(case, tag):
    assert failure(case, 500) == tag


def test_only_a_plain_verdict_is_believed():
    said = ["**Correct**", "Verdict: INCORRECT", "Not correct", ""]
    assert list(map(read_verdict, said)) == ["correct", "wrong", "ungraded", "ungraded"]


@pytest.mark.parametrize("budget", [200, 500, 1_000])
def test_a_peer_fills_its_budget_and_never_exceeds_it(budget):
    texts = ["Far too long. " * 900, *CHATTER]
    said = [Event("say", str(n), START.replace(day=1 + n // 3), text) for n, text in enumerate(texts)]
    packer = Packer(History("h", said, []))
    chosen = packer.fitting([event.id for event in said], QUESTION, budget)
    assert chosen[0] == "1"
    assert 0.85 * budget < size(packer.render(chosen, QUESTION)) <= budget


def test_each_preference_is_asked_once_and_every_round_says_one_from_each_topic(tmp_path):
    (folder := tmp_path / "topics").mkdir()
    for topic, count in [("food", 2), ("travel", 1)]:
        cases = [{"preference": f"I like {topic} {n}.", "question": "Any ideas?"} for n in range(count)]
        write(folder / f"{topic}.json", cases)
    rounds = load_prefeval(folder, write(tmp_path / "filler.json", longmemeval_samples())).histories
    asked = [each.texts[question.evidence[0]] for each in rounds for question in each.questions]
    assert asked == ["I like food 0.", "I like travel 0.", "I like food 1."]
    assert [len(each.messages) for each in rounds] == [4, 4]


@pytest.mark.parametrize("data", [b"", b"[]", b"3", b'{"a": 1}', b"\x1f\x8b\x08", b'[{"sample_id": "x"}]'])
@pytest.mark.parametrize("load", [load_locomo, load_longmemeval])
def test_the_wrong_file_is_named(tmp_path, load, data):
    (tmp_path / "wrong.json").write_bytes(data)
    with pytest.raises(BadInput, match=r"wrong\.json is not"):
        load(tmp_path / "wrong.json")


def test_a_limit_takes_the_first_histories_of_the_same_data(tmp_path):
    file = write(tmp_path / "two.json", [locomo_sample("one"), locomo_sample("two")])
    assert [history.id for history in load_locomo(file, 1).histories] == ["one"]
    assert load_locomo(file, 1).data == load_locomo(file).data


def test_the_hash_of_the_code_follows_its_source_only(tmp_path):
    (tmp_path / "rank.py").write_text("WEIGHT = 1")
    before = digest_sources(tmp_path.iterdir())
    (tmp_path / "rank.pyc").write_text("compiled")
    assert digest_sources(tmp_path.iterdir()) == before
    (tmp_path / "rank.py").write_text("WEIGHT = 2")
    assert digest_sources(tmp_path.iterdir()) != before
