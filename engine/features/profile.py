"""Keeping a person's profile, offering it to every context, and letting them correct it."""

from dataclasses import dataclass, replace

from ..context.offers import ContextRequest, Offer, Pick
from ..model.errors import NotFound
from ..model.journal import Person
from ..model.memory import Memory
from ..model.profile import ProfileEntry, aspect_of, portrait, surplus
from ..ports.broadcast import Broadcast
from ..ports.memories import Memories
from ..ports.profiles import Profiles
from ..tick.step import Event


@dataclass(frozen=True)
class Profile:
    """It holds no words of its own. It is drawn afresh from memories, so it changes whenever they do."""

    profiles: Profiles
    memories: Memories
    broadcast: Broadcast

    async def learn(self, event: Event) -> None:
        person, theirs = event.person, [m.id for m in event.messages if m.role == "user" and not m.speaker]
        memories = {memory.id: memory for memory in await self.memories.citing(person, theirs)}
        if not memories:
            return
        known = {entry.memory: entry for entry in await self.profiles.entries(person)}
        found = {
            m.id: ProfileEntry(m.id, aspect, m.said_at) for m in memories.values() if (aspect := aspect_of(m))
        }
        # What replaces or rewords a line takes over its place, and the wish to leave it out.
        for old in [*found.values(), *known.values()]:
            heir = memories[old.memory].successor if old.memory in memories else old.successor
            if heir and (old.left_out or heir not in found):
                found[heir] = replace(old, memory=heir)
        if new := [entry for entry in found.values() if entry.memory not in known]:
            await self.profiles.add(person, new)
            extra = surplus(await self.profiles.entries(person))
            await self.profiles.drop(person, [entry.memory for entry in extra])
            self.broadcast.publish(person)

    async def offer(self, request: ContextRequest) -> Offer:
        entries = portrait(await self.profiles.entries(request.person.id))
        picks = [Pick("profile", "Part of your profile", entry.memory, standing=True) for entry in entries]
        return Offer(picks=picks)

    async def lines(self, person: Person) -> list[tuple[ProfileEntry, Memory]]:
        """The profile, then what the person has left out of it."""
        entries = await self.profiles.entries(person.id)
        shown = [*portrait(entries), *(entry for entry in entries if entry.left_out and entry.usable)]
        memories = await self.memories.get(person.id, [entry.memory for entry in shown])
        return [(entry, memories[entry.memory]) for entry in shown if entry.memory in memories]

    async def leave_out(self, person: Person, memory: str, left_out: bool) -> None:
        """The memory stays, and is recalled when it matters."""
        if not await self.profiles.leave_out(person.id, memory, left_out):
            raise NotFound("That is no longer in your profile.")
        self.broadcast.publish(person.id)
