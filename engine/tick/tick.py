"""The tick: it runs the steps that an event sets off, and commits their changes to memories."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from ..language.reading.topics import opens_a_sentence, spelling, topics
from ..model.journal import Message, Span
from ..model.mechanisms import Mechanism
from ..model.memory import Change, change
from ..model.reading import MessageInContext
from ..ports.broadcast import Broadcast
from ..ports.clock import Clock
from ..ports.embedder import Embedder
from ..ports.memories import Selection
from ..ports.store import Store
from .crystallization import DAYS_NEEDED, WINDOW_DAYS, Recurrence, crystallize
from .decay import decay
from .dedupe import dedupe
from .neighbours import Neighbours
from .step import Event, Step, Trigger
from .supersession import supersede

_BATCH = 200
_FACETS_COMPARED = 100


@dataclass(frozen=True)
class Tick:
    store: Store
    neighbours: Neighbours
    embedder: Embedder
    clock: Clock
    broadcast: Broadcast
    without: frozenset[Mechanism] = frozenset()
    steps: list[Step] = field(default_factory=list[Step])
    writing: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held while one message's memories are written and settled."""

    async def run(self, event: Event) -> None:
        read = event.said[0].message if event.trigger is Trigger.MESSAGE else None
        for step in self.steps:
            if event.trigger in step.trigger:
                await self.take(step, event, read)

    async def take(self, step: Step, event: Event, read: Message | None = None) -> None:
        while changes := await step.run(event):
            for person, theirs in groupby(changes, key=lambda each: each.after.person):
                await self.commit(person, list(theirs), read)
            if not step.repeats:
                return

    async def commit(self, person: str, changes: Sequence[Change], read: Message | None = None) -> bool:
        """All or nothing. False if a memory has gone, or the message that was `read` has since changed."""
        if not await self.store.memories.apply(person, changes, self.clock.now(), read):
            return False
        if changes:
            self.broadcast.publish(person)
        return True

    async def consolidate(self, person: str) -> None:
        await self.run(Event(Trigger.WRITTEN, person))

    async def revised(self, person: str, messages: Sequence[Message]) -> None:
        await self.run(Event(Trigger.REVISED, person, [MessageInContext(each) for each in messages]))

    async def decay(self, _: Event) -> list[Change]:
        """For the memories whose time has come, and no others."""
        now = self.clock.now()
        return list(decay(await self.store.memories.due(now, _BATCH), now))

    async def settle(self, event: Event) -> list[Change]:
        """Dedupe and supersession, for the earliest memory that is new or edited."""
        fresh = await self.store.memories.unsettled(event.person, 1)
        if not fresh:
            return []
        memory, settled = fresh[0], change(None, fresh[0], settled=True)
        if not memory.holds:
            return [settled]
        others = await self.neighbours.compared(memory, self.clock.now())
        if changes := dedupe(memory, others):
            memory = replace(changes[-1].after, cue=memory.cue)
            others = [each for each in others if each[0].id not in {c.after.id for c in changes}]
        if "supersession" not in self.without:
            changes += supersede(memory, others)
        return [*changes, settled]

    async def crystallize(self, event: Event) -> list[Change]:
        return [each for said in event.own for each in await self._facet_from(said)]

    async def _facet_from(self, said: MessageInContext) -> list[Change]:
        message, memories = said.message, self.store.memories
        spans = {term: Span(message.id, *at) for term, at in topics(message.text, said.earnest).items()}
        mentions = await memories.mention(message, spans, WINDOW_DAYS) if spans else {}
        recurring = [term for term, days in mentions.items() if len(days) >= DAYS_NEEDED]
        if not recurring:
            return []
        term = max(recurring, key=lambda term: (len(mentions[term]), len(term)))
        word = await self._spelling(message, spans[term], [mention.span for mention in mentions[term]])
        [vector] = await self.embedder.embed([word]) if self.embedder.status.ready else [None]
        topic = Recurrence(term, word, mentions[term], vector, self.embedder.name)
        facets = await memories.browse(message.person, Selection(kinds=["facet"]), _FACETS_COMPARED)
        person = await self.store.people.get(message.person)
        return crystallize(topic, facets, message, person.name if person else "")

    async def _spelling(self, message: Message, latest: Span, others: Sequence[Span]) -> str:
        spans = [*others, latest] if opens_a_sentence(message.text, latest.start) else [latest]
        ids = [span.message for span in spans if span.message != message.id]
        said = await self.store.journal.get(message.person, ids) | {message.id: message}
        return spelling([(said[s.message].text, (s.start, s.end)) for s in spans if s.message in said])
