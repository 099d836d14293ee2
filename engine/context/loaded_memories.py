"""The memories that bear on one context, fetched once so that every lane can consult them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from ..model.journal import Message, Span
from ..model.memory import Cause, Leaning, Memory
from ..ports.memories import Memories
from ..ports.store import Journal
from .offers import Pick

_MAX_REVISERS = 3


@dataclass
class LoadedMemories:
    journal: Journal
    store: Memories
    person: str
    memories: dict[str, Memory] = field(default_factory=dict[str, Memory])
    messages: dict[str, Message] = field(default_factory=dict[str, Message])
    _marks: defaultdict[str, dict[tuple[str, Span], None]] = field(default_factory=lambda: defaultdict(dict))
    _leanings: defaultdict[str, list[Leaning]] = field(default_factory=lambda: defaultdict(list))
    _undone: set[str] = field(default_factory=set[str])
    _read: set[str] = field(default_factory=set[str])

    async def load(self, messages: Iterable[Message], memories: Iterable[Memory]) -> None:
        """These, their corrections, the messages that those came from, and what else those hold."""
        messages, wanted = list(messages), list(memories)
        self.messages |= {message.id: message for message in messages}
        self.memories |= {memory.id: memory for memory in wanted}
        await self._read_marks([*(m.id for m in messages), *(id for m in wanted for id in m.sources)])
        corrections = [each for memory in list(self.memories.values()) for each in self.corrections(memory)]
        corrections += [m for message in messages for _, m in self.leanings(message.id, "edited")]
        quoted = [
            m.sources[0] for m in (*wanted, *map(self.keeper, wanted), *corrections) if m.kind != "facet"
        ]
        self.messages |= await self.journal.get(self.person, [id for id in quoted if id not in self.messages])
        await self._read_marks(quoted)

    async def load_picks(self, picks: Sequence[Pick]) -> None:
        if picks:
            messages = await self.journal.get(self.person, [p.spans[0].message for p in picks if p.spans])
            memories = await self.store.get(self.person, [p.memory for p in picks if p.memory])
            await self.load(messages.values(), memories.values())

    def marks(self, message: str) -> Iterator[tuple[Span, Memory]]:
        """Each stretch of a message that states or echoes a memory."""
        for id, span in self._marks.get(message, ()):
            if id in self.memories and (keeper := self.keeper(self.memories[id])).state != "retracted":
                yield span, keeper

    def leanings(self, message: str, cause: Cause) -> list[tuple[Span, Memory]]:
        """Where a reply rests on a memory that is still muted, or still edited."""
        found = (each for each in self._leanings.get(message, ()) if each.memory in self.memories)
        kept = ((each, self.keeper(self.memories[each.memory])) for each in found if each.cause == cause)
        return [(each.span, memory) for each, memory in kept if each.applies(memory)]

    def undone(self, message: str) -> list[Span]:
        """The stretches that state or echo a memory which the person took back."""
        marks = self._marks.get(message, ())
        return [span for id, span in marks if id in self._undone]

    def keeper(self, memory: Memory) -> Memory:
        """The memory itself, or the one that it was merged into."""
        while memory.state == "merged" and memory.successor in self.memories:
            memory = self.memories[memory.successor]
        return memory

    def current(self, memory: Memory) -> Memory | None:
        """The end of a memory's chain of successors. None if that has been erased."""
        for _ in self.memories:
            if memory.state not in ("superseded", "merged"):
                return memory
            if memory.successor not in self.memories:
                break
            memory = self.memories[memory.successor]
        return None

    def corrections(self, memory: Memory) -> list[Memory]:
        """What must travel with a memory: what superseded it, and what may have revised that."""
        current = self.current(memory)
        if current is None:
            return []
        found, queue = {current.id: current}, list(current.revised_by)
        while queue and len(found) <= _MAX_REVISERS:
            reviser = self.memories.get(queue.pop())
            if reviser and (reviser := self.current(reviser)) and reviser.id not in found and reviser.holds:
                found[reviser.id] = reviser
                queue += reviser.revised_by
        return [each for each in found.values() if each.id != memory.id]

    def sources(self, memory: Memory) -> tuple[str, ...]:
        """The messages that stated it, in any wording."""
        merged = (m for m in self.memories.values() if m.state == "merged" and self.keeper(m).id == memory.id)
        return tuple(dict.fromkeys([*memory.sources, *(id for each in merged for id in each.sources)]))

    async def load_earlier(self, memories: Sequence[Memory]) -> list[Memory]:
        """What these replaced or absorbed."""
        earlier = await self.store.preceding(self.person, [memory.id for memory in memories])
        self.memories |= {memory.id: memory for memory in earlier}
        return earlier

    async def _read_marks(self, messages: Sequence[str]) -> None:
        unread = [id for id in dict.fromkeys(messages) if id not in self._read]
        self._read.update(unread)
        for memory in await self.store.citing(self.person, unread):
            self.memories[memory.id] = memory
            self._marks[memory.spans[0].message][memory.id, memory.spans[0]] = None
        echoes = await self.store.echoes_in(self.person, unread)
        for echo in echoes:
            self._marks[echo.span.message][echo.memory, echo.span] = None
        leanings = await self.store.leanings_in(self.person, unread)
        for leaning in leanings:
            self._leanings[leaning.span.message].append(leaning)
        await self._fetch([each.memory for each in (*echoes, *leanings)])
        for _ in range(2):
            await self._fetch(id for m in self.memories.values() for id in (m.successor, *m.revised_by) if id)
        marked = {id for message in unread for id, _ in self._marks.get(message, ())} & self.memories.keys()
        for id in marked - self._undone:
            # A rebuild retracts memories too, which says nothing against their words.
            if (keeper := self.keeper(self.memories[id])).state == "retracted":
                log = await self.store.log(self.person, about=keeper.id)
                self._undone |= {id for entry in log if entry.action == "undone"}

    async def _fetch(self, ids: Iterable[str]) -> None:
        missing = [id for id in ids if id not in self.memories]
        self.memories |= await self.store.get(self.person, missing)
