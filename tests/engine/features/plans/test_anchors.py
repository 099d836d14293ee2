"""Reminders that hang on events. The clock starts on Monday 2 March 2026, at 09:00 UTC."""

import pytest

from perdure.adapters.archive.codec import decoder, encode
from perdure.engine.model.plans import Plan
from support.outside import Answer, calendar, poll_after

DENTIST = "UID:d | DTSTART:20260303T140000Z | SUMMARY:Dentist with Okonkwo"
STANDUP = "UID:s | DTSTART:20260302T110000Z | RRULE:FREQ=DAILY | SUMMARY:Standup"


async def given(life, outside, *events):
    outside.answers["/calendar"] = Answer(calendar(*events))
    await outside.turn_on(life.entity, "calendar")


async def polled(life, outside, *events):
    """What is said unasked once the calendar holds these."""
    outside.answers["/calendar"] = Answer(calendar(*events)) if events else Answer(status=503)
    before = len(await life.messages())
    await poll_after(life, minutes=16)
    return " ".join(each.text for each in (await life.messages())[before:])


async def dues(life):
    return [plan.due_at and f"{plan.due_at:%a %H:%M}" for plan in await life.entity.plans.pending(life.me)]


async def test_a_lead_finds_its_event(sensing, outside):
    await given(
        sensing, outside, DENTIST, STANDUP, "UID:p | DTSTART;VALUE=DATE:20260307 | SUMMARY:Anna's party"
    )
    await sensing.tell("I have an interview on Thursday at 3pm")
    for said, task, due in [
        ("remind me 30 minutes before the dentist", "the dentist", "Tue 13:30"),
        ("Remind me before my next meeting", "my next meeting", "Mon 10:45"),
        ("remind me 10 minutes before my next meeting to print the slides", "print the slides", "Mon 10:50"),
        ("Remind me 5 minutes before Wednesday's standup to unmute", "unmute", "Wed 10:55"),
        ("Remind me to buy flowers the day before Anna's party", "buy flowers", "Fri 00:00"),
        ("Remind me an hour before the interview to change", "change", "Thu 14:00"),
    ]:
        reply = await sensing.say(said)
        plan = (await sensing.entity.plans.pending(sensing.me))[-1]
        assert (plan.text, (await dues(sensing))[-1]) == (task, due), said
        assert "before “" in reply.text
        assert decoder(Plan)(encode(plan), plan.person) == plan


@pytest.mark.parametrize("answer", ["the second one", "Thursday", "the one with Lindqvist"])
async def test_it_asks_when_several_events_fit_or_none(sensing, outside, answer):
    await given(
        sensing, outside, DENTIST, "UID:e | DTSTART:20260305T100000Z | SUMMARY:Dentist with Lindqvist"
    )
    assert "Do you mean" in (await sensing.say("Remind me 30 minutes before the dentist")).text
    assert await dues(sensing) == [None]
    await sensing.say(answer)
    assert await dues(sensing) == ["Thu 09:30"]
    assert "can't find" in (await sensing.say("Remind me an hour before the vet")).text
    assert "too soon" in (await sensing.say("Remind me two days before Okonkwo")).text
    assert await dues(sensing) == ["Thu 09:30", None, None]


async def test_it_follows_a_move_and_a_cancellation_but_not_a_failed_poll(sensing, outside):
    await given(sensing, outside, DENTIST)
    await sensing.say("Remind me 30 minutes before the dentist")
    later = DENTIST.replace("03T14", "04T16")
    assert "has moved to Wed 4 Mar 2026, 16:00" in await polled(sensing, outside, later)
    assert not await polled(sensing, outside, later) + await polled(sensing, outside)
    assert await dues(sensing) == ["Wed 15:30"]
    assert "no longer in your calendar" in await polled(sensing, outside, f"{later} | STATUS:CANCELLED")
    assert await dues(sensing) == []
    assert "is back" in await polled(sensing, outside, later)
    log = await sensing.entity.plans.log(sensing.me)
    assert [each.change.action for each in log] == ["moved", "dropped", "moved", "made"]

    await sensing.entity.plans.undo(sensing.me, log[0].key)
    assert not await polled(sensing, outside, later)
    assert await dues(sensing) == []


async def test_it_follows_one_occurrence_of_a_series_until_given_its_own_time(sensing, outside):
    await given(sensing, outside, STANDUP)
    await sensing.say("Remind me 10 minutes before tomorrow's standup")
    series = STANDUP.replace("T11", "T12")
    await polled(sensing, outside, series)
    assert await dues(sensing) == ["Tue 11:50"]
    one = "UID:s | RECURRENCE-ID:20260303T120000Z | DTSTART:20260304T080000Z | SUMMARY:Standup"
    await polled(sensing, outside, series, one)
    assert await dues(sensing) == ["Wed 07:50"]
    assert "no longer" in await polled(sensing, outside, f"{series} | EXDATE:20260303T120000Z")
    await polled(sensing, outside, series)

    [plan] = await sensing.entity.plans.pending(sensing.me)
    await sensing.entity.plans.snooze(sensing.me, plan.id, "Tomorrow morning")
    assert not await polled(sensing, outside, STANDUP)
    assert await dues(sensing) == ["Tue 09:00"]


async def test_erasure_finds_a_plan_by_its_events_title(sensing, outside):
    await given(sensing, outside, DENTIST)
    await sensing.tell("Remind me 30 minutes before the dentist")
    assert len(await sensing.store.eraser.plans_holding(sensing.me.id, [], "okonkwo")) == 1


async def test_a_lead_that_was_set_is_not_said_to_be_missing(sensing, outside):
    await given(sensing, outside, DENTIST)
    reply = await sensing.say("remind me half an hour before the dentist to floss")
    assert (await dues(sensing), reply.notice) == (["Tue 13:30"], "")


@pytest.mark.parametrize("question", ["when's my next meeting", "anything tomorrow?"])
async def test_a_short_question_finds_the_event_without_an_embedder(sensing, outside, question):
    await given(sensing, outside, DENTIST)
    assert "Dentist with Okonkwo" in (await sensing.say(question)).text
