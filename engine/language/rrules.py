"""Reading an RFC 5545 recurrence rule as a `Repeat`. What a `Repeat` cannot hold is refused, not dropped."""

import re
from collections.abc import Sequence
from datetime import date, time
from itertools import product

from .repeats import DAY_CODES, FREQUENCIES, WORKING_DAYS, Repeat, Unit

_UNITS: dict[str, Unit] = {name: unit for unit, name in FREQUENCIES.items()}
_DAY = re.compile(r"([+-]?[1-5])?([A-Z]{2})")
_UNTIL = re.compile(r"(\d{8})(?:T(\d{6})Z?)?")
_MOST = 999
_LONGEST = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


def parse_rule(rule: str, times: Sequence[time] = ()) -> Repeat:
    """Raises ValueError. The rule may repeat the `times` of each day, but not change them."""
    pairs = [part.partition("=") for part in rule.strip().upper().removeprefix("RRULE:").split(";") if part]
    parts = {name: value for name, _, value in pairs}
    _require(len(parts) == len(pairs) and parts.get("FREQ") in _UNITS and parts.pop("WKST", "MO") == "MO")

    def numbers(name: str, least: int, most: int) -> tuple[int, ...]:
        found = sorted({int(each) for each in parts.pop(name).split(",")}) if name in parts else []
        _require(all(least <= each <= most and (each or not least) for each in found))
        return tuple(found)

    hours, minutes = numbers("BYHOUR", 0, 23), numbers("BYMINUTE", 0, 59)
    numbers("BYSECOND", 0, 0)
    ruled = product(hours or {at.hour for at in times}, minutes or {at.minute for at in times})
    _require(not (hours or minutes) or (bool(times) and {time(*each) for each in ruled} == set(times)))

    unit, (every,) = _UNITS[parts.pop("FREQ")], numbers("INTERVAL", 1, _MOST) or (1,)
    (count,) = numbers("COUNT", 1, _MOST) or (None,)
    weekdays, nth = _weekdays(parts.pop("BYDAY", ""), numbers("BYSETPOS", -5, 5))
    unit = "week" if weekdays and (unit, every) == ("day", 1) else unit
    monthdays, months = numbers("BYMONTHDAY", -28, 31), numbers("BYMONTH", 1, 12)
    until = _until(parts.pop("UNTIL"), unit) if "UNTIL" in parts else None
    repeat = Repeat(unit, every, weekdays, nth, monthdays, months, count, until)
    _require(not parts and _holds(repeat))
    _require(not repeat.within_a_day or (len(times) == 1 and not (hours or minutes)))
    return repeat


def _weekdays(listed: str, places: tuple[int, ...]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The days, and which of them in the month. Every day must have the same places."""
    named = set[tuple[int, int]]()
    for each in listed.split(",") if listed else ():
        if not (match := _DAY.fullmatch(each)):
            raise ValueError(each)
        named.add((int(match[1] or 0), DAY_CODES.index(match[2])))
    days, nth = tuple(sorted({day for _, day in named})), tuple(sorted({place for place, _ in named}))
    if not any(nth):
        _require(not places or len(days) == 1 or days == WORKING_DAYS)
        return days, places
    _require(all(nth) and not places and days != WORKING_DAYS and named == set(product(nth, days)))
    return days, nth


def _until(value: str, unit: Unit) -> date:
    """A series ends with a whole day."""
    match = _UNTIL.fullmatch(value)
    if not match or (unit in ("minute", "hour") and match[2] not in (None, "235959")):
        raise ValueError(value)
    return date.fromisoformat(match[1])


def _holds(repeat: Repeat) -> bool:
    """Whether `Repeat.rule` means by these parts what the standard does."""
    days, longest = repeat.monthdays, (_LONGEST[month - 1] for month in repeat.months)
    if (repeat.count and repeat.until) or max(days, default=0) > max(longest, default=31):
        return False
    if repeat.unit not in ("month", "year"):
        by_day = repeat.unit == "week" or not repeat.weekdays
        return by_day and not (repeat.nth or days or (repeat.within_a_day and repeat.months))
    if repeat.unit == "year" and (repeat.weekdays or days) and len(repeat.months) != 1:
        return False
    return bool(repeat.weekdays) == bool(repeat.nth) and not (repeat.weekdays and days)


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError("The rule cannot be kept as it stands.")
