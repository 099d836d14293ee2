"""Plans as an iCalendar feed, each from the occurrence in hand onwards.

Calendar apps differ over BYHOUR, and over RDATE beside RRULE. So each time of day is an event of its
own, and so are the dates that no rule gives.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import lru_cache
from itertools import takewhile
from typing import Any
from uuid import NAMESPACE_URL, uuid5
from zoneinfo import ZoneInfo

from icalendar import Alarm, Calendar, Event, Timezone, vRecur

from ...engine.language.schedule import Schedule
from ...engine.model.journal import Person
from ...engine.model.plans import MORNING, UNTIL_RESUMED, Plan

_LENGTH = timedelta(minutes=15)
_REFRESH = timedelta(hours=1)
_ZONE_YEARS = 20
"""How far ahead a zone's changes of the clocks are listed."""
_DAY, _INSTANT = timedelta(days=1), timedelta(microseconds=1)


@dataclass(frozen=True)
class _Part:
    """One event of a plan. Its times are on the wall clock, with no zone."""

    name: str
    clock: tzinfo
    all_day: bool
    starts: list[datetime]
    rule: Any = None
    skipped: tuple[datetime, ...] = ()


def plan_feed(title: str, person: Person, plans: Iterable[Plan], now: datetime) -> bytes:
    parts = [(plan, part) for plan in plans for part in _parts(plan, person.tz)]
    calendar: Any = Calendar()
    calendar.add("PRODID", "-//Perdure//Plans//EN")
    calendar.add("VERSION", "2.0")
    calendar.add("NAME", title)
    calendar.add("X-WR-CALNAME", title)
    calendar.add("X-PUBLISHED-TTL", "PT1H")
    calendar.refresh_interval = _REFRESH
    since = min([now.year, *(part.starts[0].year for _, part in parts)]) - 1
    clocks = {_tzid(each): each for each in [person.tz, *(part.clock for _, part in parts)]}
    for clock in clocks.values():
        calendar.add_component(_timezone(clock, since, now.year + _ZONE_YEARS))
    for plan, part in parts:
        calendar.add_component(_event(plan, part, now))
    return calendar.to_ical()


def _parts(plan: Plan, zone: tzinfo) -> Iterator[_Part]:
    schedule, due_at, wake_at = plan.schedule, plan.due_at, plan.wake_at
    if schedule is None or due_at is None:
        return
    clock = ZoneInfo(schedule.zone) if schedule.zone else zone
    if not plan.repeats:
        start = due_at.astimezone(clock if plan.all_day else UTC)
        yield _Part("once", UTC, plan.all_day, [start.replace(tzinfo=None)])
    elif wake_at:
        resumes = plan.paused_until and datetime.combine(plan.paused_until, time.min, zone)
        regular = _Regular(schedule, clock, max(wake_at.astimezone(UTC), resumes or wake_at), plan.skipped)
        if plan.paused_until != UNTIL_RESUMED:
            yield from regular.parts()
        for moment in sorted(each.astimezone(UTC) for each in {wake_at, *plan.added}):
            if next(plan.upcoming(zone, moment - _INSTANT), None) == moment and not regular.gives(moment):
                yield _Part(f"moved to {moment}", UTC, False, [moment.replace(tzinfo=None)])


@dataclass(frozen=True)
class _Regular:
    """What a series still gives by its schedule."""

    schedule: Schedule
    clock: tzinfo
    since: datetime
    skipped: tuple[datetime, ...]

    def gives(self, moment: datetime) -> bool:
        timed = replace(self.schedule, at=self.schedule.at or MORNING)
        return self._holds(moment) and timed.next_after(moment - _INSTANT, self.clock) == moment

    def parts(self) -> Iterator[_Part]:
        schedule = self.schedule
        days = {*schedule.also_on, *([] if schedule.repeat else [schedule.day])} - {*schedule.except_on}
        for number, at in enumerate(schedule.times or [None]):
            series = Schedule(schedule.day, at, schedule.repeat, except_on=schedule.except_on)
            if ruled := self._ruled(f"rule {number}", series):
                yield ruled
            starts = [
                start
                for start in sorted(datetime.combine(day, at or time.min) for day in days)
                if self._holds(self._given(start)) and not (ruled and start in _on(start.date(), series))
            ]
            if starts:
                yield _Part(f"dates {number}", self.clock, at is None, starts)

    def _ruled(self, name: str, series: Schedule) -> _Part | None:
        coming = _wall_times(series, self.since.astimezone(self.clock).date() - _DAY)
        first = next((each for each in coming if self._holds(self._given(each))), None)
        if first is None or series.repeat is None:
            return None
        whole = replace(series, except_on=())
        rule: Any = vRecur.from_ical(series.repeat.rule(series.day))
        if count := series.repeat.count:
            gone = takewhile(first.__gt__, _wall_times(whole, series.day))
            rule["COUNT"] = [count - sum(1 for _ in gone)]
        elif until := series.repeat.until:
            last_moment = datetime.combine(until, time(23, 59, 59), self.clock).astimezone(UTC)
            rule["UNTIL"] = [last_moment if series.at else until]
        days = {*series.except_on, *(each.astimezone(self.clock).date() for each in self.skipped)}
        left_out = tuple(
            each
            for day in sorted(days)
            for each in _on(day, whole)
            if each > first and (day in series.except_on or self._given(each) in self.skipped)
        )
        return _Part(name, self.clock, series.at is None, [first], rule, left_out)

    def _holds(self, moment: datetime) -> bool:
        return moment >= self.since and moment not in self.skipped

    def _given(self, start: datetime) -> datetime:
        """When the reminder of an occurrence is given."""
        return datetime.combine(start, start.time() if self.schedule.at else MORNING, self.clock).astimezone(
            UTC
        )


def _wall_times(series: Schedule, since: date) -> Iterator[datetime]:
    """The clocks never change in UTC, so there each occurrence is as the rule gives it."""
    eve = datetime.combine(since, time.min, UTC) - _INSTANT
    return (each.replace(tzinfo=None) for each in series.occurrences(UTC, eve))


def _on(day: date, series: Schedule) -> list[datetime]:
    return list(takewhile(lambda each: each.date() == day, _wall_times(series, day)))


def _event(plan: Plan, part: _Part, now: datetime) -> Event:
    event: Any = Event()
    event.add("UID", str(uuid5(NAMESPACE_URL, f"perdure:{plan.person}/{plan.id}/{part.name}")))
    event.add("DTSTAMP", now.astimezone(UTC))
    event.add("SUMMARY", plan.text)
    event.add("TRANSP", "TRANSPARENT")
    event.add("DURATION", _DAY if part.all_day else _LENGTH)
    first, *further = part.starts
    for name, moments in (("DTSTART", [first]), ("RDATE", further), ("EXDATE", part.skipped)):
        for moment in moments:
            event.add(name, *_written(moment, part))
    if part.rule:
        event.add("RRULE", part.rule)
    alarm: Any = Alarm()
    alarm.add("ACTION", "DISPLAY")
    alarm.add("DESCRIPTION", plan.text)
    alarm.add("TRIGGER", timedelta(hours=MORNING.hour if part.all_day else 0))
    event.add_component(alarm)
    return event


def _written(moment: datetime, part: _Part) -> tuple[date, dict[str, str]]:
    """A value, and its parameters."""
    if part.all_day:
        return moment.date(), {"VALUE": "DATE"}
    name = _tzid(part.clock)
    return (moment.replace(tzinfo=UTC), {}) if name == "UTC" else (moment, {"TZID": name})


def _tzid(clock: tzinfo) -> str:
    return str(clock).replace(":", "")


@lru_cache(maxsize=64)
def _timezone(clock: tzinfo, first_year: int, last_year: int) -> Timezone:
    zone: Any = Timezone.from_tzinfo(clock, _tzid(clock), date(first_year, 1, 1), date(last_year, 1, 1))
    for period in zone.subcomponents:
        before, skip = period.TZOFFSETFROM, period.TZOFFSETTO - period.TZOFFSETFROM
        earlier = (period.DTSTART - skip - before).replace(tzinfo=UTC)
        # The library dates a change forwards by the new clock, where the standard wants the old.
        if skip > timedelta() and earlier.astimezone(clock).utcoffset() != before:
            onsets = [onset - skip for onset, _ in period.rdates]
            period.DTSTART -= skip
            if period.pop("RDATE", None):
                period.add("RDATE", onsets)
    return zone
