"""The tick: it runs the steps that an event sets off, and commits their changes to memories."""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from itertools import groupby

from ..model.journal import Message
from ..model.mechanisms import Mechanism
from ..model.memory import Change, Memory, change
from ..model.reading import MessageInContext
from ..ports.broadcast import Broadcast
from ..ports.clock import Clock
from ..ports.store import Store
from .decay import decay
from .dedupe import dedupe
from .neighbours import Neighbours
from .step import Event, Step, Trigger
from .supersession import Compared, supersede

_BATCH = 200


@dataclass(frozen=True)
class Tick:
    store: Store
    neighbours: Neighbours
    clock: Clock
    broadcast: Broadcast
    without: frozenset[Mechanism] = frozenset()
    steps: list[Step] = field(default_factory=list[Step])
    _writers: dict[str, object] = field(default_factory=dict[str, object])
    """By person, the task that is `writing`."""

    @asynccontextmanager
    async def writing(self, person: str) -> AsyncGenerator[None]:
        """Held while one message's memories are written and settled, by one task of one server."""
        if self._writers.get(person) is asyncio.current_task():
            yield
            return
        async with self.store.turn(f"memories of {person}"):
            self._writers[person] = asyncio.current_task()
            try:
                yield
            finally:
                del self._writers[person]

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
        async with self.writing(person):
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
        [memory] = fresh
        comparable = memory.holds and not memory.rejected
        others = await self.neighbours.compared(memory, self.clock.now()) if comparable else []
        return self.settling(memory, others)

    def settling(self, memory: Memory, others: Sequence[Compared]) -> list[Change]:
        settled = change(None, memory, settled=True)
        if changes := dedupe(memory, others):
            memory = replace(changes[-1].after, cue=memory.cue)
            others = [each for each in others if each[0].id not in {c.after.id for c in changes}]
        if "supersession" not in self.without:
            changes += supersede(memory, others)
        return [*changes, settled]
