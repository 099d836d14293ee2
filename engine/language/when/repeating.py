"""Terms that repeat, as one schedule: its rule, its start, its end and its exceptions."""

from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise

from dateutil.relativedelta import relativedelta

from ..dates import Days
from ..repeats import Repeat, Unit
from ..schedule import Schedule, after
from . import days
from .days import DAY_KINDS, periods
from .hours import Bearings, hours, window
from .said import Said
from .terms import Clock, Count, Delay, Every, Lasting, MonthDay, Of, Often, Part, Term, Weekdays, only

_EVE = timedelta(days=1)
_SPREAD = {2: (0, 3), 3: (0, 2, 4), 4: (0, 1, 3, 4), 5: (0, 1, 2, 3, 4)}


def repeats(said: Said) -> bool:
    if (
        _lasting_days(said)
        or said.terms(Count)
        or any(isinstance(t.value, Every) and t.value.sure for t in said.left)
    ):
        return True
    plain = said.terms(DAY_KINDS, "", "from", "to")
    if any(isinstance(term.value, Weekdays) and term.value.habit for term in plain):
        return True
    if said.terms(Every):  # "The first of the month" is likely each month's, and "the last day" this one's.
        last_day = any(term.value == MonthDay(-1) for term in plain)
        return said.either(not last_day, last_day)
    by_name = [term for term in only(Weekdays, plain) if term.role == ""]
    if by_name and said.terms(DAY_KINDS if by_name[1:] else (Days, MonthDay), "until"):
        return True  # "Tuesday and Thursday until June" is each of them.
    if only(Weekdays, plain) == plain and (number := len(days.weekdays(plain))) > 1 and not said.terms(Days):
        habit = number >= (5 if plain[-1].role == "to" else 3)  # So many days are likelier a routine.
        return said.either(habit, not habit) if number > 2 else False
    ends = said.terms(DAY_KINDS, "until", "except")
    return bool(ends and said.terms((Clock, Part)) and not any(term.role == "" for term in plain))


def repeating(said: Said, bearings: Bearings) -> tuple[Schedule, bool]:
    """And whether it falls in the night after each day."""
    now, today = bearings.now, bearings.now.date()
    everies = said.take(Every)
    step = next((each for each in everies if each.unit in ("minute", "hour")), None)
    every = next(
        (each for each in sorted(everies, key=lambda e: e.unit in (None, "day")) if each != step), None
    )
    if step and not (every or said.terms(Weekdays, "", "from")):
        return _through_the_day(said, step, bearings), False
    times = window(said, _step(step), bearings) if step else ()
    if step and not times:
        said.assumed.append(f"every {step.unit}")
        times = tuple(time(hour) for hour in range(9, 18, step.every if step.unit == "hour" else 1))
    found = None if times else hours(said, bearings, soonest=False)
    times = found.times if found else times
    repeat, dated = _rule(
        said, every or Every(None), max((each.every for each in everies if each != step), default=1)
    )
    first, last = _bounds(said, dated, today)
    repeat, except_on = _excepted(said, repeat, first or today)
    schedule = Schedule(first or today, times[0] if times else None, repeat, times[1:], except_on=except_on)
    if not (first or times or repeat.weekdays or repeat.monthdays or repeat.unit == "day"):
        schedule = replace(schedule, day=today + _period(repeat))
    schedule = _aligned(schedule, now)
    for lasting in only(Lasting, said.use(_lasting_days(said)[:1])):
        last = schedule.day + lasting.value.length - _EVE
    if ends := said.terms(DAY_KINDS, "until", "to"):
        last = _last(said, ends, schedule.day)
    count = said.first(Count)
    ended = replace(repeat, until=last, count=count.times if count and not last else None)
    return replace(schedule, repeat=ended), bool(found and found.overnight)


def _lasting_days(said: Said) -> list[Of[Lasting]]:
    return [t for t in only(Lasting, said.left) if not (t.value.length.hours or t.value.length.minutes)]


def _rule(said: Said, every: Every, interval: int) -> tuple[Repeat, list[Term]]:
    """With the dates that are left to say when it starts or ends."""
    plain = said.terms(DAY_KINDS, "", "from", "to")
    ranged = [b for a, b in pairwise(plain) if b.role == "to" and isinstance(a.value, Weekdays)]
    names = [t for t in plain if isinstance(t.value, Weekdays) and (t.role == "" or ranged)]
    numbers = [
        t
        for t in plain
        if isinstance(t.value, MonthDay) and t.role == "" and every.unit not in ("day", "week")
    ]
    dated = [term for term in plain if term not in names and term not in numbers and term.role != "to"]
    numbers = [] if names else numbers  # With both, the rule might never occur.
    said.use([*names, *numbers])
    weekdays = days.weekdays(names)
    nth = tuple(sorted({n for t in only(Weekdays, names) for n in t.value.nth}))
    monthdays = tuple(sorted({t.value.number for t in only(MonthDay, numbers)}))
    for term in only(Often, said.use(said.terms(Often))):
        often = term.value
        if len(weekdays or monthdays) != often.times:
            said.assumed.append(term.words)
            weekdays = weekdays or (_SPREAD.get(often.times, ()) if often.unit == "week" else ())
            monthdays = monthdays or ((1, 15) if (often.unit, often.times) == ("month", 2) else ())
    dates = [
        t.value for t in dated if t.role == "" and isinstance(t.value, Days) and not t.words.startswith("to")
    ]
    unit: Unit = every.unit or ("month" if nth or monthdays else "year" if dates and not weekdays else "day")
    if unit == "year" and dates and (nth or monthdays):
        said.use(dated)
        return Repeat(unit, interval, weekdays, nth, monthdays, (dates[0].first.month,)), []
    if unit == "month" and weekdays and not nth:
        said.assumed.append(names[0].words)
        nth = (1,)
    if weekdays and not nth:
        return Repeat("week", interval, weekdays), dated
    return Repeat(unit, interval, weekdays, nth, monthdays), dated


def _bounds(said: Said, dated: list[Term], today: date) -> tuple[date | None, date | None]:
    """A period is where it starts, after "from", and otherwise all that it covers."""
    if not dated:
        return None, None
    if periods(dated[:1]):
        period = periods(said.use(dated[:1]))[0].value
        return max(period.first, today), period.last if dated[0].role == "" else None
    return min(days.named(said, dated, today)), None


def _last(said: Said, ends: list[Term], first: date) -> date:
    if periods(ends) == ends[:1]:
        period = periods(said.use(ends[:1]))[0].value
        return (
            period.last
            if ends[0].role == "to" or period.first <= first
            else said.either(period.first, period.last)
        )
    return max(
        days.named(said, [replace(term, role="") for term in said.use(ends)], first + _EVE), default=first
    )


def _excepted(said: Said, repeat: Repeat, first: date) -> tuple[Repeat, tuple[date, ...]]:
    terms = said.terms(DAY_KINDS, "except")
    by_name = [term for term in terms if isinstance(term.value, Weekdays)]
    if by_name == terms != [] and not repeat.nth and (repeat.weekdays or repeat == Repeat("day")):
        left = tuple(day for day in repeat.weekdays or range(7) if day not in days.weekdays(terms))
        said.use(terms if left else [])
        return replace(repeat, unit="week", weekdays=left) if left else repeat, ()
    if spans := [term.value for term in periods(said.use(periods(terms)))]:
        months = {each.first.month for each in spans if (each.last - each.first).days in range(27, 31)}
        if len(months) == len(spans):
            return replace(repeat, months=tuple(n for n in range(1, 13) if n not in months)), ()
        return repeat, tuple(day for each in spans for day in days.each_day(each.first, each.last))
    return repeat, tuple(sorted(days.named(said, terms, first))) if by_name != terms else ()


def _aligned(schedule: Schedule, now: datetime) -> Schedule:
    """Starting on its first day still to come, from which "every other" and "five times" count."""
    repeat, zone = schedule.repeat, now.tzinfo or UTC
    if repeat is None or (repeat.unit != "day" and not (repeat.weekdays or repeat.monthdays)):
        return schedule
    since = now if schedule.at else datetime.combine(now.date(), time.min, zone) - timedelta(seconds=1)
    first = replace(schedule, repeat=replace(repeat, every=1)).next_after(since, zone)
    return replace(schedule, day=first.astimezone(zone).date()) if first else schedule


def _through_the_day(said: Said, step: Every, bearings: Bearings) -> Schedule:
    """Every so many hours or minutes: within a window of each day, or round the clock."""
    now, length = bearings.now, _step(step)
    dated = said.terms(DAY_KINDS, "", "from")
    day, last = _bounds(said, dated, now.date())
    from_now, lasting = not said.terms(Clock, "", "from"), said.first(Lasting)
    if ends := said.terms(DAY_KINDS, "until", "to"):
        last = _last(said, ends, day or now.date())
    one_day = day and not last and dated[0].role == ""
    if times := window(said, length, bearings):
        last = (day or now.date()) + lasting.length - _EVE if lasting else last
        daily = None if one_day or (from_now and not last) else Repeat("day", until=last)
        return Schedule(day or now.date(), times[0], daily, times[1:])
    delay, times = said.first(Delay), hours(said, bearings, soonest=not day).times
    start = after(delay.length if delay else length, now)
    if times or (day and day != now.date()):
        start = Schedule(day or now.date(), times[0] if times else time(9))
    count = said.first(Count)
    steps = (now + lasting.length - now) // length if lasting else count and count.times
    return replace(
        start,
        repeat=Repeat(step.unit or "hour", step.every, count=steps or None, until=day if one_day else last),
    )


def _step(every: Every) -> timedelta:
    return timedelta(minutes=every.every * (60 if every.unit == "hour" else 1))


def _period(repeat: Repeat) -> relativedelta:
    return relativedelta(**{f"{repeat.unit}s": repeat.every})  # pyright: ignore[reportArgumentType]
