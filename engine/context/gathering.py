"""Fetching all that the lanes choose from. This is the composer's only I/O."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from ..language.tokens import weigh
from ..model.embedding import Vector
from ..model.journal import Message, Person, Span
from ..model.marks import Clearance
from ..model.mechanisms import Mechanism
from ..model.memory import Memory
from ..model.memory_terms import asking_terms
from ..ports.memories import Selection
from ..ports.store import Store
from ..runtime.local_only import LocalOnly
from . import memory_lanes, message_lane, tail
from .circumstances import Additions, Circumstances
from .loaded_memories import LoadedMemories
from .memory_lanes import Relevant
from .message_lane import Match
from .offers import ContextRequest, Contributor, Offer
from .search.query import Query
from .search.ranking import Hit
from .search.reranking import Reranking
from .search.search import Found, Recall

_PREFERENCES = Selection(kinds=["preference"], states=["live", "cold", "superseded"])
_LATEST_PREFERENCES = 12
"""Always compared, since the index knows a preference only by its English wording."""
_BY_KEYWORD, _BY_MESSAGE, _OVERVIEW = 12, 8, 8


@dataclass(frozen=True)
class Candidates:
    query: Query
    hits: Sequence[Hit]
    matches: Sequence[Match]
    vectors: Mapping[Span, Vector]
    """Those of the matches that are too long to quote whole."""
    recent: Sequence[Message]
    standing: Sequence[Memory]
    relevant: Sequence[Relevant]
    offers: Sequence[Offer]
    known: LoadedMemories
    last_spoke: datetime | None
    history_tokens: int
    notices: Sequence[str]
    clearance: Clearance | None
    """What of all this may leave the machine, if the prompt is to."""


@dataclass(frozen=True)
class Gatherer:
    store: Store
    recall: Recall
    reranking: Reranking
    contributors: Sequence[Contributor]
    without: frozenset[Mechanism] = frozenset()

    async def gather(
        self,
        person: Person,
        text: str,
        now: datetime,
        budget: int,
        stored: Message | None,
        thorough: bool,
        circumstances: Circumstances,
    ) -> Candidates:
        store, own = self.store, [stored.id] if stored else []
        unrecorded = circumstances.unrecorded or ()
        earlier = [*await self._earlier(person, now, stored, budget), *unrecorded]
        recent = tail.recent(earlier, text, stored.said_at if stored else now)
        last_said = next((m.text for m in reversed(recent) if m.role == "user"), "")
        query = await self.recall.query(person, text, now, last_said)
        searching = not query.small_talk and "recall" not in self.without
        found = await self.recall.search(person, query, own) if searching else Found()
        if thorough and found.hits:
            found = await self.reranking.refine(person, text, last_said, query, found)
        hits = found.hits

        room = budget - int(min(tail.tail_share(budget), sum(weigh(m.text) for m in recent)))
        known = LoadedMemories(
            store.journal,
            store.memories,
            person.id,
            messages=await store.journal.get(person.id, message_lane.wanted(hits, query, room)),
        )
        matches = message_lane.matches(hits, known.messages, room)
        standing = [
            m
            for m in await store.memories.standing(person.id)
            if m.kind == "facet" or m.sources[0] not in own
        ]
        relevant = await self._relevant(person, query, found, matches, known, own) if searching else []
        request = ContextRequest(person, text, query, now, stored, budget)
        offers = [await each.offer(request) for each in self.contributors]
        await known.load_picks([pick for offer in offers for pick in offer.picks])
        await known.load_earlier(standing)
        await known.load(
            [*recent, *(each for m in matches for each in (m.message, m.question) if each)],
            [*standing, *(each.memory for each in relevant)],
        )
        long = [match.message.id for match in matches if match.needs_excerpt]
        return Candidates(
            notices=found.notices,
            clearance=await self._clearance(known, offers, unrecorded) if circumstances.hosted else None,
            query=query,
            hits=hits,
            matches=matches,
            vectors=await store.index.vectors(person.id, query.vector_model, long),
            recent=recent,
            standing=standing,
            relevant=relevant,
            offers=offers,
            known=known,
            last_spoke=next((m.said_at for m in reversed(earlier) if m.role == "user"), None),
            history_tokens=(await store.journal.totals(person.id)).tokens,
        )

    async def gather_additions(
        self, person: Person, additions: Additions, hosted: bool
    ) -> tuple[LoadedMemories, Clearance | None]:
        """Apart from the rest, so that what they bring to light changes nothing in it."""
        known, offers = (
            LoadedMemories(self.store.journal, self.store.memories, person.id),
            [*additions.offers, additions.later or Offer()],
        )
        await known.load_picks([pick for offer in offers for pick in offer.picks])
        return known, await self._clearance(known, (), ()) if hosted else None

    async def _clearance(
        self, known: LoadedMemories, offers: Sequence[Offer], unrecorded: Sequence[Message]
    ) -> Clearance:
        offered = [each for offer in offers for item in offer.items for each in (item, *item.needs)]
        cited = [id for each in (*known.memories.values(), *offered) for id in each.sources]
        clearance = await LocalOnly(self.store).clearance(known.person, [*known.messages, *cited])
        if clearance.cleared is None:
            return clearance
        # Off the record there is no receipt to show what a local model's reply drew on.
        unknown = {turn.id for turn in unrecorded if turn.role == "assistant" and not turn.hosted}
        return replace(clearance, cleared=clearance.cleared - unknown)

    async def _earlier(
        self, person: Person, now: datetime, stored: Message | None, budget: int
    ) -> list[Message]:
        """As much as the tail could use, which after a silence is only the last exchange."""
        last = await self.store.journal.before(person.id, stored or now, tail.GLANCE)
        if tail.reaches_past(last, stored.said_at if stored else now):
            return await self.store.journal.before(person.id, stored or now, tail.look_back(budget))
        return last

    async def _relevant(
        self,
        person: Person,
        query: Query,
        found: Found,
        matches: Sequence[Match],
        known: LoadedMemories,
        own: Sequence[str],
    ) -> list[Relevant]:
        memories = self.store.memories
        if query.asks_overview:
            lasting = Selection(kinds=["fact", "preference"], states=["live"])
            return [Relevant(memory, 1.0) for memory in await memories.browse(person.id, lasting, _OVERVIEW)]
        pool = [
            *await memories.browse(person.id, _PREFERENCES, _LATEST_PREFERENCES),
            *await memories.related(person.id, asking_terms(query.all_terms), _BY_KEYWORD),
            *await memories.citing(
                person.id, [*(m.message.id for m in matches[:_BY_MESSAGE]), *found.tastes]
            ),
        ]
        relevant = memory_lanes.most_relevant((m for m in pool if m.sources[0] not in own), query)
        earlier = await known.load_earlier([each.memory for each in relevant])
        return relevant + (memory_lanes.earlier_values(relevant, earlier, query) if query.about_past else [])
