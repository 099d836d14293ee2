"""The contradictions that the healer has queued, and the person's answers to them."""

from dataclasses import dataclass, replace
from typing import Literal

from ...model.errors import NotFound
from ...model.journal import Person
from ...model.memory import Change, Memory
from ...ports.clock import Clock
from ...ports.healing import Healing
from ...ports.memories import Memories
from ...ports.store import Journal
from ...tick.supersession import retire
from ...tick.tick import Tick

SHOWN = 5
_ANSWERABLE = 200
Answer = Literal["both", "earlier", "later"]
ANSWERS: tuple[Answer, ...] = ("both", "earlier", "later")


@dataclass(frozen=True)
class Conflict:
    earlier: Memory
    later: Memory
    reason: str


@dataclass(frozen=True)
class Conflicts:
    healing: Healing
    journal: Journal
    memories: Memories
    clock: Clock
    tick: Tick

    async def queue(self, person: Person, limit: int = SHOWN) -> list[Conflict]:
        """Those about something critical first, then the latest."""
        pairs = await self.healing.unsettled(person.id, limit)
        found = await self.memories.get(person.id, [id for pair in pairs for id in pair[:2]])
        return [Conflict(found[a], found[b], reason) for a, b, reason in pairs if a in found and b in found]

    async def settle(self, person: Person, earlier: str, later: str, answer: Answer) -> None:
        """`answer` says which holds."""
        queue = await self.queue(person, _ANSWERABLE)
        conflict = next((c for c in queue if (c.earlier.id, c.later.id) == (earlier, later)), None)
        changes = self._settled(conflict.earlier, conflict.later, answer) if conflict else []
        if not (changes and await self.tick.commit(person.id, changes)):
            raise NotFound("That has been settled already, or one of the two has gone.")
        said = await self.journal.get(person.id, [id for c in changes for id in c.after.sources])
        await self.tick.revised(person.id, list(said.values()))

    def _settled(self, earlier: Memory, later: Memory, answer: Answer) -> list[Change]:
        source, now = later.sources[0], self.clock.now()
        unlinked = replace(earlier, revised_by=tuple(id for id in earlier.revised_by if id != later.id))
        if answer == "both":
            return [Change("settled", earlier, unlinked, "You said that both are true", source, "person")]
        loser, winner = (earlier, later) if answer == "later" else (later, earlier)
        # Choosing the earlier says it again, which makes it the later from now on.
        chosen = later if answer == "later" else replace(unlinked, last_said_at=max(now, later.order[0]))
        retired, heir = retire(loser, replace(chosen, state="live", touched_at=now))
        return [
            Change("settled", winner, heir.after, "You said that this one holds", source, "person"),
            Change("settled", loser, retired.after, "You said that another holds instead", source, "person"),
        ]
