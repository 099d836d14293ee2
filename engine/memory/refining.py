"""A model's second look at each of a person's messages, once the built-in learning is done."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from ..model.journal import ERASED, Message
from ..ports.broadcast import Broadcast
from ..ports.clock import Clock
from ..ports.embedder import Embedder
from ..ports.extractor import MessageInContext, Proposal
from ..ports.store import Store
from ..runtime.background_model import LEASE, BackgroundModel
from ..runtime.worker import JobHandler, unless_interrupted
from .grounding import grounded, statements
from .learning import Learner, in_context
from .model_extractor import ModelExtractor
from .nearest import with_nearest
from .vetting import decide

PAUSE = timedelta(seconds=15)
"""Time to correct a message before it is sent to a model a second time."""

_LATER_TURNS = 40


@dataclass(frozen=True)
class Refiner:
    store: Store
    embedder: Embedder
    clock: Clock
    broadcast: Broadcast
    background_model: BackgroundModel
    learner: Learner
    busy: asyncio.Event
    """Set while a reply is being written."""

    def handler(self) -> JobHandler:
        return JobHandler("refine", self.refine, ready=self.ready, batch=1, lease=LEASE)

    def ready(self) -> bool:
        return self.background_model.has_room() and not self.busy.is_set()

    async def queue(self, person: str, messages: Sequence[Message]) -> None:
        """For messages being indexed, which happens to each once, and again only after an erasure."""
        theirs = [m for m in messages if m.role == "user" and not m.imported]
        new = [m.id for m in theirs if m.recallable and ERASED not in m.text]
        if new and await self.background_model.has_model():
            await self.store.jobs.add(person, new, "refine", self.clock.now() + PAUSE)

    async def refine(self, person: str, messages: Sequence[Message]) -> None:
        for message in messages:
            lesson = await in_context(self.store, message)
            if message.recallable and statements(lesson):
                lesson = await with_nearest(self.store, lesson, self.embedder.name)
                proposals = await unless_interrupted(self._propose(lesson), self.busy)
                if proposals := grounded(lesson, proposals):
                    await self._keep(message, await self.learner.with_vectors(message, proposals))
                    await self._find_echoes(message)
                    self.broadcast.publish(person)

    async def _propose(self, lesson: MessageInContext) -> list[Proposal]:
        if lesson.message.id in lesson.withheld:
            return []
        model = await self.background_model.model("refining memories")
        return await ModelExtractor(model).propose(lesson) if model else []

    async def _keep(self, message: Message, proposals: Sequence[Proposal]) -> None:
        """Decide on the memories as they are now, since much can change while a model thinks."""
        memories, person = self.store.memories, message.person
        async with self.learner.running:
            own = await memories.citing(person, [message.id])
            targets = await memories.get(person, [each.target for each in proposals if each.target])
            log = await memories.log(person, sources=[message.id])
            overruled = {entry.memory.id for entry in log if entry.by == "person"}
            changes = decide(message, proposals, [*own, *targets.values()], self.embedder.name, overruled)
            await memories.apply(person, changes, self.clock.now(), read=message)
            await self.learner.upkeep.consolidate(person)

    async def _find_echoes(self, message: Message) -> None:
        """The replies since were read before these memories existed."""
        later = await self.store.journal.after(message.person, message, _LATER_TURNS)
        await self.learner.learn(message.person, [turn for turn in later if turn.role == "assistant"])
