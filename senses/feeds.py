"""Headlines from an RSS or Atom feed."""

import html
import io
import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from ..engine.language.calendar_words import spell_date
from ..engine.language.patterns import pattern
from ..engine.model.errors import SenseError
from ..engine.model.senses import Channel, Description, Nature, Reading, ReadingEntry, Viewpoint, one_line
from .apart import apart
from .fetching import Fetcher
from .naming import names

_KEPT, _QUOTED = 30, 5
_TAG = re.compile(r"<[^<>]*>")
_UNDATED = datetime.min.replace(tzinfo=UTC)

NATURE = Nature(
    name="feed",
    title="Feed",
    needs="address",
    question=pattern(r"""
        \b(?:what(?:'?s| is| are)(?: in| on)?|tell me|read me|show me|check|know|anything in)\s
        (?:the|today's|my|your) (?:latest )?(?:news|headlines|feeds?)\b(?! (?:from|about|of|on) my)
        |^\W*(?:any |the )?(?:news|headlines)(?: today)?\W*$
    """),
    topic=pattern(r"\b(?:the news|headlines?|current events|what's (?:new|happening|going on))\b"),
    hint="The link to an RSS or Atom feed.",
    every=timedelta(minutes=30),
    fresh_for=timedelta(hours=2),
    stale_for=timedelta(days=3),
)


@dataclass(frozen=True)
class Feed:
    fetcher: Fetcher
    nature: Nature = NATURE

    async def read(self, channel: Channel, now: datetime) -> Reading:
        body = await self.fetcher.get(channel.address)
        return Reading(now, entries=await apart(headlines, body, seconds=self.fetcher.parse_seconds))

    def describe(self, reading: Reading, viewpoint: Viewpoint) -> Description:
        if not reading.entries:
            return Description("No headlines", "it has no headlines.")
        named = [entry for entry in reading.entries if names(viewpoint.terms, entry.title)]
        return Description(
            brief=reading.entries[0].title,
            text="these headlines match." if named else "its latest headlines.",
            quotes=[_dated(entry, viewpoint.now) for entry in (named or reading.entries)[:_QUOTED]],
            matches=bool(named),
        )


def headlines(body: bytes) -> list[ReadingEntry]:
    """Newest first. This runs `apart`, so only that process imports the library."""
    import feedparser  # pyright: ignore[reportMissingTypeStubs]

    library: Any = feedparser
    feed = library.parse(io.BytesIO(body))  # Given the bytes themselves, it would try them as a file's name.
    if not feed.get("version") or (feed.bozo and not feed.entries):
        raise SenseError("It is not an RSS or Atom feed.")
    entries = [entry for entry in map(_entry, feed.entries) if entry.title]
    return sorted(entries, key=lambda entry: entry.start or _UNDATED, reverse=True)[:_KEPT]


def _entry(item: Any) -> ReadingEntry:
    detail = item.get("title_detail") if item.get("title") else item.get("summary_detail")
    text = detail["value"] if detail else ""
    if detail and "html" in detail["type"]:
        text = html.unescape(_TAG.sub("", text))
    when = item.get("published_parsed") or item.get("updated_parsed")
    dated = when and 1900 <= when.tm_year <= 2999
    return ReadingEntry(one_line(text), datetime(*when[:5], tzinfo=UTC) if dated else None)


def _dated(entry: ReadingEntry, now: datetime) -> str:
    return f"{spell_date(entry.start.astimezone(now.tzinfo))}: {entry.title}" if entry.start else entry.title
