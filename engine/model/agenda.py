"""A stretch of time: calendars' events and plans' occurrences, in order and on the person's clock."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from itertools import islice, takewhile

from ..language.calendar_words import spell_date, spell_time
from ..language.dates import Days
from .plans import Plan
from .senses import EVENTS_AHEAD, EVENTS_BEHIND, MAX_EVENTS, Reading, ReadingEntry

_DAY, _SECOND = timedelta(days=1), timedelta(seconds=1)
_MAX_OCCURRENCES = 31


@dataclass(frozen=True)
class Stretch:
    start: datetime
    end: datetime
    """The first moment after it."""

    @classmethod
    def of(cls, days: Days, zone: tzinfo | None, hours: tuple[int, int] = (0, 24)) -> "Stretch":
        first, last = (datetime.combine(day, time.min, zone) for day in (days.first, days.last))
        return cls(first + timedelta(hours=hours[0]), last + timedelta(hours=hours[1]))

    @classmethod
    def days_from(cls, now: datetime, count: int) -> "Stretch":
        return cls.of(Days(now.date(), now.date() + (count - 1) * _DAY), now.tzinfo)

    @property
    def days(self) -> Days:
        return Days(self.start.date(), max(self.start, self.end - _SECOND).date())

    def meets(self, other: "Stretch") -> bool:
        """`other` may be an instant."""
        return other.start < self.end and (other.end > self.start or other.start >= self.start)

    def __str__(self) -> str:
        if self.start.time() == self.end.time() == time.min and self.start < self.end:
            return spell_days(self.days)
        end = f"{self.end:%H:%M}" if self.days.first == self.days.last else spell_time(self.end)
        return spell_time(self.start) + (f" to {end}" if self.end > self.start else "")


@dataclass(frozen=True)
class Entry:
    title: str
    """An event's is text from outside, and is only ever shown as quotation."""
    time: Stretch
    all_day: bool
    plan: Plan | None = None
    """None for an event."""

    @property
    def when(self) -> str:
        if self.all_day:
            return f"{spell_days(self.time.days)}, all day"
        return str(self.time)

    def __str__(self) -> str:
        return f"{self.when}: {self.title}"


def agenda(readings: Iterable[Reading], pending: Iterable[Plan], stretch: Stretch) -> list[Entry]:
    """An event that is in two calendars comes once."""
    zone = stretch.start.tzinfo or UTC
    entries = [
        *dict.fromkeys(event(each, zone) for reading in readings for each in reading.entries),
        *(each for plan in pending for each in _occurrences(plan, stretch, zone)),
    ]
    within = (entry for entry in entries if stretch.meets(entry.time))
    return sorted(within, key=lambda entry: (entry.time.start, not entry.all_day))


def by_day(entries: Sequence[Entry], days: Days) -> dict[date, list[Entry]]:
    """Each of the days, with an event under every one that it touches."""
    each_day = (days.first + n * _DAY for n in range((days.last - days.first).days + 1))
    return {day: [e for e in entries if e.time.days.first <= day <= e.time.days.last] for day in each_day}


def left_open(pending: Iterable[Plan], before: datetime) -> list[Plan]:
    """Reminders that fell due, and were never answered."""
    return [
        plan
        for plan in pending
        if plan.kind == "reminder" and any(at and at < before for at in (plan.due_at, plan.reminded_at))
    ]


def event(entry: ReadingEntry, zone: tzinfo) -> Entry:
    assert entry.start and entry.end
    start, end = (
        each.astimezone(zone) if each.tzinfo else each.replace(tzinfo=zone)
        for each in (entry.start, entry.end)
    )
    return Entry(entry.title, Stretch(start, end), entry.all_day)


def covered(reading: Reading, zone: tzinfo) -> Days:
    """The days of which every event was read."""
    read_at = reading.at.astimezone(zone)
    cut_short = len(reading.entries) >= MAX_EVENTS
    end = event(reading.entries[-1], zone).time.start if cut_short else read_at + EVENTS_AHEAD
    return Days((read_at - EVENTS_BEHIND).date() + _DAY, end.date() - _DAY)


def spell_days(days: Days) -> str:
    return " to ".join(dict.fromkeys([spell_date(days.first), spell_date(days.last)]))


def _occurrences(plan: Plan, stretch: Stretch, zone: tzinfo) -> Iterator[Entry]:
    """The one in hand and those after it, and one that was given and awaits an answer."""
    if plan.due_at is None or plan.schedule is None:
        return
    moments = {plan.due_at: plan.all_day}
    if plan.repeats:
        since = (stretch.start if plan.schedule.at else Stretch.days_from(stretch.start, 1).start) - _SECOND
        to_come = takewhile(lambda at: at < stretch.end, plan.upcoming(zone, since))
        found = list(islice(to_come, _MAX_OCCURRENCES))
        if given := plan.reminded_at:
            earlier = takewhile(lambda at: at <= given, plan.schedule.occurrences(zone, given - _DAY))
            found += list(earlier)[-1:]
        moments = dict.fromkeys(found, plan.schedule.at is None)
    for moment, all_day in moments.items():
        start = moment.astimezone(zone)
        whole_day = Stretch.days_from(start, 1)
        yield Entry(plan.text, whole_day if all_day else Stretch(start, start), all_day, plan)
