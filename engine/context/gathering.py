"""Fetching all that the lanes choose from. This is the composer's only I/O."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from ..language.tokens import weigh
from ..model.journal import Message, Person
from ..model.mechanisms import Mechanism
from ..model.memory_terms import asking_terms
from ..model.projects import Belonging
from ..ports.index import Index
from ..ports.memories import Memories, Selection
from ..ports.projects import ProjectStore
from ..ports.store import Journal
from ..runtime.egress import EgressFilter
from ..runtime.local_only import LocalOnly
from . import memory_lanes, message_lane, tail
from .candidates import Candidates, Match, Relevant
from .lane import Lane
from .loaded_memories import LoadedMemories
from .offers import ContextRequest, Offer, Pick
from .scoping import Scoping
from .search.query import Query
from .search.reranking import Reranking
from .search.search import Found, Recall

_PREFERENCES = Selection(kinds=["preference"], states=["live", "cold", "superseded"])
_TOLD = (
    Selection(kinds=["fact", "preference"], states=["live"]),
    Selection(kinds=["episode", "instruction"], states=["live"]),
    Selection(kinds=["fact", "preference"], states=["cold"]),
)
"""What an overview draws on, the best first."""
_LATEST_PREFERENCES = 12
"""Always compared, since the index knows a preference only by its English wording."""
_BY_KEYWORD, _BY_MESSAGE, _OVERVIEW = 12, 8, 8


@dataclass(frozen=True)
class Gatherer:
    journal: Journal
    memories: Memories
    index: Index
    local_only: LocalOnly
    recall: Recall
    reranking: Reranking
    lanes: Sequence[Lane]
    projects: ProjectStore
    place: Callable[[ContextRequest], Awaitable[Belonging]]
    without: frozenset[Mechanism] = frozenset()

    async def gather(self, request: ContextRequest) -> Candidates:
        request = replace(request, now=request.now.astimezone(request.person.tz))
        person, text, unrecorded = request.person, request.text, request.unrecorded or ()
        own = [request.stored.id] if request.stored else []
        for_turns = sum(lane.tokens(request.budget) for lane in self.lanes if lane.section == "turns")
        earlier = [*(each for each in await self._earlier(request) if not each.undated), *unrecorded]
        recent = tail.recent(earlier, text, request.said_at)
        last_said = next((m.text for m in reversed(recent) if m.role == "user"), "")
        query = await self.recall.query(person, text, request.now, last_said, request.stored, unrecorded)
        request = replace(request, query=query)
        request = replace(request, belonging=await self.place(request.in_brief()))

        searching = not query.small_talk and "recall" not in self.without
        found = await self.recall.search(person, query, own) if searching else Found()
        if request.settings.thorough and found.hits:
            found = await self.reranking.refine(person, text, last_said, query, found)
        room = request.budget - int(min(for_turns, sum(weigh(m.text) for m in recent)))
        known = LoadedMemories(self.journal, self.memories, person.id)
        planned = message_lane.plan(found.hits, query, room)
        known.messages |= await self.journal.get(person.id, message_lane.wanted(found.hits, planned))
        matches = message_lane.matches(found.hits, planned, known.messages)
        standing = [
            m for m in await self.memories.standing(person.id) if m.kind == "facet" or m.sources[0] not in own
        ]
        relevant = await self._relevant(person, query, found, matches, known, own) if searching else []
        request = replace(request, hits=found.hits, recent=recent, found=[m.message.id for m in matches])
        brief = request.in_brief()
        offers = {lane: await lane.offer(brief) for lane in self.lanes}
        if any(offer.displaces for offer in offers.values()):
            matches = [match for match in matches if match.hit.by_date]

        known.messages |= {each.id: each for offer in offers.values() for each in offer.read}
        await known.load_earlier(standing)
        await known.load(
            [*recent, *(each for m in matches for each in (m.message, m.question) if each)],
            [*standing, *(each.memory for each in relevant)],
            [pick for offer in offers.values() for pick in offer.picks],
        )
        return Candidates(
            request=request,
            offers=offers,
            notices=[*found.notices, *(offer.notice for offer in offers.values() if offer.notice)],
            egress=await self._egress(known, offers.values(), unrecorded) if request.hosted else None,
            scoping=await self._scoping(request, known, offers.values()),
            hits=found.hits,
            matches=matches,
            recent=recent,
            standing=standing,
            relevant=relevant,
            known=known,
            last_spoke=next((m.said_at for m in reversed(earlier) if m.role == "user"), None),
            answered_by_recall=frozenset(m.reply_to for m in earlier if m.recall_mode),
            history_tokens=(await self.journal.totals(person.id)).tokens,
        )

    async def gather_picks(self, first: Candidates, picks: Sequence[Pick]) -> Candidates:
        """Apart from the first candidates, so that what these bring to light changes nothing in them."""
        known = LoadedMemories(self.journal, self.memories, first.known.person)
        await known.load((), (), picks)
        # What is looked up has been asked for, so having gone cold does not keep it out.
        request = replace(first.request, query=replace(first.request.query, asks=True))
        egress = await self._egress(known, (), ()) if request.hosted else None
        scoping = await self._scoping(request, known, ())
        return replace(first, request=request, known=known, egress=egress, scoping=scoping)

    async def _scoping(
        self, request: ContextRequest, known: LoadedMemories, offers: Iterable[Offer]
    ) -> Scoping:
        names = {each.id: each.name for each in await self.projects.all(known.person)}
        if not names:
            return Scoping()
        if request.hosted:  # A name stays on the machine if the message that gave it does.
            namings = await self.projects.namings(known.person)
            egress = await self.local_only.egress(known.person, set(namings.values()))
            sources = {id: [namings[id]] if id in namings else [] for id in names}
            names = {id: name for id, name in names.items() if egress.allows(sources[id], name)}
        offered = (item for offer in offers for item in offer.items)
        cited = {id for each in (*known.memories.values(), *offered) for id in each.sources}
        scopes = await self.projects.scopes(known.person, {*known.messages, *cited})
        return Scoping(request.belonging, scopes, names)

    async def _egress(
        self, known: LoadedMemories, offers: Iterable[Offer], unrecorded: Sequence[Message]
    ) -> EgressFilter:
        offered = [each for offer in offers for item in offer.items for each in (item, *item.needs)]
        cited = [id for each in (*known.memories.values(), *offered) for id in each.sources]
        # Off the record there is no receipt to show what a local model's reply drew on.
        unknown = {turn.id for turn in unrecorded if turn.role == "assistant" and not turn.hosted}
        asked = {*known.messages, *cited} - unknown
        return await self.local_only.egress(known.person, asked, unrecorded=unrecorded)

    async def _earlier(self, request: ContextRequest) -> list[Message]:
        """As much as the tail could use, which after a silence is only the last exchange."""
        person, end = request.person.id, request.stored or request.now
        last = await self.journal.before(person, end, tail.GLANCE)
        if tail.reaches_past(last, request.said_at):
            return await self.journal.before(person, end, tail.look_back(request.budget))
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
        memories = self.memories
        if query.asks_overview:
            told = [m for each in _TOLD for m in await memories.browse(person.id, each, _OVERVIEW)]
            return [Relevant(memory, 1.0) for memory in told[:_OVERVIEW]]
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
