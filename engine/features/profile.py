"""Keeping a person's profile, offering it to every context, and letting them correct it."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from ..context.offers import ContextRequest, Offer, Pick
from ..model.embedding import Vector
from ..model.errors import NotFound, ProviderError
from ..model.journal import Person
from ..model.memory import Memory
from ..model.profile import PLAINLY, Aspect, ProfileEntry, aspect_of, portrait, ranked, surplus
from ..ports.broadcast import Broadcast
from ..ports.embedder import Embedder
from ..ports.memories import Memories
from ..ports.profiles import Profiles
from ..tick.step import Event


@dataclass(frozen=True)
class Profile:
    """It holds no words of its own. It is drawn afresh from memories, so it changes whenever they do."""

    profiles: Profiles
    memories: Memories
    embedder: Embedder
    broadcast: Broadcast
    _plain: dict[str, dict[Aspect, list[Vector]]] = field(
        default_factory=dict[str, dict[Aspect, list[Vector]]]
    )
    """The vectors of `PLAINLY`, by embedder."""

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
            extra = surplus((await self._ranked(person))[0])
            await self.profiles.drop(person, [entry.memory for entry in extra])
            self.broadcast.publish(person)

    async def offer(self, request: ContextRequest) -> Offer:
        entries = portrait((await self._ranked(request.person.id))[0])
        picks = [Pick("profile", "Part of your profile", entry.memory, standing=True) for entry in entries]
        return Offer(picks=picks)

    async def lines(self, person: Person) -> list[tuple[ProfileEntry, Memory]]:
        """The profile, then what the person has left out of it."""
        entries, memories = await self._ranked(person.id)
        shown = [*portrait(entries), *(entry for entry in entries if entry.left_out and entry.usable)]
        return [(entry, memories[entry.memory]) for entry in shown]

    async def leave_out(self, person: Person, memory: str, left_out: bool) -> None:
        """The memory stays, and is recalled when it matters."""
        if not await self.profiles.leave_out(person.id, memory, left_out):
            raise NotFound("That is no longer in your profile.")
        self.broadcast.publish(person.id)

    async def _ranked(self, person: str) -> tuple[list[ProfileEntry], dict[str, Memory]]:
        entries, space = await self.profiles.entries(person), self.embedder.name
        memories = await self.memories.get(person, [each.memory for each in entries]) if entries else {}
        contested = len({each.aspect for each in entries}) < len(entries)
        if contested and space not in self._plain and self.embedder.status.ready:
            with suppress(ProviderError):  # Then how often and how lately decide.
                vectors = iter(
                    await self.embedder.embed([text for each in PLAINLY.values() for text in each])
                )
                self._plain[space] = {
                    aspect: [vector for _ in texts if (vector := next(vectors)) is not None]
                    for aspect, texts in PLAINLY.items()
                }
        return ranked(entries, memories, self._plain.get(space, {}), space), memories
