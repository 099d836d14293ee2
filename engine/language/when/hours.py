"""The times of day that terms name, and which half of the day a bare hour is in."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta

from ..patterns import pattern
from .said import Said
from .terms import Clock, Of, Often, Part, only

_HALF, _DAY = 720, 1_440
_SMALL_HOURS = 5 * 60
_LATE = 21 * 60
_SPREAD = {2: (9, 21), 3: (8, 14, 20), 4: (8, 12, 16, 20)}
_EARLY_TASK = pattern(r"\b(?:wake|get up|alarm|breakfast|school run|sunrise|commute|for (?:work|school))\b")
_LATE_TASK = pattern(r"\b(?:dinner|supper|(?:to|before) bed|bedtime|sleep|lock up|sunset|pub|drinks)\b")


@dataclass(frozen=True)
class Bearings:
    """What helps to place a bare hour."""

    now: datetime
    task: str = ""
    near: time | None = None
    """The time that is being changed."""
    abroad: bool = False
    """Whether `now` is on the clock of a zone that was named."""


@dataclass(frozen=True)
class Hours:
    times: tuple[time, ...]
    overnight: bool = False
    """Whether they fall in the night after the day that was named."""


def hours(said: Said, bearings: Bearings, *, soonest: bool) -> Hours:
    """With `soonest`, no day but today was named, so the next time that the clock shows it is likely."""
    every = said.terms((Clock, Part), "", "from", "to", "until", "except")
    exception = next((term.start for term in said.left if term.role == "except"), None)
    earlier = [term for term in every if exception is not None and term.start < exception]
    named = [term for term in earlier or every if term.role in ("", "from")] or every[:1]
    clocks, parts = only(Clock, named), only(Part, named)
    said.use(named)
    often = [term for term in only(Often, said.left) if term.value.unit == "day"]
    minutes: list[int] = []
    overnight = False
    for term, later in zip(clocks, [*clocks[1:], None], strict=False):
        clock, part = term.value, _part_of(term, clocks, parts)
        minutes.append(_placed(said, clock, part, minutes, later, bearings, soonest))
        overnight = len(clocks) == 1 and (
            clock.ends_the_day or (part >= 18 and minutes[0] < _SMALL_HOURS + 60)
        )
    alone = [term for term in parts if not clocks or (term.joined and len(parts) > len(clocks))]
    minutes += [int(term.value.hour * 60) for term in alone]
    if len(alone) > 1 and not any(term.joined for term in alone):  # "Tonight after dinner".
        minutes = minutes[-1:]
    said.use(often)
    for term in often:
        if len(minutes) != term.value.times:
            said.assumed.append(term.words)
            minutes = minutes or [hour * 60 for hour in _SPREAD.get(term.value.times, (9,))]
    return Hours(tuple(time(*divmod(each, 60)) for each in sorted(set(minutes))), overnight)


def window(said: Said, step: timedelta, bearings: Bearings) -> tuple[time, ...]:
    """Each step from one time to another, as in "hourly from 9 to 5". Nothing, if there is no end."""
    if not (end := said.first(Clock, "to", "until")):
        return ()
    now, every = _minutes(bearings.now.time()), max(1, int(step.total_seconds() // 60))
    start = said.first(Clock, "", "from")
    first = now + every if start is None else start.minutes if start.sure else _usual(start.minutes)
    last = end.minutes if end.sure else _following(end.minutes, first)
    return tuple(
        time(*divmod(each, 60)) for each in range(first, (last if last > first else _DAY - 1) + 1, every)
    )


def _part_of(clock: Of[Clock], clocks: list[Of[Clock]], parts: list[Of[Part]]) -> float:
    """The hour of the part of the day that goes with a clock time, or 0."""
    if len(parts) == len(clocks):
        part = parts[clocks.index(clock)]
    else:
        own = [
            p
            for p in parts
            if p.start < clocks[0].start or [c for c in clocks if c.start < p.start][-1] is clock
        ]
        part = own[0] if own else None
    return part.value.hour if part else 0


def _placed(
    said: Said,
    clock: Clock,
    part: float,
    before: list[int],
    later: Of[Clock] | None,
    bearings: Bearings,
    soonest: bool,
) -> int:
    early, late = clock.minutes, clock.minutes + _HALF
    if clock.sure:
        return early
    if part:
        return (
            early
            if part < 11 or (part >= 20 and early < _SMALL_HOURS) or (part < 13 and early >= 600)
            else late
        )
    if before:
        return _following(early, before[-1])
    if later:
        return late if later.value.sure and late < later.value.minutes else early if early >= 360 else late
    if bearings.near:
        return min(early, late, key=lambda each: abs(each - _minutes(bearings.near or time.min)))
    if _EARLY_TASK.search(bearings.task) and early >= 180:
        return early
    if _LATE_TASK.search(bearings.task) and early >= _SMALL_HOURS:
        return late
    if soonest:
        return said.either(*_soonest(early, _minutes(bearings.now.time())))
    usual = _usual(early)
    return said.either(usual, (usual + _HALF) % _DAY if 360 <= early < 540 else None)


def _soonest(early: int, now: int) -> tuple[int, int | None]:
    """The likelier reading, and the other if it is worth offering."""
    first, second = sorted((early, early + _HALF), key=lambda each: (each - now - 1) % _DAY)
    wait = (first - now) % _DAY
    if first < 420:  # Nobody means the small hours unless they are close, or they mean to get up.
        awake = now >= _LATE or now < 420
        if awake and wait <= 180:
            return first, None
        return (
            (first, second)
            if awake and first >= _SMALL_HOURS
            else (second, first if awake or first >= 360 else None)
        )
    return first, second if wait > 360 and first >= 1_200 else None


def _usual(early: int) -> int:
    return early if early >= 420 else early + _HALF


def _following(early: int, earlier: int) -> int:
    return early if early > earlier else early + _HALF


def _minutes(at: time) -> int:
    return at.hour * 60 + at.minute
