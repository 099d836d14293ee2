"""When a plan falls due. A schedule is in wall-clock time, so it holds across changes of the clocks."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from itertools import count
from typing import Literal

from dateutil.relativedelta import relativedelta

from .calendar_words import WEEKDAYS

SNOOZE = timedelta(hours=1)

Unit = Literal["day", "week", "month", "year"]
WORKING_DAYS = (0, 1, 2, 3, 4)


@dataclass(frozen=True)
class Repeat:
    unit: Unit
    every: int = 1
    weekdays: tuple[int, ...] = ()
    """In order, with Monday as 0. Only for weeks."""

    def __str__(self) -> str:
        period = self.unit if self.every == 1 else f"{self.every} {self.unit}s"
        if not self.weekdays:
            return f"every {period}"
        days = "weekday" if self.weekdays == WORKING_DAYS else ", ".join(WEEKDAYS[n] for n in self.weekdays)
        return f"every {days}" if self.every == 1 else f"every {period} on {days}"


@dataclass(frozen=True)
class Schedule:
    day: date
    at: time | None = None
    """Without a time, it is due all day."""
    repeat: Repeat | None = None

    def occurrences(self, zone: tzinfo) -> Iterator[datetime]:
        """In UTC. A time that the clocks skip comes an hour later, and one that they repeat comes once."""
        return (datetime.combine(day, self.at or time.min, zone).astimezone(UTC) for day in self._days())

    def next_after(self, moment: datetime, zone: tzinfo) -> datetime | None:
        return next((each for each in self.occurrences(zone) if each > moment), None)

    def _days(self) -> Iterator[date]:
        repeat = self.repeat
        if repeat is None:
            yield self.day
            return
        # Each is counted from the first, so "the 31st" survives February.
        for periods in count(0, repeat.every):
            day = self.day + _PERIODS[repeat.unit] * periods
            monday = day - timedelta(days=day.weekday())
            days = [monday + timedelta(days=weekday) for weekday in repeat.weekdays] or [day]
            yield from (each for each in days if each >= self.day)


_PERIODS: dict[Unit, relativedelta] = {
    "day": relativedelta(days=1),
    "week": relativedelta(weeks=1),
    "month": relativedelta(months=1),
    "year": relativedelta(years=1),
}


def after(delay: timedelta, now: datetime) -> Schedule:
    then = (now.astimezone(UTC) + delay).astimezone(now.tzinfo)
    return Schedule(then.date(), then.time().replace(microsecond=0))
