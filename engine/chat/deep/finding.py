"""From what a model asked for to picks. They are references, so what is stale is left out as usual."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from dateutil.relativedelta import relativedelta

from ...context.offers import Offer, Pick
from ...context.quoting import ends
from ...context.search.excerpts import best_part
from ...context.search.query import Query, read_query
from ...context.search.ranking import Hit
from ...context.search.relevance import relevance
from ...context.search.search import Recall
from ...features.topics.map import Map
from ...language.dates import Days, mentions
from ...language.tokens import weigh
from ...model.journal import Message, Person
from ...model.memory_terms import asking_terms
from ...model.topics import Outline
from ...model.trace import Lookup
from ...ports.index import Index
from ...ports.memories import Memories
from ...ports.store import Journal

REASONS = {
    "topic": "Deep recall looked up its topic",
    "fact": "Deep recall asked for this fact",
    "search": "Found by a search of deep recall’s",
    "dates": "From the dates that deep recall asked for",
    "further": "Found by the answering model’s further search",
}
"""Never a model's own words, which an item would keep past an erasure."""

_MESSAGES, _FACTS, _CANDIDATES, _OF_A_PERIOD = 8, 4, 16, 60
_EXCERPT_TOKENS = 110
_BEARS = 0.3
_ISO = re.compile(r"\b((?:19|2\d)\d\d)(?:[-/](\d\d?)(?:[-/](\d\d?))?)?(?!\d)")


@dataclass(frozen=True)
class Finder:
    journal: Journal
    memories: Memories
    index: Index
    recall: Recall
    map: Map
    person: Person
    message: Message
    now: datetime
    by_meaning: bool

    async def offer(self, lookup: Lookup, outlines: Sequence[Outline] = ()) -> Offer:
        """`outlines` are the topics under the names that the model was shown."""
        text, picks = lookup.text, list[Pick]()
        match lookup.kind:
            case "cold":
                return Offer()
            case "topic":
                picks = await self.map.picks(self.person, text, among=outlines)
            case "fact":
                picks = await self._facts(await self._query(text))
            case "search":
                picks = await self._search(await self._query(text))
            case "further":
                query = await self._query(text)
                picks = [*await self._facts(query), *await self._search(query)]
            case "dates":
                picks = await self._during(days) if (days := read_days(text, self.now.date())) else []
        return Offer(picks=[replace(pick, reason=REASONS[lookup.kind]) for pick in picks])

    async def _query(self, text: str) -> Query:
        if self.by_meaning:
            query = await self.recall.query(self.person, text, self.now)
        else:
            speakers = await self.index.speakers(self.person.id)
            query = read_query(text, self.now, speakers, month_first=self.person.month_first)
        return replace(query, asks=True, asks_memory=True)

    async def _facts(self, query: Query) -> list[Pick]:
        memories, person = self.memories, self.person.id
        hits = (await self.recall.search(self.person, query, [self.message.id])).hits[:_CANDIDATES]
        pool = [
            *await memories.related(person, asking_terms(query.all_terms), _CANDIDATES),
            *await memories.citing(person, [hit.id for hit in hits]),
        ]
        scores = {memory.id: relevance(memory, query) for memory in pool if memory.kind != "facet"}
        best = sorted((id for id in scores if scores[id] >= _BEARS), key=lambda id: -scores[id])
        return [Pick("memory", "", id) for id in best[:_FACTS]]

    async def _search(self, query: Query) -> list[Pick]:
        hits = (await self.recall.search(self.person, query, [self.message.id])).hits
        found = await self._messages([hit.id for hit in hits if hit.matches][:_MESSAGES])
        return [_quoted(message, hits) for message in found]

    async def _during(self, days: Days) -> list[Pick]:
        """What bears on the message most, and then the person's first words of that time."""
        start, end = (
            datetime.combine(day, time.min, self.now.tzinfo) for day in (days.first, days.last + timedelta(1))
        )
        query = replace(await self._query(self.message.text), period=(start, end))
        hits = (await self.recall.search(self.person, query, [self.message.id])).hits
        best = await self._messages([hit.id for hit in hits if hit.by_date][:_OF_A_PERIOD])
        first = await self.journal.after(self.person.id, start, _OF_A_PERIOD)
        inside = {m.id: m for m in (*best, *first) if start <= m.said_at < end and m.role == "user"}
        inside.pop(self.message.id, None)
        return [_quoted(message, hits) for message in list(inside.values())[: 2 * _MESSAGES]]

    async def _messages(self, ids: Sequence[str]) -> list[Message]:
        found = await self.journal.get(self.person.id, ids)
        return [found[id] for id in ids if id in found]


def read_days(text: str, today: date) -> Days | None:
    """From the first day to the last that it names, in figures or in words. None if it names no real one."""
    figures = list(_ISO.finditer(text))
    worded = [] if any(match[2] for match in figures) else [each.days for each in mentions(text, today)]
    found = list(worded)
    for match in () if worded else figures:
        year, month, day = (int(part or 0) for part in match.groups())
        with suppress(ValueError):
            last = date(year, month or 12, day or 1) + relativedelta(day=day or 31)
            found.append(Days(date(year, month or 1, day or 1), last))
    return Days(min(d.first for d in found), max(d.last for d in found)) if found else None


def _quoted(message: Message, hits: Sequence[Hit]) -> Pick:
    long = weigh(message.text) > _EXCERPT_TOKENS
    hit = next((hit for hit in hits if long and hit.id == message.id), None)
    spans = best_part(message, hit, _EXCERPT_TOKENS) if hit else ends(message, _EXCERPT_TOKENS)
    return Pick("message", "", spans=tuple(spans))
