"""Changing plans by talking, turn by turn. It starts on Monday 2 March 2026 at 09:00."""

from datetime import UTC, datetime
from itertools import islice

import pytest


async def plans(life):
    return sorted(await life.store.plans.pending("me"), key=lambda plan: plan.made_at)


async def coming(life):
    return [[f"{at:%d %H:%M}" for at in islice(plan.upcoming(UTC), 2)] for plan in await plans(life)]


async def given(life):
    return [m for m in await life.messages() if m.role == "assistant" and m.reply_to is None]


async def at(life, day, hour, minute=0):
    life.clock.set(datetime(2026, 3, day, hour, minute, tzinfo=UTC))
    await life.entity.tick()


async def test_a_correction_keeps_the_half_of_the_day(life):
    await at(life, 2, 20)
    await life.say("Remind me tomorrow at 9 to ring the bank")
    await life.say("make that 11")
    assert await coming(life) == [["03 11:00"]]


@pytest.mark.parametrize(
    ("times", "left"),
    [
        (["8am"], [["04 08:00", "05 08:00"]]),
        (["8am and 8pm"], [["03 20:00", "04 08:00"]]),
        (["8am", "8pm"], [["04 08:00", "05 08:00"], ["03 20:00", "04 20:00"]]),
    ],
)
async def test_saying_so_after_pressing_done_finishes_no_more(life, times, left):
    await at(life, 2, 21)
    await life.tell(*(f"Remind me every day at {each} to take my vitamins" for each in times))
    await at(life, 3, 8)
    await life.entity.plans.finish(life.me, (await plans(life))[0].id)
    await life.say("I took my vitamins")
    assert await coming(life) == left


async def test_when_two_match_it_asks_and_takes_the_answer(life):
    for hour in ("8am", "8pm"):
        await life.say(f"Remind me every day at {hour} to take my pills")
    asked = (await life.say("Stop reminding me about the pills")).text
    assert all(each in asked for each in ("Which", "08:00", "20:00"))
    assert len(await plans(life)) == 2
    assert "Dropped" in (await life.say("the morning one")).text
    assert await coming(life) == [["02 20:00", "03 20:00"]]


@pytest.mark.parametrize(
    ("words", "left"),
    [
        ("Skip tomorrow's", [["04 07:00", "05 07:00"], ["06 17:00"]]),
        ("Cancel all my reminders", []),
        ("pause the stretch reminder", [[], ["06 17:00"]]),
        ("move the plumber to saturday", [["03 07:00", "04 07:00"], ["07 17:00"]]),
    ],
)
@pytest.mark.parametrize("by_page", [False, True])
async def test_an_order_is_done_and_can_be_undone(life, words, left, by_page):
    await life.tell("Remind me every day at 7am to stretch", "Remind me on Friday at 5pm to pay the plumber")
    before = await plans(life)
    reply = await life.say(words)
    assert await coming(life) == left
    assert not reply.notice
    if by_page:
        for entry in await life.entity.plans.log(life.me, sources=[reply.reply_to]):
            await life.entity.plans.undo(life.me, entry.key)
    else:
        assert "Undone" in (await life.say("oops, undo that")).text
    assert await plans(life) == before


@pytest.mark.parametrize("words", ["cancel the gym reminder", "Skip tomorrow's", "pause the yoga", "snooze"])
async def test_an_order_that_matches_nothing_says_so(life, words):
    assert "nothing has changed" in (await life.say(words)).text


async def test_asking_to_be_woken_sets_a_reminder(life):
    await life.say("Wake me up at 7")
    assert await coming(life) == [["03 07:00"]]


async def test_a_model_is_told_that_nothing_changed(life):
    reply = await life.say("cancel the gym reminder")
    receipt = (await life.entity.history.explain(life.me, reply.id)).receipt
    assert any("Tell the user: I have no reminder" in item.text for item in receipt.used)
    assert "No reminder was changed" in reply.notice


async def test_a_snooze_to_tomorrow_keeps_tomorrows_own(life):
    await life.tell("Remind me every day at 6am to let the hens out")
    await at(life, 3, 6)
    await life.entity.plans.snooze(life.me, (await plans(life))[0].id, "Tomorrow morning")
    for day, hour in [(4, 6), (4, 9), (5, 6)]:
        await at(life, day, hour)
    assert [f"{m.said_at:%d %H}" for m in await given(life)] == ["03 06", "04 06", "04 09", "05 06"]


async def test_talk_of_the_past_finishes_nothing_to_come(life):
    await life.tell("Remind me on Sunday at 5pm to ring Dad")
    await at(life, 3, 10)
    await life.say("I rang Dad last week and he sounded tired.")
    assert await coming(life) == [["08 17:00"]]


async def test_a_pause_gives_nothing_and_ends_by_itself(life):
    await life.tell("Remind me every day at 7am to stretch")
    assert "paused until Thu 5 Mar" in (await life.say("pause it until Thursday")).text
    for day in (3, 4, 5):
        await at(life, day, 7)
    assert [m.text for m in await given(life)] == ["Reminder: stretch."]


async def test_a_series_is_given_to_its_last_and_then_done(life):
    await life.tell("Remind me daily at 7pm until Wednesday to feed the cat")
    for day in (2, 3, 4, 5):
        await at(life, day, 19)
    assert [m.said_at.day for m in await given(life)] == [2, 3, 4]
    await life.say("done")
    assert not await plans(life)


@pytest.mark.parametrize("words", ["cancel my Netflix", "Can you cancel our hotel booking"])
async def test_cancelling_something_that_is_no_reminder_draws_no_word_of_reminders(life, words):
    await life.say("Remind me on Friday at 6pm to turn the cheese")
    assert "reminder" not in (await life.say(words)).text


@pytest.mark.parametrize("question", ["whats on today", "What do I have on Friday?"])
async def test_a_question_about_the_day_gives_no_time_to_a_reminder_that_lacks_one(life, question):
    await life.say("Remind me to buy stamps")
    assert "Agenda for" in (await life.say(question)).text
    assert [plan.schedule for plan in await life.entity.plans.pending(life.me)] == [None]
