"""Each occurrence is given once, whatever the zone, the clocks and the downtime."""

import gzip
import json
import random
import re
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from itertools import count, islice
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from dateutil.relativedelta import relativedelta

from perdure.adapters.sql.plan_rows import from_json, to_json
from perdure.engine.features.plans.remarks import reminder
from perdure.engine.language.repeats import Repeat
from perdure.engine.language.schedule import Schedule
from perdure.engine.model.plans import Plan, finished, reopened, rezoned, scheduled, skipped
from support.cpu import cpu_seconds

CLOCK_CHANGES = [
    ("Europe/London", date(2026, 3, 29)),
    ("America/New_York", date(2026, 11, 1)),
    ("Australia/Lord_Howe", date(2026, 4, 5)),  # By half an hour.
    ("Australia/Lord_Howe", date(2026, 10, 4)),
    ("America/Santiago", date(2026, 9, 6)),  # A day with no midnight.
    ("America/Santiago", date(2026, 4, 5)),
    ("America/Nuuk", date(2026, 3, 28)),  # A day with no last hour.
    ("Pacific/Apia", date(2011, 12, 30)),  # A day that never was.
    ("Asia/Kathmandu", date(2028, 2, 29)),
]
TIMES = [time(0), time(0, 30), time(1, 30), time(2), time(2, 15), time(3), time(8), time(23, 30)]
NOW = datetime(2026, 3, 2, 7, tzinfo=UTC)


def plan_on(schedule, now=NOW):
    return scheduled(Plan("me", "p", "reminder", "stretch", now), schedule, now)


def a_series(rng, first):
    """A schedule that ends, and its times on the wall clock, worked out without the engine."""
    days = [first + timedelta(days=n) for n in range(10)]
    if rng.random() < 0.2:
        start, hours = datetime.combine(first, time(0, 30)), rng.choice([1, 5])
        moments = [start + timedelta(hours=n) for n in range(0, 240, hours)]
        return Schedule(first, time(0, 30), Repeat("hour", hours, until=days[-1])), moments
    weekdays = tuple(sorted(rng.sample(range(7), 3)))
    repeat, on = rng.choice(
        [
            (Repeat("day", until=days[-1]), days),
            (Repeat("day", 2, until=days[-1]), days[::2]),
            (Repeat("day", count=7), days[:7]),
            (Repeat("week", 1, weekdays, until=days[-1]), [d for d in days if d.weekday() in weekdays]),
            (None, days[::3]),
        ]
    )
    times, left_out = sorted(rng.sample(TIMES, rng.randint(0, 3))), rng.choice(days)
    also_on = () if repeat else tuple(on[1:])
    schedule = Schedule(first, times[0] if times else None, repeat, tuple(times[1:]), also_on, (left_out,))
    return schedule, [datetime.combine(d, at) for d in on if d != left_out for at in times or [time(9)]]


@pytest.mark.parametrize(("name", "change"), CLOCK_CHANGES)
def test_each_occurrence_is_given_or_counted_as_late_exactly_once(name, change):
    rng, clock = random.Random(f"{name}{change}"), ZoneInfo(name)
    for _ in range(40):
        schedule, moments = a_series(rng, change - timedelta(days=rng.randint(1, 6)))
        zone = clock
        if schedule.at and rng.random() < 0.3:
            schedule, zone = replace(schedule, zone=name), ZoneInfo("Europe/Berlin")
        owed = sorted({each.replace(tzinfo=clock).astimezone(UTC) for each in moments})
        now = owed[0] - timedelta(days=2)
        plan, ids = plan_on(schedule, now.astimezone(zone)), set()
        assert list(plan.upcoming(zone)) == owed, schedule
        while owed:
            assert plan.wake_at == owed[0], schedule
            now = owed[0] + timedelta(minutes=rng.choice([0, 0, 1, 45, 600, 1_440, 4_000]))
            remark = reminder(plan, now.astimezone(zone))
            again = re.search(r"and (once|\d+)(?: times)? since", remark.text)
            accounted = 1 + (int(again[1].replace("once", "1")) if again else 0)
            assert accounted == sum(each <= now for each in owed), schedule
            assert ("late" in remark.text) == (now - owed[0] > timedelta(minutes=5))
            assert remark.id not in ids
            ids.add(remark.id)
            plan, owed = from_json(to_json(remark.change.after)), owed[accounted:]
            if owed and rng.random() < 0.5:
                plan = finished(plan, now.astimezone(zone))
        assert (plan.state, plan.wake_at) == ("pending", None)
        done = finished(plan, now.astimezone(zone))
        assert done.state == "done"
        assert reopened(done, (now + timedelta(days=2)).astimezone(zone)).wake_at is None


def as_first_released(stored, zone):
    """The first release counted each period from the first day."""
    first, repeat = date.fromisoformat(stored["day"]), stored["repeat"]
    at = time.fromisoformat(stored["at"] or "00:00")
    for periods in count(0, repeat["every"]):
        day = first + relativedelta(**{f"{repeat['unit']}s": periods})
        days = [day + timedelta(days=n - day.weekday()) for n in repeat["weekdays"]] or [day]
        yield from (datetime.combine(each, at, zone).astimezone(UTC) for each in days if each >= first)


def released_plans():
    with gzip.open(Path(__file__).parents[3] / "releases/bede9df/export.jsonl.gz", "rt") as lines:
        plans = [line for line in map(json.loads, lines) if line.pop("type", "") == "plan"]
    return [plan | {"person": "me"} for plan in plans if plan["schedule"] and plan["schedule"]["repeat"]]


@pytest.mark.parametrize("unit", ["day", "week", "month", "year"])
def test_a_plan_of_the_first_release_has_exactly_its_old_occurrences(unit):
    rng, plans = random.Random(unit), released_plans()
    ends = [
        date(2024, 2, 29),
        date(2025, 2, 28),
        date(2025, 4, 30),
        *(date(2024, 1, n) for n in (29, 30, 31)),
    ]
    for day in [*ends * 4, *(date(2024, 1, 1) + timedelta(days=rng.randrange(800)) for _ in range(24))]:
        weekdays = sorted(rng.sample(range(7), rng.randint(0, 5))) if unit == "week" else []
        repeat = {"unit": unit, "every": rng.choice([1, 1, 2, 3]), "weekdays": weekdays}
        at = rng.choice([None, *map(str, TIMES)])
        plans.append(plans[0] | {"schedule": {"day": str(day), "at": at, "repeat": repeat}})
    for stored in plans:
        zone, schedule = ZoneInfo(rng.choice(CLOCK_CHANGES)[0]), from_json(json.dumps(stored)).schedule
        old = list(islice(as_first_released(stored["schedule"], zone), 80))
        assert list(islice(schedule.occurrences(zone), 80)) == old, schedule
        for n in rng.sample(range(79), 4):
            assert schedule.next_after(old[n], zone) == old[n + 1], schedule


@pytest.mark.parametrize("repeat", [Repeat("minute"), Repeat("day"), Repeat("week", 2, (0, 3))])
def test_an_old_rule_is_not_expanded_from_its_start(repeat):
    schedule = Schedule(date(1026, 1, 1), time(8), repeat, () if repeat.within_a_day else tuple(TIMES))
    assert cpu_seconds(schedule.next_after, NOW, UTC) < 0.3
    assert schedule.next_after(NOW, UTC) < NOW + timedelta(days=14)


def test_a_schedule_with_its_own_zone_stays_when_its_person_moves():
    plan = plan_on(Schedule(NOW.date(), time(9), Repeat("day"), zone="Asia/Tokyo"))
    assert rezoned(plan, UTC, NOW.astimezone(ZoneInfo("America/Lima"))) == plan


def test_going_west_repeats_nothing_and_keeps_a_skip():
    now, lima = NOW + timedelta(hours=2), ZoneInfo("America/Lima")
    plan = plan_on(Schedule(NOW.date(), time(8), Repeat("day")), now)
    plan = rezoned(skipped(plan, now, [datetime(2026, 3, 4, 8, tzinfo=UTC)]), UTC, now.astimezone(lima))
    coming = [f"{each.astimezone(lima):%d %H}" for each in islice(plan.upcoming(lima), 2)]
    assert coming == ["03 08", "05 08"]
