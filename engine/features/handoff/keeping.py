"""Keeping a sitting's hand-off up to date turn by turn, since nobody says which turn is the last."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...model.journal import SITTING_GAP, Message
from ...ports.handoffs import Handoffs
from ...ports.jobs import Jobs
from ...ports.memories import Memories
from ...ports.readings import Readings
from ...runtime.background_model import BackgroundModel
from ...tick.step import Event
from .extraction import extract

FIRST, LAST = 12, 60
"""How many messages are read at each end of a long sitting."""
_FEWEST = 3


@dataclass(frozen=True)
class HandoffKeeper:
    handoffs: Handoffs
    readings: Readings
    memories: Memories
    jobs: Jobs
    background_model: BackgroundModel

    async def keep(self, event: Event) -> None:
        ours = {m.sitting: m for m in event.messages if not (m.speaker or m.imported or m.unprompted)}
        for message in ours.values():
            sitting = await self.handoffs.sitting(message, FIRST, LAST)
            if len(sitting) >= _FEWEST:
                await self._keep(event.person, sitting)

    async def _keep(self, person: str, sitting: Sequence[Message]) -> None:
        read = await self.readings.of(person, sitting)
        memories = await self.memories.citing(person, [message.id for message in sitting])
        new = await asyncio.to_thread(extract, read, memories)
        old = await self.handoffs.during(person, [sitting[0].said_at, sitting[-1].said_at])
        if [replace(each, spans=tuple(each.quoted), prose="") for each in old] == ([new] if new else []):
            return
        await self.handoffs.replace(person, old, new, [m for m in sitting if new and m.id in new.sources])
        if new and await self.background_model.has_model():
            await self.jobs.add(person, [new.last], "handoff", new.ended_at + SITTING_GAP)
