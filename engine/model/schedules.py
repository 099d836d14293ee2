"""What a schedule from outside must be, before anything expands it."""

from dataclasses import replace
from datetime import UTC

from ..language.repeats import Repeat
from ..language.schedule import Schedule
from .errors import BadInput
from .journal import parse_zone

MAX_EVERY, MAX_COUNT = 1_000, 10_000
_MAX_LISTED = 1_440
_CYCLE_YEARS, _LATE_CYCLE = 400, 9_200


def checked_schedule(schedule: Schedule) -> Schedule:
    if schedule.zone:
        parse_zone(schedule.zone)
    if schedule.also_at and schedule.at is None:
        raise BadInput("Give the first time as well as the further ones.")
    if max(map(len, (schedule.also_at, schedule.also_on, schedule.except_on))) > _MAX_LISTED:
        raise BadInput("It lists too many times or dates.")
    if schedule.repeat and not _in_range(schedule.repeat):
        raise BadInput("It repeats in no possible way.")
    if not _occurs(schedule):
        raise BadInput("It would never fall due. Check its dates, its end and its exceptions.")
    return schedule


def _in_range(repeat: Repeat) -> bool:
    return (
        0 < repeat.every <= MAX_EVERY
        and (repeat.count is None or 0 < repeat.count <= MAX_COUNT)
        and all(0 <= day <= 6 for day in repeat.weekdays)
        and all(0 < abs(place) <= 23 and repeat.weekdays for place in repeat.nth)
        and all(0 < abs(day) <= 31 for day in repeat.monthdays)
        and all(0 < month <= 12 for month in repeat.months)
        and not (repeat.within_a_day and (repeat.nth or repeat.monthdays))
    )


def _occurs(schedule: Schedule) -> bool:
    """dateutil searches until the year 9999, so a rule is first tried in a late cycle of the calendar."""
    try:
        if repeat := schedule.repeat:
            late = schedule.day.replace(year=_LATE_CYCLE + schedule.day.year % _CYCLE_YEARS)
            next(Schedule(late, schedule.at, replace(repeat, count=None, until=None)).occurrences(UTC))
        next(schedule.occurrences(UTC))
    except (StopIteration, ValueError, IndexError, OverflowError):
        return False
    return True
