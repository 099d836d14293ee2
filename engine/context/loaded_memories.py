"""The memories that bear on one context, fetched once so that every lane can consult them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from ..model.journal import Message, Span
from ..model.memory import Cause, Echo, Leaning, Memory
from ..ports.memories import Memories
from ..ports.store import Journal
from .offers import Pick

_MAX_REVISERS = 3

Mark = tuple[Span, Memory]


@dataclass
class LoadedMemories:
    journal: Journal
    store: Memories
    person: str
    memories: dict[str, Memory] = field(default_factory=dict[str, Memory])
    messages: dict[str, Message] = field(default_factory=dict[str, Message])
    _stated: defaultdict[str, dict[Echo, None]] = field(default_factory=lambda: defaultdict(dict))
    _echoes: dict[str, Sequence[Echo]] = field(default_factory=dict[str, Sequence[Echo]])
    _troubled: dict[str, Memory] = field(default_factory=dict[str, Memory])
    """The keeper of each memory that is not simply true."""
    _troubles: dict[str, list[Mark]] = field(default_factory=dict[str, list[Mark]])
    _leanings: defaultdict[str, list[Leaning]] = field(default_factory=lambda: defaultdict(list))
    _undone: set[str] = field(default_factory=set[str])
    _read: set[str] = field(default_factory=set[str])

    async def load(
        self, messages: Iterable[Message], memories: Iterable[Memory], picks: Sequence[Pick] = ()
    ) -> None:
        """These, their corrections, the messages that those came from, and what else those hold."""
        picked = await self._messages([pick.spans[0].message for pick in picks if pick.spans])
        remembered = await self.store.get(self.person, [pick.memory for pick in picks if pick.memory])
        messages, wanted = [*picked, *messages], [*remembered.values(), *memories]
        self.messages |= {message.id: message for message in messages}
        self.memories |= {memory.id: memory for memory in wanted}
        await self._read_marks([*(m.id for m in messages), *(id for m in wanted for id in m.sources)])
        corrections = [each for memory in list(self.memories.values()) for each in self.corrections(memory)]
        corrections += [m for message in messages for _, m in self.leanings(message.id, "edited")]
        quoted = [
            m.sources[0] for m in (*wanted, *map(self.keeper, wanted), *corrections) if m.kind != "facet"
        ]
        await self._messages(quoted)
        await self._read_marks(quoted)
        self._find_troubles()

    def marks(self, message: str) -> Iterator[Mark]:
        """Each stretch of a message that states or echoes a memory."""
        for each in self._marked(message):
            if (memory := self.memories.get(each.memory)) and (
                keeper := self.keeper(memory)
            ).state != "retracted":
                yield each.span, keeper

    def troubles(self, message: str, within: Sequence[Span] | None = None) -> list[Mark]:
        """The few marks, anywhere or else `within` these stretches, whose memories are not simply true."""
        if (found := self._troubles.get(message)) is None:
            troubled = self._troubled
            found = [
                (each.span, troubled[each.memory])
                for each in self._marked(message)
                if each.memory in troubled
            ]
            self._troubles[message] = found
        if within is None or not found:
            return found
        if len(within) == 1:
            start, end = within[0].start, within[0].end
            return [mark for mark in found if mark[0].start < end and start < mark[0].end]
        return [mark for mark in found if any(map(mark[0].overlaps, within))]

    def is_plain(self, message: str) -> bool:
        """Whether all of a message can be quoted as it is, with no mark or correction."""
        return not (self.troubles(message) or self._leanings.get(message) or self.undone(message))

    def leanings(self, message: str, cause: Cause) -> list[tuple[Span, Memory]]:
        """Where a reply rests on a memory that is still muted, or still edited."""
        if message not in self._leanings:
            return []
        found = (each for each in self._leanings[message] if each.memory in self.memories)
        kept = ((each, self.keeper(self.memories[each.memory])) for each in found if each.cause == cause)
        return [(each.span, memory) for each, memory in kept if each.applies(memory)]

    def undone(self, message: str) -> list[Span]:
        """The stretches that state or echo a memory which the person took back."""
        return (
            [each.span for each in self._marked(message) if each.memory in self._undone]
            if self._undone
            else []
        )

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
        """What these replaced or absorbed. Call it before `load`."""
        earlier = await self.store.preceding(self.person, [memory.id for memory in memories])
        self.memories |= {memory.id: memory for memory in earlier}
        return earlier

    async def _read_marks(self, messages: Sequence[str]) -> None:
        unread = [id for id in dict.fromkeys(messages) if id not in self._read]
        self._read.update(unread)
        for memory in await self.store.citing(self.person, unread):
            self.memories[memory.id] = memory
            self._stated[memory.spans[0].message][Echo(memory.id, memory.spans[0])] = None
        echoes = await self.store.echoes_by_message(self.person, unread)
        self._echoes |= echoes
        leanings = await self.store.leanings_in(self.person, unread)
        for leaning in leanings:
            self._leanings[leaning.span.message].append(leaning)
        echoed = dict.fromkeys([echo.memory for each in echoes.values() for echo in each])
        await self._fetch([*echoed, *(each.memory for each in leanings)])
        for _ in range(2):
            await self._fetch(id for m in self.memories.values() for id in (m.successor, *m.revised_by) if id)
        stated = {each.memory for message in unread for each in self._stated.get(message, ())}
        for id in (stated.union(echoed) & self.memories.keys()) - self._undone:
            # A rebuild retracts memories too, which says nothing against their words.
            if (keeper := self.keeper(self.memories[id])).state == "retracted":
                log = await self.store.log(self.person, about=keeper.id)
                self._undone |= {id for entry in log if entry.action == "undone"}

    def _marked(self, message: str) -> list[Echo]:
        return [*self._stated.get(message, ()), *self._echoes.get(message, ())]

    def _find_troubles(self) -> None:
        keepers = {id: self.keeper(memory) for id, memory in self.memories.items()}
        self._troubled = {id: each for id, each in keepers.items() if _is_troubled(each)}
        self._troubles = {}

    async def _messages(self, ids: Sequence[str]) -> list[Message]:
        """None is read twice."""
        self.messages |= await self.journal.get(self.person, [id for id in ids if id not in self.messages])
        return [self.messages[id] for id in dict.fromkeys(ids) if id in self.messages]

    async def _fetch(self, ids: Iterable[str]) -> None:
        missing = [id for id in dict.fromkeys(ids) if id not in self.memories]
        self.memories |= await self.store.get(self.person, missing)


def _is_troubled(memory: Memory) -> bool:
    changed = memory.muted or memory.edited or memory.successor or memory.revised_by or memory.expires_at
    return memory.state != "retracted" and bool(changed or memory.state != "live")
