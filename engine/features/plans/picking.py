"""Which plans, and which of their occurrences, words such as "tomorrow's evening pills" pick out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from difflib import get_close_matches
from itertools import islice, takewhile

from ...language import words
from ...language.calendar_words import AMOUNT, WEEKDAY, amount, weekday_number
from ...language.dates import Days, mentions
from ...language.patterns import pattern
from ...language.when.timing import timing
from ...model.plans import Plan

_FILLER = frozenset(
    words.terms("""
    list reminder reminding alarm alert nudge notification plan again later instead back please more
    anymore one ones minutes next time thanks thx cheers ok though now already longer ever altogether
    completely good every single everything daily weekly monthly repeating recurring thing set got stuff
    lot whole bit rest till upcoming off pending just only once mean meant yes yeah oh sorry ta u ur
    forward future all both going day days today
    """)
)
_EVERY = pattern(r"\b(?:all|every|both|everything)\b(?! (?:day|week|month)\b)|\bmy reminders\b")
_PLURAL = pattern(r"\b(?:reminders|alarms|ones|them|those|these)\b")
_COUNT = pattern(rf"\bnext (?P<count>{AMOUNT})\b(?! (?:day|week|month))")
_NEXT = pattern(r"\bnext\b|\bthis (?:once|time)\b")
_NEXT_DAYS = pattern(rf"\b(?:the )?next (?P<count>{AMOUNT}) (?P<unit>day|week)s\b")
_WEEKLY = pattern(rf"""
    \b(?:(?:on|at|for|all|and) (?P<many>{WEEKDAY}|weekend)s|(?:the|my|every) (?P<one>{WEEKDAY}|weekend
    (?= \w)))\b(?!')
""")
_POSSESSIVE = pattern(rf"\b(today|tonight|tomorrow|morning|evening|week|{WEEKDAY})'?s\b")
_OF_THE_MONTH = pattern(r"\bthe \d\d?(?:st|nd|rd|th)\b")
_THROUGH = pattern(r"\s*(?:to|through|until|-|–)\s*")
_CLOCK = pattern(r"\b(?P<hour>[01]?\d|2[0-3])(?:[:.](?P<minute>[0-5]\d))? ?(?P<half>[ap]m|o'?clock)?\b")
_PARTS = {
    r"mornings?|breakfast|(?<=the )am": range(12 * 60),
    r"lunch(?:time)?|noon|midday": range(11 * 60, 15 * 60),
    r"afternoons?": range(12 * 60, 18 * 60),
    r"evenings?|(?:to)?night(?:ly|s)?|bedtime": range(17 * 60, 24 * 60),
    r"(?<=the )pm": range(12 * 60, 24 * 60),
}
_LOOKED_AT = 3_000
_ALIKE = 0.82


@dataclass(frozen=True)
class Pick:
    terms: frozenset[str] = frozenset()
    days: tuple[Days, ...] = ()
    weekdays: frozenset[int] = frozenset()
    """Those meant of every week."""
    minutes: frozenset[int] = frozenset()
    """Of the day."""
    count: int = 0
    """How many of the next occurrences."""
    every: bool = False
    """Whether all the plans that fit are meant."""

    @property
    def timed(self) -> bool:
        return bool(self.days or self.weekdays or self.minutes)

    def shared(self, plan: Plan) -> int:
        """How many of the words are the plan's, but for a slip."""
        own = words.terms(f"{plan.text} {plan.cue}")
        return sum(
            t in own or (len(t) > 4 and bool(get_close_matches(t, own, 1, _ALIKE))) for t in self.terms
        )

    def fits(self, plan: Plan, now: datetime) -> bool:
        if self.shared(plan) < len(self.terms):
            return False
        if not self.timed:
            return True
        zone = now.tzinfo or UTC
        moments = [plan.due_at, plan.wake_at, plan.reminded_at if self.days else None]
        if plan.schedule and plan.repeats and not self.days:
            moments += islice(plan.schedule.occurrences(zone, now), 60)
        return any(each and self.covers(each.astimezone(zone)) for each in moments) or (
            bool(self.days) and any(self.occurrences(plan, now))
        )

    def covers(self, moment: datetime) -> bool:
        return (
            (not self.days or any(each.first <= moment.date() <= each.last for each in self.days))
            and (not self.weekdays or moment.weekday() in self.weekdays)
            and self.covers_time(moment.time())
        )

    def covers_time(self, at: time) -> bool:
        return not self.minutes or at.hour * 60 + at.minute in self.minutes

    def occurrences(self, plan: Plan, now: datetime) -> Iterator[datetime]:
        zone, last = now.tzinfo or UTC, max((each.last for each in self.days), default=date.max)
        coming = takewhile(lambda each: each.astimezone(zone).date() <= last, plan.upcoming(zone))
        return (each for each in islice(coming, _LOOKED_AT) if self.covers(each.astimezone(zone)))


def read_pick(text: str, now: datetime, plans: Sequence[Plan] = (), month_first: bool = False) -> Pick:
    """A word of time that is part of a plan's own name, as in "the Friday report", stays a word."""
    named: list[str] = []
    for word, following in zip(spoken := text.lower().split(), spoken[1:], strict=False):
        pair = f"{word} {following}".strip(".,!?")
        if words.terms(following) and any(f" {pair} " in f" {plan.text.lower()} " for plan in plans):
            named += words.terms(pair)
            text = re.sub(re.escape(pair), " ", text, flags=re.IGNORECASE)
    pick = Pick(every=bool(_EVERY.search(text)))
    weekdays = {n for match in _WEEKLY.finditer(text) for n in _weekdays(match["many"] or match["one"])}
    text = _POSSESSIVE.sub(r"\1", _WEEKLY.sub(" ", text))
    parts = {n for part, span in _PARTS.items() if re.search(rf"(?i)\b(?:{part})\b", text) for n in span}
    days, text = _days(text, now, month_first)
    count = int(amount(found["count"])) if (found := _COUNT.search(text)) else int(bool(_NEXT.search(text)))
    text = _COUNT.sub(" ", text)
    clocks = {n for match in _CLOCK.finditer(text) for n in _minutes(match)}
    text = re.sub(rf"(?i)\b(?:{'|'.join(_PARTS)})\b", " ", _CLOCK.sub(" ", text))
    return replace(
        pick,
        terms=frozenset({*named, *words.terms(text)} - _FILLER),
        days=days,
        weekdays=frozenset(weekdays),
        minutes=frozenset(clocks & parts or clocks or parts),
        count=count,
        every=pick.every or bool(days and _PLURAL.search(text)),
    )


def _days(text: str, now: datetime, month_first: bool) -> tuple[tuple[Days, ...], str]:
    """And the text without them."""
    today = now.date()
    if span := _NEXT_DAYS.search(text):
        length = timedelta(**{f"{span['unit'].lower()}s": int(amount(span["count"]))})
        return (Days(today, today + length),), _NEXT_DAYS.sub(" ", text)
    text = re.sub(
        r"(?i)\b(?:(?:the )?rest of (?:the|this)|all|for the) (week|month|weekend)\b", r"this \1", text
    )
    found = [(m.start, m.end, m.days) for m in mentions(text, today, ahead=True, month_first=month_first)]
    for match in _OF_THE_MONTH.finditer(text):
        if not any(a < match.end() and match.start() < b for a, b, _ in found) and (
            on := timing(match[0], now)
        ):
            found.append((*match.span(), Days(on.schedule.day, on.schedule.day)))
    days: list[Days] = []
    last_end = 0
    for start, end, each in sorted(found, key=lambda one: one[0]):
        if days and _THROUGH.fullmatch(text[last_end:start]):
            first = days.pop().first
            each = Days(first, each.last + timedelta(weeks=each.last < first))
        days.append(each)
        text, last_end = text[:start] + " " * (end - start) + text[end:], end
    return tuple(days), text


def _weekdays(name: str) -> tuple[int, ...]:
    return (5, 6) if name.lower() == "weekend" else (weekday_number(name),)


def _minutes(clock: re.Match[str]) -> list[int]:
    hour, minute, half = int(clock["hour"]), int(clock["minute"] or 0), (clock["half"] or "").lower()
    hours = [hour] if hour > 12 else {"am": [hour % 12], "pm": [hour % 12 + 12]}.get(half)
    return [each * 60 + minute for each in hours or (hour % 12, hour % 12 + 12)]
