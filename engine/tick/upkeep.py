"""The tick: fetch what has changed or come due, let the pure steps decide, and write their changes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from ..language.reading.cues import Cue
from ..language.reading.topics import opens_a_sentence, spelling
from ..model.journal import Message, Span
from ..model.mechanisms import Mechanism
from ..model.memory import TAKEN_BACK, Change, Memory, change
from ..model.memory_terms import asking_terms, filing_terms
from ..ports.broadcast import Broadcast
from ..ports.clock import Clock
from ..ports.embedder import Embedder
from ..ports.index import Search
from ..ports.memories import Selection
from ..ports.store import Store
from .crystallization import DAYS_NEEDED, WINDOW_DAYS, Recurrence, crystallize
from .decay import decay
from .dedupe import dedupe
from .subject_graph import SubjectGraph, load_graph
from .subject_identity import alias_terms, as_seen_from, lookup_terms
from .supersession import supersede

_BATCH = 200
_NEIGHBOURS = 24
_NEAREST_MESSAGES = 6
_FACETS_COMPARED = 100


@dataclass(frozen=True)
class Upkeep:
    store: Store
    embedder: Embedder
    clock: Clock
    broadcast: Broadcast
    without: frozenset[Mechanism] = frozenset()

    async def age(self) -> None:
        """Decay, for the memories whose time has come and no others."""
        now = self.clock.now()
        while due := await self.store.memories.due(now, _BATCH):
            for person, memories in groupby(due, key=lambda memory: memory.person):
                await self._apply(person, list(decay(memories, now)))

    async def consolidate(self, person: str) -> None:
        """Dedupe and supersession, for the memories that are new or edited and no others."""
        while fresh := await self.store.memories.unsettled(person, 1):
            await self._apply(person, [*await self._settle(fresh[0]), change(None, fresh[0], settled=True)])

    async def notice(self, message: Message, topics: Mapping[str, Span]) -> None:
        """Crystallization, for the topics of one message."""
        mentions = await self.store.memories.mention(message, topics, WINDOW_DAYS) if topics else {}
        recurring = [term for term, days in mentions.items() if len(days) >= DAYS_NEEDED]
        if not recurring:
            return
        term = max(recurring, key=lambda term: (len(mentions[term]), len(term)))
        word = await self._spelling(message, topics[term], [mention.span for mention in mentions[term]])
        [vector] = await self.embedder.embed([word]) if self.embedder.status.ready else [None]
        topic = Recurrence(term, word, mentions[term], vector, self.embedder.name)
        facets = await self.store.memories.browse(
            message.person, Selection(kinds=["facet"]), _FACETS_COMPARED
        )
        person = await self.store.people.get(message.person)
        changes = crystallize(topic, facets, message, person.name if person else "")
        await self._apply(message.person, changes, message)

    async def neighbours(self, memory: Memory) -> list[Memory]:
        """The settled memories that this one could repeat or revise, or be revised by."""
        memories, person = self.store.memories, memory.person
        graph = await self._graph(memory)
        terms = dict.fromkeys([*filing_terms(memory), *alias_terms(memory, graph)])
        found = await memories.related(person, asking_terms(terms), _NEIGHBOURS)
        if memory.claim.ended or memory.cue >= (Cue.NOW if memory.kind == "fact" else Cue.CHANGED):
            # A change is often told in wholly other words, or just after what it corrects.
            search = Search(
                [], memory.vector, memory.vector_model, exclude=memory.sources, limit=_NEAREST_MESSAGES
            )
            near = await self.store.index.search(person, search) if memory.vector is not None else None
            before = await self.store.journal.before(person, memory.last_said_at, 4)
            found += await memories.citing(person, [*(near.ids if near else ()), *(m.id for m in before)])
        others = {each.id: each for each in found if each.id != memory.id and each.settled}
        standing = [each for each in others.values() if each.state not in ("merged", *TAKEN_BACK)]
        return as_seen_from(memory, standing, graph)

    async def _graph(self, memory: Memory) -> SubjectGraph:
        terms, now = lookup_terms(memory), self.clock.now()
        return await load_graph(self.store, memory.person, now, terms) if terms else SubjectGraph(now)

    async def _spelling(self, message: Message, latest: Span, others: Sequence[Span]) -> str:
        spans = [*others, latest] if opens_a_sentence(message.text, latest.start) else [latest]
        ids = [span.message for span in spans if span.message != message.id]
        said = await self.store.journal.get(message.person, ids) | {message.id: message}
        return spelling([(said[s.message].text, (s.start, s.end)) for s in spans if s.message in said])

    async def _settle(self, memory: Memory) -> list[Change]:
        if not memory.holds:
            return []
        neighbours = await self.neighbours(memory)
        changes = dedupe(memory, neighbours)
        if changes:
            memory = replace(changes[-1].after, cue=memory.cue)
            neighbours = [each for each in neighbours if each.id not in {c.after.id for c in changes}]
        return changes if "supersession" in self.without else changes + supersede(memory, neighbours)

    async def _apply(self, person: str, changes: Sequence[Change], read: Message | None = None) -> None:
        await self.store.memories.apply(person, changes, self.clock.now(), read)
        self.broadcast.publish(person)
