"""When a plan falls due. A schedule is in wall-clock time, so it holds across changes of the clocks."""

import heapq
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from itertools import dropwhile, groupby
from zoneinfo import ZoneInfo

from dateutil.rrule import rrulestr

from .repeats import Repeat

SNOOZE = timedelta(hours=1)


@dataclass(frozen=True)
class Schedule:
    day: date
    """The first on which it may fall."""
    at: time | None = None
    """Without a time, it is due all day."""
    repeat: Repeat | None = None
    also_at: tuple[time, ...] = ()
    """Further times on each day."""
    also_on: tuple[date, ...] = ()
    except_on: tuple[date, ...] = ()
    zone: str = ""
    """The IANA zone whose clock it keeps, if that is not the person's."""

    @property
    def several(self) -> bool:
        return bool(self.repeat or self.also_at or self.also_on)

    @property
    def times(self) -> tuple[time, ...]:
        return tuple(sorted({self.at, *self.also_at})) if self.at else ()

    def occurrences(self, zone: tzinfo, after: datetime | None = None) -> Iterator[datetime]:
        """In UTC. A time that the clocks skip comes an hour later, and one that they repeat comes once."""
        clock = ZoneInfo(self.zone) if self.zone else zone
        eve = after.astimezone(clock).date() - timedelta(days=1) if after else date.min
        series = heapq.merge(*(self._series(at, eve) for at in self.times or [time.min]))
        days = ((day, moments) for day, moments in groupby(series, datetime.date) if day >= eve)
        instants = _instants((each for each in days if each[0] not in self.except_on), clock)
        return dropwhile(lambda each: after is not None and each <= after, instants)

    def next_after(self, moment: datetime, zone: tzinfo) -> datetime | None:
        return next(self.occurrences(zone, moment), None)

    def _series(self, at: time, eve: date) -> Iterator[datetime]:
        """On the wall clock. Days before `eve` may be left out."""
        start, repeat = datetime.combine(self.day, at), self.repeat
        if repeat and repeat.unit not in ("month", "year") and not repeat.count and eve > self.day:
            step = timedelta(**{f"{repeat.unit}s": repeat.every})
            start += (datetime.combine(eve, time.min) - start) // step * step
        ruled = rrulestr(repeat.rule(self.day), dtstart=start) if repeat else [start]
        return heapq.merge(ruled, (datetime.combine(day, at) for day in sorted(self.also_on)))


def _instants(days: Iterable[tuple[date, Iterable[datetime]]], clock: tzinfo) -> Iterator[datetime]:
    """In order and each once, though a time that the clocks skip can fall among the next day's."""
    held: list[datetime] = []
    for day, moments in days:
        instants = sorted({*held, *(each.replace(tzinfo=clock).astimezone(UTC) for each in moments)})
        end = datetime.combine(day + timedelta(days=1), time.min, clock).astimezone(UTC)
        held = [each for each in instants if each >= end]
        yield from instants[: len(instants) - len(held)]
    yield from held


def after(delay: timedelta, now: datetime) -> Schedule:
    then = (now.astimezone(UTC) + delay).astimezone(now.tzinfo)
    return Schedule(then.date(), then.time().replace(microsecond=0))
