"""A person's calendar, from an iCalendar address or file."""

import re
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from ..engine.language import words
from ..engine.language.calendar_words import WEEKDAYS, spell_date, spell_time
from ..engine.language.dates import Days
from ..engine.language.patterns import pattern
from ..engine.model.senses import Channel, Description, Nature, Reading, ReadingEntry, Viewpoint
from . import ics
from .apart import apart
from .fetching import Fetcher
from .naming import names

_BEHIND, _AHEAD, _USUALLY = timedelta(days=7), timedelta(days=60), timedelta(days=6)
_SOON = timedelta(minutes=30)
_QUOTED = 8
_ENGAGEMENTS = pattern(r"""
    \b(?:(?:my|our) (?:calendar|agenda|schedule|meetings|appointments)|am i (?:free|busy)
    |(?:how(?:'?s| is| does)|what(?:'?s| is| does)|plan|organi[sz]e) my (?:day|week)
    |what(?:'?s| is) on(?=\W*$| (?:for|today|tonight|tomorrow|this|next|on|\w+day)\b)
    |(?:do i have|have i got|am i doing)(?: \w+){0,2} (?:on|today|tonight|tomorrow|this|next))\b
""")
_ASKS_WHEN = pattern(r"\b(?:when|whens|(?:what|which) (?:time|day|date))\b")
_AGENT = "Mozilla/5.0 (Linux) Chrome/139 Perdure"
"""Outlook refuses a request that does not name a browser."""

NATURE = Nature(
    name="calendar",
    title="Calendar",
    needs="address",
    question=pattern(r"""
        \b(?:on|in|check|show me|read|see|what(?:'?s| is| does)|how(?:'?s| is| does)) my (?:calendar|agenda)\b
        (?! app)|^\W*(?:my )?(?:calendar|agenda)(?: \w+)?\W*$
    """),
    topic=_ENGAGEMENTS,
    hint="An iCalendar (.ics) link, or the full path of a file on the server.",
    stale_for=timedelta(days=7),
    private=True,
    for_anyone=True,
)


@dataclass(frozen=True)
class _Event:
    """An entry on its reader's clock."""

    title: str
    start: datetime
    end: datetime
    all_day: bool

    @property
    def days(self) -> Days:
        return Days(self.start.date(), max(self.start, self.end - timedelta(seconds=1)).date())

    def falls_in(self, days: Days) -> bool:
        return self.days.first <= days.last and days.first <= self.days.last

    def __str__(self) -> str:
        if self.all_day:
            return f"{_spell(self.days)}, all day: {self.title}"
        end = f"{self.end:%H:%M}" if self.days.first == self.days.last else spell_time(self.end)
        return f"{spell_time(self.start)}{f' to {end}' if self.end > self.start else ''}: {self.title}"


@dataclass(frozen=True)
class Calendar:
    fetcher: Fetcher
    nature: Nature = NATURE

    async def read(self, channel: Channel, now: datetime) -> Reading:
        address = re.sub(r"(?i)^webcals?://", "https://", channel.address)
        fetcher = replace(self.fetcher, agent=_AGENT, limit=channel.limit)
        body = await (fetcher.get(address) if "://" in address else fetcher.read_file(address))
        entries = await apart(
            ics.events, body, now - _BEHIND, now + _AHEAD, seconds=self.fetcher.parse_seconds
        )
        return Reading(now, entries=entries)

    def describe(self, reading: Reading, viewpoint: Viewpoint) -> Description:
        now = viewpoint.now
        events = sorted((_event(entry, now) for entry in reading.entries), key=lambda event: event.start)
        coming = [event for event in events if event.end > now]
        named = [event for event in coming if _is_named(event, viewpoint)]
        soon = [event for event in coming if not event.all_day and now <= event.start <= now + _SOON]
        days = viewpoint.days or Days(now.date(), now.date() + _USUALLY)
        if named and not viewpoint.days:
            shown, text = named, "these match."
        elif soon and not (named or _wants_the_calendar(viewpoint.text)):
            shown, text = soon, "this starts soon."
        else:
            shown = [event for event in (events if viewpoint.days else coming) if event.falls_in(days)]
            text = _summary(len(shown), days, _covered(reading, events, now))
        about_the_day = viewpoint.days and _ENGAGEMENTS.search(viewpoint.text)
        return Description(
            brief=_next(coming[0], now) if coming else "Nothing coming up",
            text=text + (f" Only the first {_QUOTED} follow." if len(shown) > _QUOTED else ""),
            quotes=[str(event) for event in shown[:_QUOTED]],
            matches=bool(about_the_day) or any(event in shown for event in named),
            pressing="something starts soon" if soon else "",
        )


def _wants_the_calendar(text: str) -> bool:
    """A page has no message, and shows it all."""
    return not text or bool(NATURE.question.search(text) or _ENGAGEMENTS.search(text))


def _is_named(event: _Event, viewpoint: Viewpoint) -> bool:
    """One word of a longer title names it in "when is lunch?", but not in "what's for lunch?"."""
    in_passing = len(viewpoint.terms) == 1 < len(words.terms(event.title)) and " " in viewpoint.text.strip()
    return names(viewpoint.terms, event.title) and (not in_passing or bool(_ASKS_WHEN.search(viewpoint.text)))


def _event(entry: ReadingEntry, now: datetime) -> _Event:
    assert entry.start and entry.end
    start, end = (
        each.astimezone(now.tzinfo) if each.tzinfo else each.replace(tzinfo=now.tzinfo)
        for each in (entry.start, entry.end)
    )
    return _Event(entry.title, start, end, entry.all_day)


def _covered(reading: Reading, events: list[_Event], now: datetime) -> Days:
    """The days of which every event was read."""
    read_at = reading.at.astimezone(now.tzinfo)
    end = events[-1].start if len(events) >= ics.MAX_EVENTS else read_at + _AHEAD
    return Days((read_at - _BEHIND).date() + timedelta(days=1), end.date() - timedelta(days=1))


def _summary(count: int, days: Days, covered: Days) -> str:
    found = {0: "nothing", 1: "1 event"}.get(count, f"{count} events")
    if covered.first <= days.first and days.last <= covered.last:
        return f"{found} for {_spell(days)}."
    return f"{found} known for {_spell(days)}, as it is read only for {_spell(covered)}."


def _spell(days: Days) -> str:
    return " to ".join(dict.fromkeys([spell_date(days.first), spell_date(days.last)]))


def _next(event: _Event, now: datetime) -> str:
    start, days_away = event.start, (event.start.date() - now.date()).days
    day = "" if days_away <= 0 else WEEKDAYS[start.weekday()][:3] if days_away < 7 else spell_date(start)
    clock = "" if event.all_day or days_away < 0 else f"{start:%H:%M}"
    return " ".join(filter(None, [day, clock, event.title]))
