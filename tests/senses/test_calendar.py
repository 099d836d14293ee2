"""Calendars: recurrence, exceptions, whole days and time zones. The clock starts on Monday 2 March 2026."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest

from perdure.engine.model.errors import BadInput, NotFound, SenseError
from perdure.senses.ics import events
from support.life import START
from support.outside import Answer, calendar, sensing_life

NEW_YORK = "TZID=America/New_York"
EVENTS = calendar(
    f"UID:a | DTSTART;{NEW_YORK}:20250107T090000 | DURATION:PT30M | RRULE:FREQ=WEEKLY | SUMMARY:Standup"
    f" | EXDATE;{NEW_YORK}:20260317T090000",
    f"UID:a | RECURRENCE-ID;{NEW_YORK}:20260324T090000"
    f" | DTSTART;{NEW_YORK}:20260325T110000 | SUMMARY:Standup",
    f"UID:a | RECURRENCE-ID;{NEW_YORK}:20260331T090000"
    f" | DTSTART;{NEW_YORK}:20260331T090000 | STATUS:CANCELLED",
    "UID:b | DTSTART;VALUE=DATE:20260305 | DTEND;VALUE=DATE:20260307 | SUMMARY:Book fair",
    "UID:c | DTSTART:20260308T070000 | SUMMARY:Swim | LOCATION:Lido",
    "UID:d | DTSTART:20260312T100000Z",
    "UID:no-start | SUMMARY:Broken",
    "UID:bad-start | DTSTART:soon | SUMMARY:Broken",
    "UID:endless | DTSTART:20200101T000000Z | RRULE:FREQ=SECONDLY | SUMMARY:Broken",
)


async def test_events_fall_on_the_right_days_of_their_readers_clock(sensing, tmp_path):
    (tmp_path / "work.ics").write_text(EVENTS, "utf-8-sig")
    me = await sensing.entity.save_person(replace(sensing.me, zone="Europe/London"))
    await sensing.entity.senses.turn_on(me, "calendar", str(tmp_path / "work.ics"))
    for day, expected in {
        "tomorrow": ["Tue 3 Mar 2026, 14:00 to 14:30: Standup"],
        "on 10 March": ["Tue 10 Mar 2026, 13:00 to 13:30: Standup"],  # New York's clocks change first.
        "on 17 March": [],
        "on 24 March": [],
        "on 25 March": ["Wed 25 Mar 2026, 15:00: Standup"],
        "on 31 March": [],
        "on Friday": ["Thu 5 Mar 2026 to Fri 6 Mar 2026, all day: Book fair"],
        "on Saturday": [],
        "on Sunday": ["Sun 8 Mar 2026, 07:00: Swim (Lido)"],
        "on 12 March": ["Thu 12 Mar 2026, 10:00: Untitled"],
    }.items():
        receipt = await sensing.receipt(f"What's on my calendar {day}?", me)
        found = (re.fullmatch(r"Event, (.*) \(quoted.*?\): “(.*)”", item.text) for item in receipt.used)
        assert [": ".join(each.groups()) for each in found if each] == expected, day
    assert "read only for" in await sensing.prompt("What's on my calendar on 1 September?", me)


def test_a_zone_that_the_file_defines_is_used():
    zone = (
        "BEGIN:VTIMEZONE | TZID:Office | BEGIN:STANDARD | DTSTART:16010101T000000 | TZOFFSETFROM:+0545"
        " | TZOFFSETTO:+0545 | END:STANDARD | END:VTIMEZONE | BEGIN:VEVENT"
    ).replace(" | ", "\r\n")
    text = calendar("UID:z | DTSTART;TZID=Office:20260201T120000 | RRULE:FREQ=MONTHLY | SUMMARY:Café")
    [event] = events(text.replace("BEGIN:VEVENT", zone).encode(), START, START + timedelta(days=40))
    assert (event.title, event.start.isoformat()) == ("Café", "2026-04-01T06:15:00+00:00")


@pytest.mark.slow
async def test_an_event_is_found_by_name_and_volunteered_when_near(sensing, outside):
    await outside.turn_on(sensing.entity, "calendar")
    assert "14:00 to 15:00: Dentist" in (await sensing.say("When is the dentist?")).text
    assert "14:00 to 15:00: “Dentist" in (await sensing.say("What do I have tomorrow?")).text

    async def volunteered():
        await sensing.entity.senses.poller.poll_due()
        return [item.reason for item in (await sensing.receipt("Tell me a joke")).used if item.freshness]

    assert await volunteered() == []
    sensing.wait(hours=28, minutes=40)
    assert await volunteered() == ["Something starts soon"]


@pytest.mark.slow
async def test_a_calendar_is_private_and_the_owner_can_give_any_address_for_another(sensing, outside):
    senses, guest = sensing.entity.senses, await sensing.entity.person("guest")
    before = await sensing.receipt("What's on my calendar? How are you?", guest)
    theirs = await senses.turn_on(sensing.me, "calendar", f"{outside.url}/calendar")
    assert await sensing.receipt("What's on my calendar? How are you?", guest) == before
    with pytest.raises(NotFound):
        await senses.turn_off(guest, theirs.id)
    with pytest.raises(BadInput, match="Only the owner"):
        await senses.turn_on(guest, "calendar", f"{outside.url}/calendar", whose=sensing.me)

    await senses.turn_off(sensing.me, theirs.id)
    await senses.turn_on(sensing.me, "calendar", f"{outside.url}/calendar", whose=guest)
    sensing.wait(minutes=20)
    await senses.poller.poll_due()
    assert [each.error for each in await senses.channels(guest)] == [""]
    assert "Dentist" in await sensing.prompt("What's on my calendar?", guest)
    assert "Dentist" not in await sensing.prompt("What's on my calendar?")


@pytest.mark.slow
async def test_a_calendar_that_would_take_for_ever_is_given_up(tmp_path, outside):
    sixty = ",".join(map(str, range(60)))
    rule = f"RRULE:FREQ=HOURLY;BYMINUTE={sixty};BYSECOND={sixty}"
    outside.answers["/calendar"] = Answer(calendar(f"UID:x | DTSTART:20000101T000000Z | {rule}"))
    async with sensing_life(tmp_path, outside, parse_seconds=2) as life:
        with pytest.raises(SenseError, match="too intricate"):
            await outside.turn_on(life.entity, "calendar")


def titles(body):
    return [entry.title for entry in events(body, START, START + timedelta(days=9))]


def test_trailing_spaces_are_ignored_and_folds_are_not():
    text = calendar("UID:a | DTSTART:20260303T140000Z | SUMMARY:Café with Zoë")
    assert titles(text.replace("\r\n", " \t\r\n").encode() + b" ") == ["Café with Zoë"]
    folded = text.encode().replace(b"with ", b"with \r\n ").replace(b"\xc3", b"\xc3\r\n ")
    assert titles(folded) == ["Café with Zoë"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_calendar_in_another_encoding_is_refused_and_not_garbled(encoding):
    with pytest.raises(SenseError, match="as UTF-8"):
        titles(calendar("UID:a | DTSTART:20260303T140000Z | SUMMARY:Café").encode(encoding))
