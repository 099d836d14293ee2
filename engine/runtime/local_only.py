"""Local-only memories and topics. Whatever builds a request for a hosted model asks for `egress`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ..language import words
from ..model.errors import BadInput, NotFound
from ..model.journal import Message, Person, checked_name, new_id
from ..model.marks import Mark, Reach, family, names_in
from ..model.memory import Memory
from ..model.trail import points_back
from ..ports.marks import Marks
from ..ports.memories import Memories
from ..ports.shares import Shares
from ..ports.store import Journal
from .egress import EgressFilter
from .holding import Holding
from .known_secrets import KnownSecrets
from .trail import Trails
from .worker import MESSAGE_JOBS

MAX_MARKS = 200
_RELATED = 8


@dataclass(frozen=True)
class Listing:
    mark: Mark
    memory: Memory | None
    names: Sequence[str]
    """Any message that has one of these is held too."""
    messages: int
    related: Sequence[Message]
    """The person's own that may be about it and are not held, the likeliest first."""


@dataclass(frozen=True)
class LocalOnly:
    marks: Marks
    journal: Journal
    memories: Memories
    shares: Shares
    holding: Holding
    trails: Trails

    async def keep_memory(self, person: Person, id: str) -> None:
        memory = (await self.memories.get(person.id, [id])).get(id)
        if memory is None:
            raise NotFound("That memory no longer exists.")
        if memory.kind == "facet":
            raise BadInput("A facet comes from many messages. Make its topic local-only instead.")
        if not await self.marks_on(person, id):
            await self._add(person, Mark(new_id(), memory=id))

    async def release_memory(self, person: Person, id: str) -> None:
        for mark in await self.marks_on(person, id):
            await self.release(person, mark.id)

    async def keep_topic(self, person: Person, topic: str) -> None:
        topic = checked_name(topic, "A topic")
        if not (terms := set(words.terms(topic))):
            raise BadInput("Name the topic by a word that would be in a message about it, such as “clinic”.")
        if all(set(words.terms(mark.topic)) != terms for mark in await self.marks.of(person.id)):
            await self._add(person, Mark(new_id(), topic=topic))

    async def keep_filed(self, person: Person, topic: str, name: str) -> None:
        """A topic of the map: all that is or will be filed under it, and any message that has its name."""
        if all(mark.filed_under != topic for mark in await self.marks.of(person.id)):
            await self._add(person, Mark(new_id(), topic=name, filed_under=topic))

    async def keep_message(self, person: Person, mark: str, message: str) -> None:
        """Have a mark hold one more message, with all that follows from it."""
        reach = next((each for each in await self._swept(person.id) if each.mark.id == mark), None)
        if reach is None:
            raise NotFound("That is no longer local-only.")
        if not await self.journal.get(person.id, [message]):
            raise NotFound("That message no longer exists.")
        await self.holding.hold(person.id, reach, [message])
        await self._unshare(person)

    async def release(self, person: Person, mark: str) -> None:
        await self.marks.remove(person.id, mark)

    async def marks_on(self, person: Person, memory: str) -> list[Mark]:
        """Those put on this memory, on a rewording of it, or on an earlier value."""
        reaches = await self._reaches(person.id)
        return [reach.mark for reach in reaches if any(each.id == memory for each in reach.family)]

    async def listed(self, person: Person) -> list[Listing]:
        reaches = await self._swept(person.id)
        sizes = await self.marks.sizes(person.id)
        listed: list[Listing] = []
        for reach in reaches:
            memory = next((each for each in reach.family if each.id == reach.mark.memory), None)
            names, related = names_in(memory) if memory else [], await self._related(person.id, reach)
            listed.append(Listing(reach.mark, memory, names, sizes.get(reach.mark.id, 0), related))
        return listed

    async def egress(
        self,
        person: str,
        messages: Iterable[str] = (),
        *,
        imports: bool = True,
        unrecorded: Sequence[Message] = (),
    ) -> EgressFilter:
        """Which of these messages may go to a hosted model, and what must be masked in them.

        Any that are not in the journal must be among the `unrecorded` turns, which follow its last.
        """
        cleared = await self._cleared(person, messages, unrecorded, imports=imports)
        return replace(cleared, secrets=await self.secrets.of(person))

    @cached_property
    def secrets(self) -> KnownSecrets:
        return KnownSecrets(self.journal)

    async def _cleared(
        self, person: str, messages: Iterable[str], unrecorded: Sequence[Message], *, imports: bool
    ) -> EgressFilter:
        """With no marks this is one empty read."""
        if not (reaches := await self._swept(person)):
            return EgressFilter(imports=imports)
        asked = set(messages)
        kept = {memory.id for reach in reaches for memory in reach.family}
        # An echo can be found after its reply has been swept.
        echoes = await self.memories.echoes_in(person, list(asked))
        held = await self.marks.held(person, asked) | {e.span.message for e in echoes if e.memory in kept}
        held |= {source for reach in reaches for memory in reach.family for source in memory.sources}
        if unrecorded:
            held |= await self.holding.among(person, reaches, unrecorded)
        topics = {reach.mark.filed_under for reach in reaches if reach.mark.filed_under}
        tells = [tell for reach in reaches for tell in reach.tells]
        hints = {hint for reach in reaches for hint in reach.hints}
        return EgressFilter(asked - held, tells, topics, imports, hints=hints)

    async def lets_go(self, message: Message, unrecorded: Sequence[Message] | None = None) -> bool:
        """For a message of the journal or, given the turns before it, for one that is not."""
        turns = () if unrecorded is None else [*unrecorded, message]
        egress = await self.egress(message.person, [message.id], unrecorded=turns)
        return egress.allows([message.id], message.text)

    async def covers(self, memory: Memory, wording: str) -> bool:
        return not (await self.egress(memory.person, memory.sources)).allows(memory.sources, wording)

    async def keep_up(self) -> None:
        """For the tick, so that a hosted request never finds a long stretch of the journal unswept."""
        for person in await self.marks.people():
            await self._catch_up(person)

    async def _catch_up(self, person: str) -> None:
        marks = self.marks
        for mark in (reach.mark for reach in await self._swept(person)):
            if mark.filed_under and (filed := await marks.newly_filed(person, mark)):
                await marks.hold(person, mark.id, filed, (), mark.swept)

    async def _add(self, person: Person, mark: Mark) -> None:
        if len(await self.marks.of(person.id)) >= MAX_MARKS:
            raise BadInput(f"At most {MAX_MARKS} things can be local-only. A topic can cover several.")
        await self.marks.add(person.id, mark)
        await self._catch_up(person.id)
        for reach in await self._reaches(person.id):
            if reach.mark.id == mark.id and reach.family:
                trail = await self.trails.follow(person.id, memories=reach.family)
                await self.holding.hold(person.id, reach, [each.message.id for each in trail.replies])
        await self._unshare(person)

    async def _unshare(self, person: Person) -> None:
        """A mark cannot reach into other people's conversations, so what it covers stops being shared."""
        for share in await self.shares.by(person.id):
            if await self.covers(share.memory, share.text):
                await self.shares.withdraw(person.id, share.memory.id, MESSAGE_JOBS)

    async def _related(self, person: str, reach: Reach) -> list[Message]:
        mentions = self.holding.mentions
        secret = await mentions.secret(reach)
        near = await mentions.nearest(person, secret)
        held = await self.marks.held(person, near)
        found = await self.journal.get(person, [id for id in near if id not in held])
        own = [each for each in found.values() if each.role == "user" and not each.file]
        said = await mentions.read(person, own, closely=False)
        likeness = {id: secret.likeness(each) for id, each in said.items()}
        for message in (each for each in own if likeness[each.id] <= 0 and points_back(each)):
            before = await self.marks.preceding(person, [message.id])
            theirs = [m.id for m in before if m.role == "user" and m.sitting == message.sitting]
            likeness[message.id] = len(await self.marks.held(person, theirs, reach.mark.id))
        return sorted((m for m in own if likeness[m.id] > 0), key=lambda m: -likeness[m.id])[:_RELATED]

    async def _reaches(self, person: str) -> list[Reach]:
        if not (marks := await self.marks.of(person)):
            return []
        pool = await self.memories.get(person, [mark.memory for mark in marks if mark.memory])
        pool |= {memory.id: memory for memory in await self.memories.preceding(person, list(pool))}
        return [Reach(mark, family(mark.memory or "", pool.values())) for mark in marks]

    async def _swept(self, person: str) -> list[Reach]:
        if reaches := await self._reaches(person):
            await self.holding.sweep(person, reaches)
        return reaches
