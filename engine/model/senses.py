"""Channels, their readings, and how far a reading can be trusted as time passes."""

import hashlib
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal

from ..language.dates import Days
from .journal import parse_zone, storable

Freshness = Literal["fresh", "stale", "unavailable"]
Units = Literal["metric", "imperial"]

EVENTS_BEHIND, EVENTS_AHEAD, MAX_EVENTS = timedelta(days=7), timedelta(days=60), 400
"""How much of a calendar a reading holds."""
Limit = Literal["public", "network"]
"""Where an address may lead: to public https hosts, or to http and private hosts too. Never to a file."""


@dataclass(frozen=True)
class Place:
    name: str
    region: str
    """What tells it from others of its name, such as "Oregon, United States"."""
    latitude: float
    longitude: float
    zone: str

    @property
    def key(self) -> str:
        return f"{self.latitude:.2f},{self.longitude:.2f}"

    def local(self, time: datetime) -> datetime:
        return time.astimezone(parse_zone(self.zone))


@dataclass(frozen=True)
class ReadingEntry:
    """An event or a headline. A time with no zone is on the clock of whoever reads it."""

    title: str
    start: datetime | None = None
    end: datetime | None = None
    all_day: bool = False
    uid: str = ""
    """Stays the same when an event moves. For one of a series, a slash and its recurrence id follow."""


@dataclass(frozen=True)
class Reading:
    at: datetime
    """When it was true, which may be before it was fetched."""
    measures: Mapping[str, float] = field(default_factory=dict[str, float])
    """In metric units. What the service did not know is left out."""
    entries: Sequence[ReadingEntry] = ()


@dataclass(frozen=True)
class Extreme:
    """One way in which a measure can be out of the ordinary."""

    name: str
    """As in "It was unusually hot"."""
    noun: str
    """As in "I have lived through heat"."""
    topic: re.Pattern[str]
    measure: str
    direction: Literal[1, -1]
    threshold: float
    """Short of this a value is not worth remembering, however rare."""
    margin: float
    """The least distance from the usual, however steady the place."""
    spell: Callable[[float], str]
    proportion: float = 0
    """The same as a multiple of the usual, for a measure whose noise grows with it."""
    danger: float | None = None
    """From here on a value is remembered even in a place whose usual is not yet known."""


@dataclass(frozen=True)
class Nature:
    """All that the engine and the page need to know about a sense."""

    name: str
    title: str
    needs: Literal["place", "address"]
    question: re.Pattern[str] | None
    """Matches a message that asks for the reading outright."""
    topic: re.Pattern[str] | None = None
    """Matches one that the reading may bear on."""
    hint: str = ""
    """What kind of address it needs."""
    every: timedelta = timedelta(minutes=15)
    fresh_for: timedelta = timedelta(hours=1)
    stale_for: timedelta = timedelta(days=1)
    private: bool = False
    """Whether a channel belongs to one person."""
    extremes: Sequence[Extreme] = ()
    credit: str = ""
    """Markdown, shown wherever the data is."""
    sample: bool = False
    """Whether its readings are made up."""
    dated: bool = False
    """Whether its entries are events, which join the agenda."""
    for_anyone: bool = False
    """Whether anyone may add a private channel of their own. Its `read` must keep to `Channel.limit`."""


@dataclass(frozen=True)
class Channel:
    """A sense that has been turned on for one place or one address."""

    sense: str
    label: str
    address: str = field(default="", repr=False)
    """It may hold a secret, so it is never shown."""
    place: Place | None = None
    person: str | None = None
    reading: Reading | None = None
    """The latest that succeeded."""
    failures: int = 0
    """How many polls in a row have failed."""
    error: str = ""
    limit: Limit | None = None
    """None if the owner gave the address."""

    @property
    def id(self) -> str:
        return digest(self.sense, self.person or "", self.place.key if self.place else self.address)


@dataclass(frozen=True)
class Viewpoint:
    """Whom a reading is being described to, and what they have just said."""

    now: datetime
    """In their zone."""
    units: Units = "metric"
    text: str = ""
    terms: Sequence[str] = ()
    days: Days | None = None
    """Those that they named."""


@dataclass(frozen=True)
class Description:
    brief: str
    """A few words, for the side of the page."""
    text: str
    quotes: Sequence[str] = ()
    """Fetched text, a line each. It is only ever shown as quotation."""
    matches: bool = False
    """Whether it holds something that the message names."""
    pressing: str = ""
    """Why it is worth knowing unasked, if it is."""


def freshness(reading: Reading | None, nature: Nature, now: datetime) -> Freshness:
    """By age alone: one failed poll does not make a recent reading wrong."""
    if reading is None:
        return "unavailable"
    age = abs(now - reading.at)  # A clock that was set back must not keep a reading fresh.
    return "fresh" if age <= nature.fresh_for else "stale" if age <= nature.stale_for else "unavailable"


def one_line(text: str, limit: int = 160) -> str:
    """Fetched text, made short and plain enough to quote."""
    line = "".join(filter(str.isprintable, " ".join(storable(text).split())))
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def digest(*parts: str) -> str:
    return hashlib.blake2b("\n".join(parts).encode(), digest_size=8).hexdigest()
