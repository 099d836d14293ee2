"""The days that English phrases name, counted from when they were said."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import partial
from itertools import count, islice

from dateutil.relativedelta import relativedelta

from .caches import cached
from .calendar_words import (
    AMOUNT,
    MONTH,
    ORDINAL,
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
    other: date | None = field(default=None, compare=False)
    """The less likely day, where there are two readings, as of "next Friday" or "3/4"."""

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
    """Those that it names."""
    covers: Days
    """The same, or after "since" all the days from then to today."""


@dataclass(frozen=True)
class _Today:
    date: date
    ahead: bool
    """Whether "Friday" or "June" means the coming one."""
    month_first: bool

    def nearest(self, in_year: Callable[[int], Days]) -> Days:
        for years in range(9):  # 29 February can be eight years away.
            with suppress(ValueError):
                days = in_year(self.date.year + (years if self.ahead else -years))
                if days.last >= self.date if self.ahead else days.first <= self.date:
                    return days
        raise ValueError("No year has it.")


def mentions(text: str, today: date, *, ahead: bool = False, month_first: bool = False) -> list[Mention]:
    """Each date or period in a text, in order. One that is no real date, like 31 June, is skipped."""
    found: list[Mention] = []
    taken: set[int] = set()
    for mention in _candidates(text, _Today(today, ahead, month_first)):
        if taken.isdisjoint(place := range(mention.start, mention.end)):
            taken.update(place)
            found.append(mention)
    return sorted(found, key=lambda mention: mention.start)


def _candidates(text: str, today: _Today) -> Iterator[Mention]:
    for pattern, resolve in (_RULES[number] for number in _rules_that_match(text)):
        for match in pattern.finditer(text):
            since = bool(_SINCE.search(text, max(0, match.start() - 6), match.start() + 6))
            try:
                days = resolve(match, replace(today, ahead=False) if since else today)
            except (ValueError, OverflowError, KeyError):
                continue
            if days.first.year >= 1900 and days.last.year <= 2999:
                covers = Days(days.first, today.date) if since and days.last < today.date else days
                yield Mention(match.start(), match.end(), days, covers)


@cached(1_024)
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
    return _day(date(*map(int, match[0].split(match["mark"]))))


def _day_of_month(match: re.Match[str], today: _Today) -> Days:
    def in_year(year: int) -> Days:
        return _day(date(year, month_number(match["month"]), amount(match["day"])))

    return in_year(int(match["year"])) if match["year"] else today.nearest(in_year)


def _numeric(match: re.Match[str], today: _Today) -> Days:
    """With dots the day is always first."""
    day, month, year = int(match["one"]), int(match["two"]), match.groupdict().get("year")
    dotted = "." in match[0]
    orders = [(day, month), (month, day)][:: -1 if today.month_first and not dotted else 1]
    readings: list[date] = []
    for day, month in orders:
        with suppress(ValueError):
            in_year = partial(_date, month, day)
            days = in_year(int(year) + 2000 * (len(year) == 2)) if year else today.nearest(in_year)
            readings.append(days.first)
    first, *others = dict.fromkeys(readings)  # With none, this raises ValueError.
    return Days(first, first, other=others[0] if others and not dotted else None)


def _date(month: int, day: int, year: int) -> Days:
    return _day(date(year, month, day))


def _holiday(match: re.Match[str], today: _Today) -> Days:
    name = match[0].lower().replace("'", "").replace("’", "").replace("xmas", "christmas")
    return today.nearest(partial(_date, *_HOLIDAYS[name]))


def numbered(number: int, today: date, *, ahead: bool = True) -> date:
    """The nearest day of a month with this number. The last of a month is -1."""
    for months in range(3):
        day = today + relativedelta(months=months if ahead else -months, day=31 if number < 0 else number)
        if number in (day.day, -1) and (day >= today if ahead else day <= today):
            return day
    raise ValueError(number)


def _ordinal(match: re.Match[str], today: _Today) -> Days:
    return _day(numbered(int(match["day"]), today.date, ahead=today.ahead))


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
    day = _shifted(today.date, match["unit"].lower(), amount(match["amount"]))
    return _day(day + timedelta(days=_HALF_OF.get(match["unit"].lower(), 0) if "half" in match[0] else 0))


def _working_days(match: re.Match[str], today: _Today) -> Days:
    coming = (today.date + timedelta(days=days) for days in count(1))
    return _day(next(islice((day for day in coming if day.weekday() < 5), amount(match["amount"]) - 1, None)))


def _weeks_on(match: re.Match[str], today: _Today) -> Days:
    """As in "a week on Friday", "two weeks from tomorrow" and "Friday week"."""
    name = match["from"].lower()
    days = {"today": 0, "tomorrow": 1}.get(name)
    days = (weekday_number(name) - today.date.weekday()) % 7 if days is None else days
    weeks = amount(match.groupdict().get("amount") or "1")
    return _day(
        _shifted(today.date + timedelta(days=days), match.groupdict().get("unit", "week").lower(), weeks)
    )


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


def _after_next(match: re.Match[str], today: _Today) -> Days:
    return _calendar_unit(match, replace(today, date=_shifted(today.date, match["unit"].lower(), 1)))


def _edge_of(match: re.Match[str], today: _Today) -> Days:
    days = _part_of_year(match, today) if match["name"] else _calendar_unit(match, today)
    edge = match["edge"].lower()
    if edge.startswith("mid"):
        return _day(days.first + (days.last - days.first) / 2)
    if edge in ("start", "beginning"):
        return _day(days.first)
    friday = days.last - timedelta(days=2) if (match["unit"] or "").lower() == "week" else None
    return Days(days.last, days.last, other=friday if friday and friday >= today.date else None)


def _weekday(match: re.Match[str], today: _Today) -> Days:
    to_go = weekday_number(match["weekday"]) - today.date.weekday()
    if match["week"]:
        return _day(today.date + timedelta(days=to_go + 7 * _direction(match["week"])))
    direction = _direction(match["which"])
    if (match["which"] or "").lower() == "next" and to_go > 0:  # It has yet to come in this week.
        near, far = (today.date + timedelta(days=days) for days in (to_go, to_go + 7))
        return Days(far, far, other=near) if to_go == 1 else Days(near, near, other=far)
    if direction > 0 or (direction == 0 and today.ahead):
        return _day(today.date + timedelta(days=to_go % 7 or 7 * direction))
    return _day(today.date - timedelta(days=-to_go % 7 or 7 * -direction))


_SINCE = re.compile("since ", re.IGNORECASE)
_HALF_OF = {"week": 3, "month": 15, "year": 182}
_HOLIDAYS = {
    **{"christmas eve": (12, 24), "christmas day": (12, 25), "boxing day": (12, 26), "halloween": (10, 31)},
    **{"new years eve": (12, 31), "new years day": (1, 1), "valentines day": (2, 14)},
}
_DAY = rf"(?P<day>{ORDINAL}|\d{{1,2}})"
_NUMERIC = r"(?<![\d./:-])(?P<one>\d\d?){0}(?P<two>\d\d?)"
_NO_MORE_DIGITS = r"(?![./:-]?\d)"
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
        (r"\d{4}(?P<mark>[-/.])\d\d?(?P=mark)\d\d?", _iso),
        (rf"{_NUMERIC.format('[/.-]')}[/.-](?P<year>(?:19|20)\d\d){_NO_MORE_DIGITS}", _numeric),
        (rf"{_NUMERIC.format('/')}/(?P<year>[2-4]\d){_NO_MORE_DIGITS}", _numeric),
        (rf"(?:{_BEFORE_A_DAY}){_NUMERIC.format('/')}{_NO_MORE_DIGITS}", _numeric),
        (rf"(?<=\bon ){_NUMERIC.format('[.]')}{_NO_MORE_DIGITS}", _numeric),
        (r"(?:christmas|xmas|new year['’]?s) (?:eve|day)|boxing day|halloween|valentine['’]?s day", _holiday),
        (
            rf"{_DAY_NAME}(?:the )?{_DAY}(?:\.(?= (?-i:[A-Z])))? ?(?:of )?(?P<month>{MONTH})(?:,? ?{_YEAR})?",
            _day_of_month,
        ),
        (rf"{_DAY_NAME}(?P<month>{MONTH})\.? (?:the )?{_DAY}(?:,? ?{_YEAR})?", _day_of_month),
        (
            r"(?:the )?(?P<edge>start|beginning|middle|end|rest) of (?:(?P<which>the|this|next) )?"
            rf"(?:(?P<unit>week|month|year)|{_PART}(?: {_YEAR})?)",
            _edge_of,
        ),
        (rf"(?:in )?(?P<amount>{AMOUNT}) {_UNIT} (?:on|from) (?P<from>{WEEKDAY}|today|tomorrow)", _weeks_on),
        (rf"(?P<amount>{AMOUNT}) (?P<unit>week|fortnight)s? (?P<from>today|tomorrow)", _weeks_on),
        (rf"(?P<from>{WEEKDAY}|tomorrow) (?P<unit>week|fortnight)", _weeks_on),
        (rf"(?:the )?(?P<from>{WEEKDAY}) after next", _weeks_on),
        (r"(?:the )?(?P<unit>weekend|week|month|year) after (?P<which>next)", _after_next),
        (rf"{_PART},? (?:of )?{_YEAR}", _part_of_year),
        (rf"(?P<which>last|next|this|{_LEAD_IN}) (?:the )?{_PART}", _part_of_year),
        (rf"(?:in|during|of|since|until|before|after) {_YEAR}", _year),
        (r"(?:the )?day (?:before yesterday|after tomorrow)|yesterday|tomm?orr?ow|today|tonight", _near_day),
        (r"last night|this (?:morning|afternoon|evening)", _near_day),
        (rf"(?P<amount>{AMOUNT}) {_UNIT} (?:ago|back)", _ago),
        (
            rf"in (?:about |like |exactly )?(?P<amount>{AMOUNT}) ?{_UNIT}(?: and a half)?(?:['’]?s? time)?"
            r"(?: from now)?",
            _from_now,
        ),
        (rf"in (?P<amount>{AMOUNT}) (?:working|business) days?", _working_days),
        (rf"(?P<amount>{AMOUNT}) {_UNIT} from now", _from_now),
        (rf"the (?P<which>last|past|next|coming) (?:(?P<amount>{AMOUNT}) )?{_UNIT}(?! of)", _stretch),
        (rf"(?:(?P<which>{_WHICH}) )?(?P<weekday>{WEEKDAY})(?: (?P<week>{_WHICH}) week)?", _weekday),
        (rf"{_SHORT_DAY}(?: (?P<week>{_WHICH}) week)?", _weekday),
        (r"(?P<which>this) (?P<unit>fortnight)(?P<amount>)", _stretch),
        (r"(?<!the )(?P<which>last|next|this|past) (?P<unit>weekend|week|month|year)", _calendar_unit),
        (r"(?:on|by|until|till) the (?P<day>\d{1,2})(?:st|nd|rd|th)(?! (?:floor|of|time|try))", _ordinal),
    ]
]
