"""Every word of time is accounted for: in what is set, in what is said of it, or in a question."""

from datetime import date, time

import pytest

from perdure.engine.language.repeats import Repeat
from perdure.engine.language.schedule import Schedule
from perdure.engine.model.errors import BadInput
from perdure.engine.model.schedules import checked_schedule
from support.people import stored_bytes


async def pending(life):
    return await life.entity.plans.pending(life.me)


async def times(life):
    return sorted(f"{plan.due_at:%a %d %H:%M}" for plan in await pending(life))


async def test_a_series_is_confirmed_with_its_next_occurrences_and_its_end(life):
    await life.later(hours=3)
    reply = await life.say("Remind me every day at 9am until next Thursday to turn the cheese")
    assert "every day at 09:00 until Thu 5 Mar 2026, next on Tue 3 Mar 2026, 09:00" in reply.text
    assert "Then Wed 4 Mar 2026, 09:00; Thu 5 Mar 2026, 09:00, which is the last." in reply.text


@pytest.mark.parametrize(
    ("when", "told"),
    [
        ("on Tuesday and Thursday at 5", "Tue 3 Mar 2026 and Thu 5 Mar 2026 at 17:00"),
        ("Monday to Friday at 6:30am", "Wed 4 Mar 2026, 06:30"),
        ("daily at 7am and 7pm", "every day at 07:00 and 19:00"),
        ("every Friday at 4pm New York time", "at 16:00 New York time, next on Fri 6 Mar 2026, 21:00"),
        ("every day at 6pm for 10 days", "The last is on Wed 11 Mar 2026, 18:00"),
        ("every day at 6pm except 4 March", "except Wed 4 Mar 2026"),
    ],
)
async def test_the_confirmation_has_all_of_the_rule(life, when, told):
    assert told in (await life.say(f"Remind me {when} to turn the cheese")).text


async def test_times_that_no_one_rule_holds_are_a_plan_each(life):
    await life.say("Remind me on Tuesday at 10am and Thursday at 5pm to turn the cheese")
    assert await times(life) == ["Thu 05 17:00", "Tue 03 10:00"]


@pytest.mark.parametrize("answer", ["the other one", "No, the evening", "7pm", "I meant pm"])
async def test_the_other_reading_is_offered_and_taken(life, answer):
    reply = await life.say("Remind me on Friday at 7 to turn the cheese")
    assert "If you meant Fri 6 Mar 2026 at 19:00" in reply.notice
    [told] = [
        i.text
        for i in (await life.entity.history.explain(life.me, reply.id)).receipt.used
        if i.lane == "plan"
    ]
    assert "07:00" in told and "19:00" in told
    assert not (await life.say(answer)).notice
    assert await times(life) == ["Fri 06 19:00"]
    assert not (await pending(life))[0].doubt


async def test_unused_words_are_named_and_can_be_erased(life):
    reply = await life.say("Remind me on Friday at 5pm unless zorbing to turn the cheese")
    assert "I did not use “unless zorbing”" in reply.notice
    forgetting = life.entity.forgetting
    await forgetting.erase(life.me, await forgetting.preview_text(life.me, "zorbing"))
    assert b"zorbing" not in stored_bytes(life.folder)


@pytest.mark.parametrize("answers", [["tomorrow then"], ["today at 10am", "ok, tomorrow at 9am"]])
async def test_a_time_that_has_passed_is_a_question_that_the_next_turn_answers(life, answers):
    await life.later(hours=3)
    for text in ["Remind me today at 9am to turn the cheese", *answers[:-1]]:
        assert "That time has passed." in (await life.say(text)).notice
        assert not await pending(life)
    await life.say(answers[-1])
    assert await times(life) == ["Tue 03 09:00"]
    await life.say("Friday")
    assert [plan.text for plan in await pending(life)] == ["turn the cheese"]


async def test_the_next_turn_gives_the_time_of_a_day(life):
    await life.say("Remind me on 9 April to turn the cheese")
    await life.say("half past four")
    assert await times(life) == ["Thu 09 16:30"]


@pytest.mark.parametrize(
    "turns",
    [
        ["I have an interview on Friday at 11am. Could you remind me an hour before?"],
        ["I have an interview on Friday at 11am.", "Could you remind me an hour before?"],
        ["Remind me on 6.3. at 10am to turn the cheese"],
        ["Remind me at 10 a.m. on Friday to turn the cheese"],
    ],
)
async def test_a_request_across_sentences_is_one_plan(life, turns):
    for text in turns:
        await life.say(text)
    assert await times(life) == ["Fri 06 10:00"]


async def test_a_request_leans_on_its_own_sentence_and_not_on_the_last_plan(life):
    await life.say("Remind me on Tuesday at 5pm to turn the cheese")
    await life.say("The vet is on Friday at 11am. Remind me an hour before.")
    assert await times(life) == ["Fri 06 10:00", "Tue 03 17:00"]


@pytest.mark.parametrize(
    "text", ["What was the gate code? Can you remind me?", "Remind me what I said on Friday"]
)
async def test_asking_for_a_memory_sets_nothing_and_needs_no_notice(life, text):
    assert not (await life.say(text)).notice
    assert not await pending(life)


async def test_the_same_words_at_another_time_are_another_plan_unless_they_correct_it(life):
    await life.say("Remind me on Friday at 10am to turn the cheese")
    await life.say("Actually, remind me on Friday at 11am to turn the cheese")
    await life.say("Remind me on Friday at 6pm to turn the cheese")
    assert await times(life) == ["Fri 06 11:00", "Fri 06 18:00"]
    assert "already have" in (await life.say("Remind me on Friday at 6pm to turn the cheese")).notice


@pytest.mark.parametrize("text", ["Set a reminder", "Remind me tomorrow at 5pm"])
async def test_a_request_that_sets_nothing_says_so(life, text):
    assert "No reminder was set" in (await life.say(text)).notice


@pytest.mark.parametrize(
    "parts",
    [
        {"zone": "Middle/Earth"},
        {"repeat": Repeat("month", monthdays=(32,))},
        {"repeat": Repeat("month", nth=(1,))},
        {"repeat": Repeat("day", count=0)},
        {"repeat": Repeat("day", 7, weekdays=(3,))},
        {"repeat": Repeat("year", monthdays=(30, -30), months=(2,))},
        {"repeat": Repeat("day", until=date(2026, 1, 1))},
        {"except_on": (date(2026, 3, 2),)},
    ],
)
def test_a_schedule_that_cannot_be_kept_is_refused(parts):
    with pytest.raises(BadInput):
        checked_schedule(Schedule(date(2026, 3, 2), time(9), **parts))


async def test_recall_mode_words_a_doubt_as_its_notice_does(life):
    reply = await life.say("Remind me tomorrow at 7 to take the bins out")
    assert "If you meant" in reply.notice and reply.notice in reply.text


async def test_a_request_in_role_play_is_told_how_to_be_taken_in_earnest(life):
    for text in ("Let's role-play. Remind me at 5pm to polish the sword.", "Remind me at 6pm to ride out"):
        assert (await life.say(text)).notice.startswith("I took that as role-play")
    await life.say("For real, remind me at 7pm to turn the cheese")
    assert await times(life) == ["Mon 02 19:00"]
