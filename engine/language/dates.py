"""The days that English phrases name, counted from when they were said."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache

from dateutil.relativedelta import relativedelta

from .calendar_words import (
    AMOUNT,
    MONTH,
    SEASONS,
    SHORT_WEEKDAY,
    WEEKDAY,
    amount,
    month_number,
    spell_date,
    spell_month,
    weekday_number,
)


@dataclass(frozen=True)
class Days:
    first: date
    last: date
    rough: bool = False
    """Whether these are only the bounds of a guess, as for "two years ago"."""

    @property
    def likeliest(self) -> date:
        return self.first + (self.last - self.first) / 2 if self.rough else self.first

    @property
    def spelt(self) -> str:
        """No more exactly than it was said."""
        if self.rough and (self.last - self.first).days > 7:
            return f"around {spell_month(self.likeliest)}"
        whole_months = self.first.day == (self.last + timedelta(days=1)).day == 1
        ends = map(spell_month if whole_months else spell_date, (self.first, self.last))
        return " to ".join(dict.fromkeys(ends))


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    days: Days


@dataclass(frozen=True)
class _Today:
    date: date
    ahead: bool
    """Whether "Friday" or "June" means the coming one."""

    def nearest(self, in_year: Callable[[int], Days]) -> Days:
        days = in_year(self.date.year)
        if self.ahead:
            return days if days.last >= self.date else in_year(self.date.year + 1)
        return days if days.first <= self.date else in_year(self.date.year - 1)


def mentions(text: str, today: date, *, ahead: bool = False) -> list[Mention]:
    """Each date or period in a text, in order. One that is no real date, like 31 June, is skipped."""
    found: list[Mention] = []
    taken: set[int] = set()
    for mention in _candidates(text, _Today(today, ahead)):
        if taken.isdisjoint(place := range(mention.start, mention.end)):
            taken.update(place)
            found.append(mention)
    return sorted(found, key=lambda mention: mention.start)


def _candidates(text: str, today: _Today) -> Iterator[Mention]:
    for pattern, resolve in (_RULES[number] for number in _rules_that_match(text)):
        for match in pattern.finditer(text):
            try:
                days = resolve(match, today)
            except (ValueError, OverflowError):
                continue
            if days.first.year >= 1900 and days.last.year <= 2999:
                yield Mention(match.start(), match.end(), days)


@lru_cache(maxsize=1_024)
def _rules_that_match(text: str) -> tuple[int, ...]:
    """One statement is read for its dates several times, from several days."""
    return tuple(number for number, (pattern, _) in enumerate(_RULES) if pattern.search(text))


def _day(day: date) -> Days:
    return Days(day, day)


def _months(year: int, month: int, count: int = 1) -> Days:
    first = date(year, month, 1)
    return Days(first, first + relativedelta(months=count, days=-1))


def _shifted(day: date, unit: str, by: int) -> date:
    if unit in ("month", "year"):
        return day + relativedelta(months=by * (12 if unit == "year" else 1))
    return day + timedelta(days=by * {"day": 1, "week": 7, "weekend": 7, "fortnight": 14}[unit])


def _direction(word: str | None) -> int:
    return {"last": -1, "past": -1, "next": 1, "coming": 1}.get((word or "").lower(), 0)


def _iso(match: re.Match[str], today: _Today) -> Days:
    return _day(date.fromisoformat(match[0]))


def _day_of_month(match: re.Match[str], today: _Today) -> Days:
    def in_year(year: int) -> Days:
        return _day(date(year, month_number(match["month"]), int(match["day"])))

    return in_year(int(match["year"])) if match["year"] else today.nearest(in_year)


def _ordinal(match: re.Match[str], today: _Today) -> Days:
    day = int(match["day"])
    passed, coming = day < today.date.day, day > today.date.day
    months = int(passed) if today.ahead else -int(coming)
    return _day(_shifted(today.date.replace(day=1), "month", months).replace(day=day))


def _part_of_year(match: re.Match[str], today: _Today) -> Days:
    name, parts = match["name"].lower(), match.groupdict()

    def in_year(year: int) -> Days:
        return _months(year, SEASONS[name], 3) if name in SEASONS else _months(year, month_number(name))

    if parts.get("year"):
        return in_year(int(parts["year"]))
    around = [in_year(today.date.year + by) for by in (-2, -1, 0, 1)]
    if _direction(parts["which"]) < 0:
        return [days for days in around if days.last < today.date][-1]
    if _direction(parts["which"]) > 0:
        return next(days for days in around if days.first > today.date)
    return next((d for d in around if d.first <= today.date <= d.last), None) or today.nearest(in_year)


def _year(match: re.Match[str], today: _Today) -> Days:
    return _months(int(match["year"]), 1, 12)


def _near_day(match: re.Match[str], today: _Today) -> Days:
    phrase = match[0].lower()
    days = -1 if "yesterday" in phrase or "last" in phrase else 1 if "tom" in phrase else 0
    return _day(today.date + timedelta(days=days * (2 if phrase.startswith(("day ", "the day")) else 1)))


def _ago(match: re.Match[str], today: _Today) -> Days:
    unit = match["unit"].lower()
    day = _shifted(today.date, unit, -amount(match["amount"]))
    slack = timedelta(days={"day": 0, "month": 15, "year": 120}.get(unit, 3))
    return Days(day - slack, day + slack, rough=bool(slack))


def _from_now(match: re.Match[str], today: _Today) -> Days:
    return _day(_shifted(today.date, match["unit"].lower(), amount(match["amount"])))


def _stretch(match: re.Match[str], today: _Today) -> Days:
    by = (_direction(match["which"]) or 1) * amount(match["amount"] or "1")
    first, last = sorted([today.date, _shifted(today.date, match["unit"].lower(), by)])
    return Days(first, last)


def _calendar_unit(match: re.Match[str], today: _Today) -> Days:
    unit = match["unit"].lower()
    day = _shifted(today.date, unit, _direction(match["which"]))
    if unit == "year":
        return _months(day.year, 1, 12)
    if unit == "month":
        return _months(day.year, day.month)
    monday = day - timedelta(days=day.weekday())
    return Days(monday + timedelta(days=5 if unit == "weekend" else 0), monday + timedelta(days=6))


def _end_of(match: re.Match[str], today: _Today) -> Days:
    return _day(_calendar_unit(match, today).last)


def _weekday(match: re.Match[str], today: _Today) -> Days:
    to_go = weekday_number(match["weekday"]) - today.date.weekday()
    if match["week"]:
        return _day(today.date + timedelta(days=to_go + 7 * _direction(match["week"])))
    direction = _direction(match["which"])
    if direction > 0 or (direction == 0 and today.ahead):
        return _day(today.date + timedelta(days=to_go % 7 or 7 * direction))
    return _day(today.date - timedelta(days=-to_go % 7 or 7 * -direction))


_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_UNIT = r"(?P<unit>day|week|fortnight|month|year)s?"
_WHICH = "last|next|this|coming"
_LEAD_IN = "in|during|since|until|till?|through|thru|by|of|early|late|mid"
_PART = rf"(?P<name>{MONTH}|{'|'.join(SEASONS)})"
_DAY_NAME = rf"(?:(?:{WEEKDAY}|{SHORT_WEEKDAY})\.?,? )?"
_BEFORE_A_DAY = "|".join(
    rf"(?<=\b{word} )"
    for word in ("on", "by", "til", "till", "until", "thru", "through", "since", "from", "before")
)
_SHORT_DAY = (
    rf"(?!(?-i:this sun|last sat))(?:(?P<which>{_WHICH}) |{_BEFORE_A_DAY})(?P<weekday>{SHORT_WEEKDAY})\b"
    r"(?:(?<!sat)(?<!sun)|(?! (?!\d|(?:at|morning|afternoon|evening|night|and|but|so|then|to|for|with|in|i|we"
    r"|this|next|only)\b)\w|-))"
)
"""These are also ordinary words, so they name a day only where one is expected, and not in "on sun cream"."""

_RULES: list[tuple[re.Pattern[str], Callable[[re.Match[str], _Today], Days]]] = [
    (re.compile(rf"\b(?:{pattern})\b", re.IGNORECASE), resolve)
    for pattern, resolve in [  # The most specific first: they win where two overlap.
        (r"\d{4}-\d\d-\d\d", _iso),
        (rf"{_DAY_NAME}(?:the )?{_DAY} (?:of )?(?P<month>{MONTH})(?:,? ?{_YEAR})?", _day_of_month),
        (rf"{_DAY_NAME}(?P<month>{MONTH})\.? (?:the )?{_DAY}(?:, ?| )?{_YEAR}?", _day_of_month),
        (rf"{_PART},? (?:of )?{_YEAR}", _part_of_year),
        (rf"(?P<which>last|next|this|{_LEAD_IN}) (?:the )?{_PART}", _part_of_year),
        (rf"(?:in|during|of|since|until|before|after) {_YEAR}", _year),
        (r"(?:the )?day (?:before yesterday|after tomorrow)|yesterday|tomm?orr?ow|today|tonight", _near_day),
        (r"last night|this (?:morning|afternoon|evening)", _near_day),
        (rf"(?P<amount>{AMOUNT}) {_UNIT} (?:ago|back)", _ago),
        (rf"in (?P<amount>{AMOUNT}) {_UNIT}", _from_now),
        (rf"(?P<amount>{AMOUNT}) {_UNIT} from now", _from_now),
        (rf"the (?P<which>last|past|next|coming) (?:(?P<amount>{AMOUNT}) )?{_UNIT}(?! of)", _stretch),
        (rf"(?:(?P<which>{_WHICH}) )?(?P<weekday>{WEEKDAY})(?: (?P<week>{_WHICH}) week)?", _weekday),
        (rf"{_SHORT_DAY}(?: (?P<week>{_WHICH}) week)?", _weekday),
        (r"(?:the )?(?:end|rest) of (?P<which>the|this|next) (?P<unit>week|month|year)", _end_of),
        (r"(?P<which>this) (?P<unit>fortnight)(?P<amount>)", _stretch),
        (r"(?<!the )(?P<which>last|next|this|past) (?P<unit>weekend|week|month|year)", _calendar_unit),
        (r"(?:on|by|until|till) the (?P<day>\d{1,2})(?:st|nd|rd|th)(?! (?:floor|of|time|try))", _ordinal),
    ]
]
