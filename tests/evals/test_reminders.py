import json

import pytest

from perdure.adapters.embedders.lexical import LexicalEmbedder
from perdure.engine.model.errors import BadInput
from perdure.evals.reminders.cases import SETS, parse_case, read_cases
from perdure.evals.reminders.hearing import hear
from perdure.evals.reminders.judge import Verdict, asks, doubts, verdict
from perdure.evals.reminders.report import details, summary
from perdure.evals.replay import throwaway

FRIDAY = {"now": "2026-03-27T10:00", "zone": "Europe/Paris"}
ONCE = "Remind me tomorrow at 17:00 to wax the skis"
DAILY = "Remind me every day at 17:00 to wax the skis"
THRICE = "Remind me every day at 17:00 for 3 days to wax the skis"
TWO = "Remind me on Monday at 17:00 to oil the chain. Remind me tomorrow at 17:00 to wax the skis."
DAYS = ["2026-03-27T17:00", "2026-03-28T17:00", "2026-03-29T17:00"]


@pytest.fixture
async def say():
    async with throwaway(LexicalEmbedder()) as player:
        yield lambda text, **row: hear(player, parse_case({**FRIDAY, "text": text, **row}))


async def test_any_difference_from_what_was_wanted_is_wrong(say):
    right, wrong = Verdict.RIGHT, Verdict.WRONG_IN_SILENCE
    for text, wanted, expected in [
        (ONCE, {"due": ["2026-03-28T17:00"], "total": 1, "task": "Skis"}, right),
        (ONCE, {"due": ["2026-03-28"], "total": 1}, right),
        (ONCE, {"due": ["2026-03-28T12:00/17:59"], "total": 1}, right),
        (ONCE, {"due": ["2026-03-28T06:00/11:59"], "total": 1}, wrong),
        (ONCE, {"due": ["2026-03-28T17:01"], "total": 1}, wrong),
        (ONCE, {"due": ["2026-03-29"], "total": 1}, wrong),
        (ONCE, {"due": ["2026-03-28"], "total": 1, "task": "boots"}, wrong),
        (ONCE, {"due": DAYS[1:], "total": 2}, wrong),
        (ONCE, {"due": [], "total": 0}, wrong),
        (DAILY, {"due": DAYS, "total": None}, right),
        (DAILY, {"due": DAYS, "total": 3}, wrong),
        (THRICE, {"due": DAYS, "total": None}, wrong),
        (THRICE, {"due": DAYS[:1], "total": 3, "last": DAYS[2]}, right),
        (THRICE, {"due": DAYS[:1], "total": 3, "last": DAYS[1]}, wrong),
        (THRICE, {"due": DAYS[:1], "total": 4}, wrong),
        (TWO, {"due": ["2026-03-28T17:00", "2026-03-30T17:00"], "total": 2}, right),
        (TWO, {"due": ["2026-03-28T17:00"], "total": 1}, wrong),
        ("The skis are blue", {"due": DAYS, "total": 3}, Verdict.UNSET_IN_SILENCE),
        ("The skis are blue", {"due": [], "total": 0}, Verdict.UNSET_IN_SILENCE),
        ("Remind me to wax the skis", {"due": DAYS, "total": 3}, Verdict.UNSET_WITH_DOUBT),
        ("Remind me to wax the skis", {"due": [], "total": 0}, right),
    ]:
        heard = await say(text, **wanted)
        assert verdict(heard, heard.case.wanted) is expected, (text, wanted, heard.reply)


async def test_a_question_that_the_next_message_answers_is_not_counted(say):
    assert asks(await say("Remind me to wax the skis"))
    heard = await say("Remind me to wax the skis", then="tomorrow at 17:00", due=DAYS[1:2], total=1)
    assert verdict(heard, heard.case.wanted) is Verdict.RIGHT
    assert not asks(heard)


async def test_the_judge_knows_the_words_for_each_kind_of_doubt(say):
    for text, part in [
        ("Remind me next Saturday at 17:00 to wax the skis", "other"),
        ("Remind me next week to wax the skis", "assumed"),
        ("Remind me every day at 17:00 until the snow melts to wax the skis", "unused"),
    ]:
        heard = await say(text, due=["2027-01-01"], total=1)
        assert getattr(heard.plans[0].doubt, part), heard.reply
        assert verdict(heard, heard.case.wanted) is Verdict.WRONG_WITH_DOUBT
        assert asks(heard) == (part == "other")
    assert asks(await say("Remind me today at 8am to wax the skis"))
    assert not doubts(await say(ONCE))


async def test_plans_that_nobody_asked_for_are_counted_by_kind(say):
    results = [await say(text) for text in (ONCE, DAILY, "I have a job interview on Monday.", "It is noon.")]
    report = " ".join(summary(results).split())
    assert "made a reminder or a cue | 2/4" in report
    assert "made a follow-up thread | 1/4" in report
    assert len(list(details(results))) == 3


def test_the_development_set_is_whole():
    cases = read_cases(SETS["dev"])
    assert (len(cases), sum(case.wanted is None for case in cases)) == (400, 100)


@pytest.mark.parametrize("bad", [{"zone": "Mars"}, {"due": ["soon"], "total": 1}, {"due": DAYS}, {"now": 3}])
def test_a_bad_case_is_named_by_its_line(tmp_path, bad):
    path, good = tmp_path / "cases.jsonl", {**FRIDAY, "text": ONCE}
    path.write_text(f"{json.dumps(good)}\n{json.dumps(good | bad)}\n")
    with pytest.raises(BadInput, match="Line 2"):
        read_cases(path)
