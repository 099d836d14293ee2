"""The background job in which a model reads a person's messages, once the fitted reader has."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from ..model.journal import ERASED, Message
from ..model.reading import MessageInContext
from ..ports.clock import Clock
from ..ports.store import Store
from ..runtime.background_model import LEASE, BackgroundModel
from ..runtime.worker import JobHandler, unless_interrupted
from .learning import Learner
from .model_reading import MESSAGES_TO_A_CALL, ModelReader

PAUSE = timedelta(seconds=15)
"""Time to correct a message before it is sent to a model a second time."""


@dataclass(frozen=True)
class Refiner:
    store: Store
    clock: Clock
    background_model: BackgroundModel
    learner: Learner
    busy: asyncio.Event
    """Set while a reply is being written."""

    def handler(self) -> JobHandler:
        return JobHandler("refine", self.refine, ready=self.ready, batch=MESSAGES_TO_A_CALL, lease=LEASE)

    def ready(self) -> bool:
        return self.background_model.has_room() and not self.busy.is_set()

    async def queue(self, person: str, messages: Sequence[Message]) -> None:
        """For messages being indexed, which happens to each once, and again only after an erasure."""
        theirs = [m for m in messages if m.role == "user" and not m.imported]
        new = [m.id for m in theirs if m.recallable and ERASED not in m.text]
        if new and await self.background_model.has_model():
            await self.store.jobs.add(person, new, "refine", self.clock.now() + PAUSE)

    async def refine(self, person: str, messages: Sequence[Message]) -> None:
        model = await self.background_model.model("refining memories")
        if model is None:
            return
        reader = ModelReader(self.store, self.learner, model)
        for group in reader.calls(await self.learner.reading.of(messages)):
            fitted = {each.message.id: each for each in group}
            for read in await unless_interrupted(reader.read(group), self.busy):
                if read.kept:
                    await self._keep(reader, read, fitted[read.message.id])

    async def _keep(self, reader: ModelReader, read: MessageInContext, fitted: MessageInContext) -> None:
        message, person, tick = read.message, read.message.person, self.learner.tick
        agreed = [
            replace(each, voice="own", kept=True)
            if any(each.span.overlaps(s.span) for s in read.kept)
            else each
            for each in fitted.statements
        ]
        async with tick.writing(person):
            await tick.commit(person, await reader.changes(read), message)
            await self.store.readings.save(person, [replace(fitted, statements=agreed)])
            await tick.consolidate(person)
        await tick.revised(person, [message])
