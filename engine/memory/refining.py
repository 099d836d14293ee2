"""A model's second look at each of a person's messages, once the built-in learning is done."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from ..model.journal import ERASED, Message
from ..model.reading import MessageInContext, Statement
from ..ports.clock import Clock
from ..ports.embedder import Embedder
from ..ports.store import Store
from ..runtime.background_model import LEASE, BackgroundModel
from ..runtime.worker import JobHandler, unless_interrupted
from .grounding import grounded, own_clauses
from .learning import Learner
from .model_extractor import ModelExtractor
from .nearest import with_nearest
from .vetting import decide

PAUSE = timedelta(seconds=15)
"""Time to correct a message before it is sent to a model a second time."""


@dataclass(frozen=True)
class Refiner:
    store: Store
    embedder: Embedder
    clock: Clock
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
        for said in await self.learner.reading.of(messages):
            if own_clauses(said):
                message = said.message
                said = await with_nearest(self.store, said, self.embedder.name)
                proposals = await unless_interrupted(self._propose(said), self.busy)
                if proposals := grounded(said, proposals):
                    [said] = await self.learner.reading.with_vectors([replace(said, statements=proposals)])
                    await self._keep(message, said.kept)
                    await self.learner.tick.revised(person, [message])

    async def _propose(self, said: MessageInContext) -> list[Statement]:
        if said.message.id in said.withheld:
            return []
        model = await self.background_model.model("refining memories")
        return await ModelExtractor(model).propose(said) if model else []

    async def _keep(self, message: Message, proposals: Sequence[Statement]) -> None:
        """Decide on the memories as they are now, since much can change while a model thinks."""
        memories, person, tick = self.store.memories, message.person, self.learner.tick
        async with tick.writing:
            own = await memories.citing(person, [message.id])
            targets = await memories.get(person, [id for each in proposals for id, _ in each.revises])
            log = await memories.log(person, sources=[message.id])
            overruled = {entry.memory.id for entry in log if entry.by == "person"}
            changes = decide(message, proposals, [*own, *targets.values()], self.embedder.name, overruled)
            await tick.commit(person, changes, message)
            await tick.consolidate(person)
