"""Reading "on Friday at five" or "every weekday at 8" as a schedule, with an account of every word."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from ..dates import Days
from ..schedule import Schedule, after
from ..sentences import Range
from . import days
from .days import DAY_KINDS, WEEK
from .hours import Bearings, hours
from .phrases import phrases
from .repeating import repeating, repeats
from .said import Said
from .spelling import respelt
from .terms import Clock, Count, Delay, Every, Impossible, Lasting, Part, Term, Weekdays, Zone

PASSED, NO_SUCH_TIME = "That time has passed.", "There is no such date or time."

_DAY = timedelta(days=1)
_STILL_UP = 4
"""Before this hour, "tomorrow" likely means after sleeping."""


@dataclass(frozen=True)
class Doubt:
    """What the person must be told about how their words were read."""

    other: Schedule | None = None
    """The less likely of two readings."""
    unused: tuple[str, ...] = ()
    """Words of time that the schedule does not reflect."""
    assumed: tuple[str, ...] = ()
    """Vague ones, such as "next week", for which a day or a time was chosen."""
    unusable: str = ""
    """Why nothing may be set, as a sentence."""

    def __bool__(self) -> bool:
        return bool(self.other or self.unused or self.assumed or self.unusable)


NO_DOUBT = Doubt()


@dataclass(frozen=True)
class Timing:
    schedule: Schedule
    """Not to be set if the doubt says that it is unusable."""
    further: tuple[Schedule, ...] = ()
    """As for "Monday at 9 and Thursday at 5", which no one schedule holds."""
    doubt: Doubt = NO_DOUBT
    rest: str = ""
    """The words that were not about time."""


def timing(
    text: str, now: datetime, *, month_first: bool = False, like: Schedule | None = None
) -> Timing | None:
    """All of a text's words of time, as one request. As a change to `like`, it keeps what is not said."""
    text = respelt(text)
    found = phrases(text, now.date(), month_first=month_first)
    if not found:
        return None
    bearings = Bearings(now, near=like.at if like else None)
    read = scheduled([term for phrase in found for term in phrase.terms], bearings, like=like)
    return replace(read, rest=without(text, [(phrase.start, phrase.end) for phrase in found]))


def scheduled(
    terms: Sequence[Term], bearings: Bearings, *, like: Schedule | None = None, by: timedelta | None = None
) -> Timing:
    """With `by`, the terms say when an event is, and the reminder is that far from it."""
    now = bearings.now
    if any(isinstance(term.value, Impossible) for term in terms):
        return Timing(Schedule(now.date()), doubt=Doubt(unusable=NO_SUCH_TIME))

    def read(said: Said) -> Schedule | None:
        schedule = _schedule(said, bearings, like)
        schedule = _shifted(schedule, by) if by else schedule
        return schedule and _local(schedule, now)

    groups = _groups(terms)
    saids = [Said(list(group)) for group in groups]
    try:
        schedules = [read(said) for said in saids]
        other = read(Said(list(groups[0]), second=True)) if saids[0].forked else None
    except (ValueError, OverflowError, IndexError):
        return Timing(Schedule(now.date()), doubt=Doubt(unusable=NO_SUCH_TIME))
    coming = [each for each in schedules if each and _to_come(each, now)]
    other = other if other and _to_come(other, now) and other not in coming else None
    if not coming:
        why = PASSED if schedules[0] else "I cannot set that as one rule."
        return Timing(schedules[0] or Schedule(now.date()), doubt=Doubt(other, unusable=why))
    lost = [t for group, each in zip(groups, schedules, strict=True) if each not in coming for t in group]
    unused = dict.fromkeys(term.words for term in (*lost, *(t for said in saids for t in said.left)))
    assumed = dict.fromkeys(words for said in saids for words in said.assumed)
    return Timing(coming[0], tuple(coming[1:]), Doubt(other, tuple(unused), tuple(assumed)))


def without(text: str, ranges: Sequence[Range]) -> str:
    for start, end in ranges:
        text = text[:start] + " " * (end - start) + text[end:]
    return " ".join(text.split())


def _groups(terms: Sequence[Term]) -> list[list[Term]]:
    """Split at each "and" that has a day and a time on both sides. An end or a zone holds for all."""

    def whole(part: Sequence[Term]) -> bool:
        day = any((t.names_days and t.role == "") or isinstance(t.value, Every) for t in part)
        return (day and any(t.names_a_time for t in part)) or any(isinstance(t.value, Delay) for t in part)

    groups: list[list[Term]] = [[]]
    for number, term in enumerate(terms):
        if term.joined and term.role == "" and whole(groups[-1]) and whole(terms[number:]):
            groups.append([])
        groups[-1].append(term)
    if len(groups) == 1:
        return groups
    shared = [t for t in groups[-1] if isinstance(t.value, Zone | Lasting | Count) or t.role == "until"]
    weekly = [
        term for term in groups[0] if isinstance(term.value, Every) and term.value.unit in (None, "week")
    ]
    for group in groups:
        by_name = any(isinstance(t.value, Weekdays) for t in group) and not any(
            isinstance(t.value, Every) for t in group
        )
        group += [term for term in (*shared, *(weekly if by_name else ())) if term not in group]
    return groups


def _schedule(said: Said, bearings: Bearings, like: Schedule | None) -> Schedule:
    zone = said.first(Zone)
    if zone:
        bearings = replace(bearings, now=bearings.now.astimezone(ZoneInfo(zone.name)), abroad=True)
    for again in said.use(said.terms(Zone)):  # "Nine Pacific, noon Eastern" is one time.
        said.use([term for term in said.terms(Clock)[1:] if term.start < again.start])
    if repeats(said):
        timed = any(term.names_a_time for term in said.left)
        schedule, overnight = repeating(said, bearings)
        if like and not timed and schedule.at is None:
            schedule = replace(schedule, at=like.at, also_at=like.also_at)
        by_name = schedule.repeat and schedule.repeat.weekdays
        schedule = (_shifted(schedule, _DAY) or schedule) if overnight and by_name else schedule
    else:
        schedule = _once(said, bearings, like)
    return replace(schedule, zone=zone.name) if zone else schedule


def _once(said: Said, bearings: Bearings, like: Schedule | None) -> Schedule:
    now, today = bearings.now, bearings.now.date()
    said.take(Every)
    terms = said.terms(DAY_KINDS, "", "from", "to", "until")
    only_today = all(term.value == Days(today, today) for term in terms)
    if only_today and not said.terms((Clock, Part)) and (delay := said.first(Delay)):
        said.use(terms)
        return after(delay.length, now)
    found = hours(said, bearings, soonest=only_today)
    if like and not terms and found.times and (like.several or like.day >= today):
        kept = replace(like, at=found.times[0], also_at=found.times[1:])
        if _to_come(kept, now):
            return kept
    times = found.times or (like.times if like else ())
    gone = bool(times) and times[-1] <= now.time() and not found.overnight
    named = days.named(said, terms, today + _DAY * gone) if terms else [today + _DAY * gone]
    excepted = days.named(said, said.terms(DAY_KINDS, "except"), named[0]) if len(named) > 1 else []
    named = sorted(_as_meant(said, day, terms, times, bearings) for day in named if day not in excepted)
    tonight = only_today and times and now.time() < times[0]
    if found.overnight and not tonight:
        named = [day + _DAY for day in named]
    elif (
        terms and only_today and gone and min(times).hour < _STILL_UP
    ):  # "Today at 12:30", said late at night.
        named = [today + _DAY] if now.hour >= 20 else named
    return Schedule(named[0], times[0] if times else None, also_at=times[1:], also_on=tuple(named[1:]))


def _as_meant(
    said: Said, day: date, terms: Sequence[Term], times: Sequence[time], bearings: Bearings
) -> date:
    """Today's own weekday may mean next week's, and "tomorrow" in the small hours may mean today."""
    now = bearings.now
    if len(terms) != 1 or bearings.abroad:
        return day
    if isinstance(terms[0].value, Weekdays) and day == now.date():
        return said.either(day, day + WEEK)
    if terms[0].words.lower() == "tomorrow" and now.hour < _STILL_UP and (not times or times[0] > now.time()):
        return said.either(now.date(), day)
    return day


def _shifted(schedule: Schedule, by: timedelta) -> Schedule | None:
    """None where no rule says it, as for the day before each first Monday."""
    moments = [datetime.combine(schedule.day, at) + by for at in schedule.times or (time.min,)]
    gap, repeat = moments[0].date() - schedule.day, schedule.repeat
    if repeat and gap:
        if repeat.nth:
            return None
        numbers = (n + gap.days - (n > 0 >= n + gap.days) for n in repeat.monthdays)
        repeat = replace(
            repeat,
            weekdays=tuple(sorted((day + gap.days) % 7 for day in repeat.weekdays)),
            monthdays=tuple(sorted(numbers)),
            until=repeat.until and repeat.until + gap,
        )
    return replace(
        schedule,
        day=schedule.day + gap,
        at=moments[0].time() if schedule.at else None,
        repeat=repeat,
        also_at=tuple(each.time() for each in moments[1:]),
        also_on=tuple(day + gap for day in schedule.also_on),
        except_on=tuple(day + gap for day in schedule.except_on),
    )


def _local(schedule: Schedule, now: datetime) -> Schedule:
    """One instant goes on the person's clock. A repeat keeps the zone's, which changes on other days."""
    if not schedule.zone or (schedule.several and schedule.at and schedule.zone != str(now.tzinfo)):
        return schedule
    if schedule.several or schedule.at is None:
        return replace(schedule, zone="")
    moment = next(schedule.occurrences(UTC)).astimezone(now.tzinfo)
    return Schedule(moment.date(), moment.time())


def _to_come(schedule: Schedule, now: datetime) -> bool:
    since = now if schedule.at else now - _DAY
    return schedule.next_after(since, now.tzinfo or UTC) is not None
