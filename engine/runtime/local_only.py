"""Local-only memories and topics. Whatever builds a request for a hosted model asks for `egress`."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ..language import words
from ..model.errors import BadInput, NotFound
from ..model.journal import Message, Person, checked_name, new_id
from ..model.marks import Mark, Tell, family, names_in, tells
from ..model.memory import Memory
from ..ports.marks import Marks
from ..ports.memories import Memories
from ..ports.shares import Shares
from ..ports.store import Journal
from .egress import EgressFilter
from .known_secrets import KnownSecrets
from .worker import MESSAGE_JOBS

MAX_MARKS = 200
_REVISIONS_AT_ONCE = 1_000


@dataclass(frozen=True)
class Listing:
    mark: Mark
    memory: Memory | None
    names: Sequence[str]
    """Any message that has one of these is held too."""
    messages: int


@dataclass(frozen=True)
class _Reach:
    mark: Mark
    family: Sequence[Memory]
    tells: Sequence[Tell]


@dataclass(frozen=True)
class LocalOnly:
    marks: Marks
    journal: Journal
    memories: Memories
    shares: Shares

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

    async def release(self, person: Person, mark: str) -> None:
        await self.marks.remove(person.id, mark)

    async def marks_on(self, person: Person, memory: str) -> list[Mark]:
        """Those put on this memory, on a rewording of it, or on an earlier value."""
        reaches = await self._reaches(person.id)
        return [reach.mark for reach in reaches if any(each.id == memory for each in reach.family)]

    async def listed(self, person: Person) -> list[Listing]:
        reaches = await self._swept(person.id)
        sizes = await self.marks.sizes(person.id)
        marked = [(r.mark, next((m for m in r.family if m.id == r.mark.memory), None)) for r in reaches]
        return [Listing(mark, m, names_in(m) if m else [], sizes.get(mark.id, 0)) for mark, m in marked]

    async def egress(
        self, person: str, messages: Iterable[str] = (), *, imports: bool = True
    ) -> EgressFilter:
        """Which of these messages may go to a hosted model, and what must be masked in them."""
        cleared = await self._cleared(person, messages, imports=imports)
        return replace(cleared, secrets=await self.secrets.of(person))

    @cached_property
    def secrets(self) -> KnownSecrets:
        return KnownSecrets(self.journal)

    async def _cleared(self, person: str, messages: Iterable[str], *, imports: bool) -> EgressFilter:
        """With no marks this is one empty read."""
        if not (reaches := await self._swept(person)):
            return EgressFilter(imports=imports)
        asked = set(messages)
        kept = {memory.id for reach in reaches for memory in reach.family}
        # An echo can be found after its reply has been swept.
        echoes = await self.memories.echoes_in(person, list(asked))
        held = await self.marks.held(person, asked) | {e.span.message for e in echoes if e.memory in kept}
        held |= {source for reach in reaches for memory in reach.family for source in memory.sources}
        topics = {reach.mark.filed_under for reach in reaches if reach.mark.filed_under}
        return EgressFilter(
            asked - held, [tell for reach in reaches for tell in reach.tells], topics, imports
        )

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
        # A mark cannot reach into other people's conversations, so what it covers stops being shared.
        for share in await self.shares.by(person.id):
            if await self.covers(share.memory, share.text):
                await self.shares.withdraw(person.id, share.memory.id, MESSAGE_JOBS)

    async def _reaches(self, person: str) -> list[_Reach]:
        if not (marks := await self.marks.of(person)):
            return []
        pool = await self.memories.get(person, [mark.memory for mark in marks if mark.memory])
        pool |= {memory.id: memory for memory in await self.memories.preceding(person, list(pool))}
        return [
            _Reach(mark, family(mark.memory or "", pool.values()), tells(mark, pool.get(mark.memory or "")))
            for mark in marks
        ]

    async def _swept(self, person: str) -> list[_Reach]:
        """The marks, once each holds its share of the messages that have changed since it last looked."""
        if not (reaches := await self._reaches(person)):
            return []
        marks, latest = self.marks, (await self.journal.totals(person)).revision
        for after in range(min(reach.mark.swept for reach in reaches), latest, _REVISIONS_AT_ONCE):
            until = min(after + _REVISIONS_AT_ONCE, latest)
            changed = await marks.changed(person, after, until)
            ids = [message.id for message in changed]
            said = await asyncio.to_thread(_terms, changed)
            echoes = await self.memories.echoes_in(person, ids)
            for reach in (each for each in reaches if each.mark.swept < until):
                kept = {memory.id for memory in reach.family}
                found = {
                    *(source for memory in reach.family for source in memory.sources),
                    *(echo.span.message for echo in echoes if echo.memory in kept),
                    *(id for id, terms in said.items() if any(tell.shows_in(terms) for tell in reach.tells)),
                }
                await marks.hold(person, reach.mark.id, found, ids, until)
        return reaches


def _terms(messages: Sequence[Message]) -> dict[str, set[str]]:
    return {message.id: set(words.index_terms(f"{message.file} {message.text}")) for message in messages}
