"""Following a muted or reworded memory into the replies that rest on it."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..model.journal import Span
from ..model.marks import family
from ..model.memory import Cause, Change, Memory
from ..model.trail import Found
from ..ports.memories import Memories
from ..runtime.trail import Trails

_AT_A_TICK = 5


@dataclass(frozen=True)
class Following:
    memories: Memories
    trails: Trails

    async def after(self, changes: Sequence[Change]) -> None:
        for old, new in ((each.before, each.after) for each in changes):
            if old and new.muted and not old.muted:
                await self._muted(new)
            if old and new.edited and new.text != old.text:
                trail = await self.trails.follow(new.person, memories=[old])
                await self._keep(new, "edited", trail.replies)

    async def catch_up(self) -> None:
        """For what was restored, changed by an earlier release, or interrupted."""
        for memory in await self.memories.unfollowed("muted", _AT_A_TICK):
            await self._muted(memory)
        for memory in await self.memories.unfollowed("edited", _AT_A_TICK):
            log = await self.memories.log(memory.person, about=memory.id)
            when = max((entry.at for entry in log if entry.action == "edited"), default=memory.said_at)
            trail = await self.trails.follow(memory.person, memory.spans[:1])
            await self._keep(memory, "edited", [r for r in trail.replies if r.message.stored_at <= when])

    async def _muted(self, memory: Memory) -> None:
        earlier = await self.memories.preceding(memory.person, [memory.id])
        trail = await self.trails.follow(memory.person, memories=family(memory.id, [memory, *earlier]))
        await self._keep(memory, "muted", trail.replies)

    async def _keep(self, memory: Memory, cause: Cause, replies: Sequence[Found]) -> None:
        spans = (span for each in replies for span in each.spans or [Span(each.message.id, 0, 0)])
        await self.memories.add_leanings(memory, cause, list(spans))
