"""The feed of plans, read as a calendar app would read it."""

import html
import logging
import re
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from itertools import takewhile

import pytest
import pytest_asyncio
import recurring_ical_events
from icalendar import Calendar

from perdure.engine.language.repeats import WORKING_DAYS, Repeat
from perdure.engine.language.schedule import Schedule
from perdure.engine.model.journal import Person
from perdure.engine.model.plans import MORNING, Plan, moved, paused, reminded, scheduled, skipped
from perdure.evals.clock import ManualClock
from perdure.web.views.plan_feed import plan_feed
from support.live_server import live_server
from support.people import client, invited, stored_bytes, turn_on

live = pytest.mark.asyncio(loop_scope="session")

NOW = datetime(2027, 1, 20, 10, tzinfo=UTC)
END = datetime(2029, 3, 15, tzinfo=UTC)
DAY, NINE = date(2027, 1, 29), time(9)
SCHEDULES = {
    "once": Schedule(DAY, NINE),
    "all day": Schedule(DAY),
    "month ends": Schedule(date(2027, 1, 31), NINE, Repeat("month")),
    "the 30th": Schedule(date(2027, 1, 30), time(23, 30), Repeat("month")),
    "29 February": Schedule(date(2024, 2, 29), None, Repeat("year")),
    "a skipped hour": Schedule(DAY, time(2, 30), Repeat("week", weekdays=(6,)), also_at=(time(1, 30),)),
    "fortnights": Schedule(DAY, time(0, 30), Repeat("week", 2, weekdays=(0, 3))),
    "last working day": Schedule(DAY, NINE, Repeat("month", weekdays=WORKING_DAYS, nth=(-1,))),
    "a count with a skip": Schedule(
        DAY, NINE, Repeat("day", count=6), also_at=(time(21),), except_on=(DAY, date(2027, 2, 2))
    ),
    "an end": Schedule(DAY, time(23, 45), Repeat("day", 3, until=date(2027, 4, 5))),
    "all day, with an end": Schedule(
        DAY, None, Repeat("week", until=date(2027, 4, 2)), also_on=(date(2027, 2, 1), date(2027, 2, 5)),
        except_on=(date(2027, 3, 5),),
    ),
    "several dates": Schedule(DAY, NINE, also_on=(date(2027, 4, 1), date(2027, 11, 9))),
    "several days": Schedule(DAY, also_on=(date(2027, 4, 1), date(2027, 11, 9))),
    # Not by a zone's offset: the expander takes an EXDATE for both its local time and that time in UTC.
    "hours": Schedule(
        date(2027, 3, 12), NINE, Repeat("hour", 7, until=date(2027, 3, 30)), except_on=(date(2027, 3, 20),)
    ),
    "another zone": Schedule(DAY, NINE, Repeat("week"), zone="Australia/Sydney"),
}  # fmt: skip


def planned(schedule, person):
    return scheduled(Plan("me", "p", "reminder", "Stretch", NOW), schedule, NOW.astimezone(person.tz))


def expanded(plan, person):
    calendar = Calendar.from_ical(plan_feed("Plans", person, [plan], NOW))
    assert not calendar.get_missing_tzids() - {"UTC"}
    starts = [each.start for each in recurring_ical_events.of(calendar).between(NOW, END)]
    given = (
        each if isinstance(each, datetime) else datetime.combine(each, MORNING, person.tz) for each in starts
    )
    return sorted(each.astimezone(UTC) for each in given)


def to_come(plan, person):
    return list(takewhile(END.__gt__, plan.upcoming(person.tz)))


@pytest.mark.parametrize("zone", ["Europe/London", "America/New_York", "+05:30", "UTC"])
@pytest.mark.parametrize("kind", SCHEDULES)
def test_a_calendar_app_finds_the_occurrences_still_to_come(kind, zone):
    person = Person("me", zone=zone)
    plan = planned(SCHEDULES[kind], person)
    # Where 01:30 is skipped it falls on 02:30, and a calendar shows both.
    alike = set if (kind, zone) == ("a skipped hour", "Europe/London") else list
    timed = replace(plan.schedule, at=plan.schedule.at or MORNING)
    assert alike(expanded(plan, person)) == alike(takewhile(END.__gt__, timed.occurrences(person.tz, NOW)))
    if plan.repeats:
        plan = reminded(plan, plan.wake_at.astimezone(person.tz))
        assert alike(expanded(plan, person)) == alike(to_come(plan, person))


@pytest.mark.parametrize("at", [NINE, None])
def test_a_snoozed_occurrence_moves_alone_and_the_series_keeps_its_uid(at):
    person = Person("me", zone="Europe/London")
    plan = planned(Schedule(DAY, at, Repeat("week")), person)
    snoozed = moved(plan, Schedule(DAY, time(16)), NOW.astimezone(person.tz))
    assert expanded(snoozed, person) == [datetime(2027, 1, 29, 16, tzinfo=UTC), *to_come(plan, person)[1:]]
    [before], [after, _] = (
        Calendar.from_ical(plan_feed("", person, [each], NOW)).events for each in (plan, snoozed)
    )
    assert before.uid == after.uid
    assert timedelta(hours=0 if at else 9) == after.subcomponents[0].TRIGGER


@pytest.mark.parametrize(
    "kind", ["month ends", "a count with a skip", "all day, with an end", "several dates", "hours"]
)
def test_skips_moves_and_pauses_show(kind):
    person = Person("me", zone="America/New_York")
    plan, now = planned(SCHEDULES[kind], person), NOW.astimezone(person.tz)
    first, second, third = to_come(plan, person)[:3]
    for changed in (
        skipped(plan, now),
        skipped(plan, now, [third]),
        moved(plan, Schedule(date(2027, 6, 1), time(16)), now, second),
        moved(plan, Schedule(date(2027, 1, 21), time(16)), now, third),
        paused(plan, now, first.date() + timedelta(days=2)),
        paused(plan, now),
    ):
        assert expanded(changed, person) == to_come(changed, person) != to_come(plan, person)


def test_the_clocks_change_when_the_zone_says():
    [zone] = Calendar.from_ical(plan_feed("", Person("me", zone="America/New_York"), [], NOW)).timezones
    onsets = {f"{onset:%F %R}" for period in zone.subcomponents for onset, _ in period.rdates}
    assert {"2027-03-14 02:00", "2027-11-07 02:00"} <= onsets


@pytest_asyncio.fixture(loop_scope="session")
async def server(tmp_path):
    async with live_server(tmp_path, clock=ManualClock(NOW)) as running:
        await running.entity.save_person(replace(await running.entity.person(), zone="Europe/London"))
        yield running


async def new_link(http):
    return html.unescape(re.search(r'value="(http[^"]+)"', (await http.post("/plans/subscription")).text)[1])


async def titles(http, link):
    response = await http.get(link)
    assert response.headers["content-type"] == "text/calendar; charset=utf-8"
    return sorted(str(event["SUMMARY"]) for event in Calendar.from_ical(response.content).events)


@live
async def test_a_link_opens_one_persons_plans_until_it_is_ended(server, tmp_path, caplog):
    caplog.set_level(logging.DEBUG, "perdure")
    entity = server.entity
    owner, member = await turn_on(entity), await invited(entity, "dag")
    await entity.plans.make(owner, "Ring Ada", Schedule(DAY))
    await entity.plans.make(member, "Tea; milk, <b>\\ ชา END:VEVENT", Schedule(DAY, NINE))
    async with (
        client(server.url, entity, owner) as owners,
        client(server.url, entity, member) as members,
        client(server.url) as app,
    ):
        old, link, theirs = await new_link(owners), await new_link(owners), await new_link(members)
        assert await titles(app, link) == ["Ring Ada"]
        assert await titles(app, theirs) == ["Tea; milk, <b>\\ ชา END:VEVENT"]

        code, page = link.partition("=")[2], (await owners.get("/plans")).text
        export = await owners.get("/export")
        assert "last read on" in page and "Ring Ada" in export.text
        assert code not in page + export.text + caplog.text
        assert (await entity.subscriptions.of(owner)).digest not in export.text
        assert code.lower().encode() not in stored_bytes(tmp_path)
        assert (await app.get("/api/plans", headers={"Authorization": f"Bearer {code}"})).status_code == 401

        token = await entity.credentials.new_token(owner, "")
        await owners.post("/plans/subscription/revoke")
        assert (await app.get(theirs)).status_code == 200
        await entity.accounts.remove(owner, member.id)
        for wrong in (old, link, theirs, "/plans.ics", "/plans.ics?code=%00é", f"/plans.ics?code={token}"):
            assert (await app.get(wrong)).status_code == 404


@live
async def test_it_leaves_out_threads_cues_passwords_and_what_is_local_only(server):
    entity, person = server.entity, await server.entity.person()
    for text in (
        "I have an interview next Tuesday.",
        "Next time I mention the landlord, remind me about the boiler.",
        "Remind me tomorrow at 9 to water the ferns.",
        "It is about the divorce. Remind me on Friday at 10 to post the envelope.",
    ):
        await entity.replies.finished((await entity.conversation.send(person, text)).reply)
        await entity.settle()
        entity.clock.set(entity.clock.now() + timedelta(hours=2))
    await entity.plans.make(person, "Sign the divorce papers", Schedule(DAY))
    await entity.plans.make(person, "Log in, the password is tr0ub4dor&3", Schedule(DAY))
    assert {plan.kind for plan in await entity.plans.pending(person)} == {"thread", "cue", "reminder"}
    link = await new_link(server.http)
    assert len(await titles(server.http, link)) == 4

    await entity.local_only.keep_topic(person, "divorce")
    log_in, ferns = await titles(server.http, link)
    assert "ferns" in ferns and log_in.startswith("Log in") and "tr0ub4dor" not in log_in


def test_a_zone_is_defined_once():
    person = Person("me", zone="UTC")
    feed = plan_feed("", person, [planned(Schedule(DAY, NINE), person)], NOW)
    assert len(Calendar.from_ical(feed).timezones) == 1
