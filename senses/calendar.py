"""A person's calendar, from an iCalendar address or file."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from ..engine.language import words
from ..engine.language.calendar_words import WEEKDAYS, spell_date
from ..engine.language.patterns import pattern
from ..engine.model.agenda import Entry, Stretch, event
from ..engine.model.senses import (
    EVENTS_AHEAD,
    EVENTS_BEHIND,
    Channel,
    Description,
    Nature,
    Reading,
    Viewpoint,
)
from . import ics
from .apart import apart
from .fetching import Fetcher
from .naming import names

_ON_THE_PAGE = 7
"""Days."""
_SOON = timedelta(minutes=30)
_QUOTED = 8
_ASKS_WHEN = pattern(r"\b(?:when|whens|(?:what|which) (?:time|day|date))\b")
_AGENT = "Mozilla/5.0 (Linux) Chrome/139 Perdure"
"""Outlook refuses a request that does not name a browser."""

NATURE = Nature(
    name="calendar",
    title="Calendar",
    needs="address",
    question=None,
    hint="An iCalendar (.ics) link, or the full path of a file on the server.",
    stale_for=timedelta(days=7),
    private=True,
    dated=True,
    for_anyone=True,
)


@dataclass(frozen=True)
class Calendar:
    fetcher: Fetcher
    nature: Nature = NATURE

    async def read(self, channel: Channel, now: datetime) -> Reading:
        address = re.sub(r"(?i)^webcals?://", "https://", channel.address)
        fetcher = replace(self.fetcher, agent=_AGENT, limit=channel.limit)
        body = await (fetcher.get(address) if "://" in address else fetcher.read_file(address))
        entries = await apart(
            ics.events, body, now - EVENTS_BEHIND, now + EVENTS_AHEAD, seconds=self.fetcher.parse_seconds
        )
        return Reading(now, entries=entries)

    def describe(self, reading: Reading, viewpoint: Viewpoint) -> Description:
        """An event that is named or near. Questions about a stretch of time are the agenda's."""
        now = viewpoint.now
        events = [event(entry, now.tzinfo or UTC) for entry in reading.entries]
        coming = sorted((each for each in events if each.time.end > now), key=lambda each: each.time.start)
        named = [each for each in coming if _is_named(each, viewpoint)]
        if days := viewpoint.days:
            named = [e for e in named if e.time.days.first <= days.last and days.first <= e.time.days.last]
        soon = [each for each in coming if not each.all_day and now <= each.time.start <= now + _SOON]
        if named:
            shown, text = named, "these match."
        elif soon and viewpoint.text:
            shown, text = soon, "this starts soon."
        else:
            week = Stretch.days_from(now, _ON_THE_PAGE)
            shown = [each for each in coming if week.meets(each.time)]
            found = {0: "nothing", 1: "1 event"}.get(len(shown), f"{len(shown)} events")
            text = f"{found} for {week}."
        return Description(
            brief=_next(coming[0], now) if coming else "Nothing coming up",
            text=text + (f" Only the first {_QUOTED} follow." if len(shown) > _QUOTED else ""),
            quotes=[str(each) for each in shown[:_QUOTED]],
            matches=bool(named),
            pressing="something starts soon" if soon else "",
        )


def _is_named(event: Entry, viewpoint: Viewpoint) -> bool:
    """One word of a longer title names it in "when is lunch?", but not in "what's for lunch?"."""
    in_passing = len(viewpoint.terms) == 1 < len(words.terms(event.title)) and " " in viewpoint.text.strip()
    return names(viewpoint.terms, event.title) and (not in_passing or bool(_ASKS_WHEN.search(viewpoint.text)))


def _next(event: Entry, now: datetime) -> str:
    start, days_away = event.time.start, (event.time.start.date() - now.date()).days
    day = "" if days_away <= 0 else WEEKDAYS[start.weekday()][:3] if days_away < 7 else spell_date(start)
    clock = "" if event.all_day or days_away < 0 else f"{start:%H:%M}"
    return " ".join(filter(None, [day, clock, event.title]))
