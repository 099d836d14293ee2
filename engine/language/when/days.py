"""The days that terms name one by one, as in "Tuesday and Thursday" or "the 3rd to the 7th"."""

from collections.abc import Sequence
from datetime import date, timedelta

from ..dates import Days, numbered
from ..repeats import WORKING_DAYS
from .said import Said
from .terms import MonthDay, Of, Term, Weekdays, only

DAY_KINDS = (Days, Weekdays, MonthDay)
WEEK = timedelta(days=7)

_LONGEST = 400


def periods(terms: Sequence[Term]) -> list[Of[Days]]:
    return [term for term in only(Days, terms) if term.value.first < term.value.last]


def each_day(first: date, last: date) -> list[date]:
    return [first + timedelta(days=n) for n in range(min((last - first).days + 1, _LONGEST))]


def weekdays(terms: Sequence[Term]) -> tuple[int, ...]:
    """With "Monday to Friday" filled in."""
    days: list[int] = []
    for number, term in enumerate(terms):
        if isinstance(term.value, Weekdays):
            if number and days and term.role == "to":
                days += [(days[-1] + n) % 7 for n in range((term.value.days[0] - days[-1]) % 7)]
            days += term.value.days
    return tuple(sorted(set(days)))


def named(said: Said, terms: Sequence[Term], earliest: date) -> list[date]:
    """In the order said. A weekday or a day of the month is the first from `earliest`."""
    said.use(terms)
    if within := periods(terms):
        return _within(said, within[0], terms, earliest)
    found: list[date] = []
    rest = list(terms)
    while rest:
        term = rest.pop(0)
        label = rest.pop(0) if rest and _labels(term, rest[0]) else None
        label, term = (term, label) if label and isinstance(term.value, Weekdays) else (label, term)
        days = _days(said, term, terms, found[-1] if found else earliest)
        if found and term.role == "" and all(isinstance(each.value, Weekdays) for each in terms):
            days = said.either(_days(said, term, terms, earliest), days)
        if label and isinstance(label.value, Weekdays):
            days = [_agreed(said, days[0], label.value.days[0], term)]
        ranged = (found and "to" in (term.role, label and label.role)) or (found and term.role == "until")
        found += each_day(found[-1], days[-1]) if ranged else days
    return list(dict.fromkeys(found))


def _labels(one: Term, next: Term) -> bool:
    """Whether two terms name one day between them, as "Friday the 9th" does."""
    by_name = [isinstance(term.value, Weekdays) for term in (one, next)]
    together = not next.joined or ((by_name[0] and next.words[-1].isdigit()) or next.words[0].isdigit())
    return by_name[0] != by_name[1] and next.role == one.role and together


def _days(said: Said, term: Term, terms: Sequence[Term], earliest: date) -> list[date]:
    value = term.value
    if isinstance(value, Days):
        ends_the_week = value.other and value.first.weekday() == 6 and "end" in term.words.lower()
        return [value.other if ends_the_week and value.other else said.either(value.first, value.other)]
    if isinstance(value, Weekdays):
        if value.nth:
            return [day for day in each_day(earliest, earliest + 9 * WEEK) if _is_nth(day, value)][:1]
        return sorted(earliest + timedelta(days=(day - earliest.weekday()) % 7) for day in value.days)
    assert isinstance(value, MonthDay)
    dated = [each.value.first for each in terms if isinstance(each.value, Days) and not each.words.isalpha()]
    return [numbered(value.number, dated[0].replace(day=1) if dated else earliest)]


def _agreed(said: Said, day: date, weekday: int, term: Term) -> date:
    """A date is trusted over the weekday given with it. "In two weeks" only says which week."""
    in_its_week = day + timedelta(days=weekday - day.weekday())
    if "week" in term.words.lower() or "fortnight" in term.words.lower():
        return in_its_week
    return said.either(day, day + timedelta(days=(weekday - day.weekday() + 3) % 7 - 3))


def _within(said: Said, period: Of[Days], others: Sequence[Term], earliest: date) -> list[date]:
    days = period.value
    every = each_day(days.first, days.last)
    names = weekdays(others)
    nth = [term.value for term in only(Weekdays, others) if term.value.nth]
    numbers = {term.value.number for term in only(MonthDay, others)}
    if nth:
        return [day for day in every if any(_is_nth(day, each) for each in nth)]
    if numbers:
        return [day for day in every if day.day in numbers or (-1 in numbers and day == days.last)]
    if names:
        return [day for day in every if day.weekday() in names]
    if len(every) > 2:
        said.assumed.append(period.words)
    return [next((day for day in every if day >= earliest), days.last)]


def _is_nth(day: date, wanted: Weekdays) -> bool:
    month = [
        each for each in each_day(day.replace(day=1), day + timedelta(days=31)) if each.month == day.month
    ]
    kin = WORKING_DAYS if wanted.days == WORKING_DAYS else (day.weekday(),)
    alike = [each for each in month if each.weekday() in kin and each.weekday() in wanted.days]
    return day in alike and not {alike.index(day) + 1, alike.index(day) - len(alike)}.isdisjoint(wanted.nth)
