"""Learning from messages: each is read once, and the tick's steps take it from there."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace

from ..model.journal import Message, Span
from ..model.mechanisms import Mechanism
from ..model.memory import Change, Memory, change
from ..model.reading import MessageInContext, Statement
from ..ports.memories import Memories
from ..ports.readings import Readings
from ..runtime.masking import keys_in
from ..tick.neighbours import closest
from ..tick.step import Event, Trigger
from ..tick.supersession import open_to_a_hint, outdates_on_a_hint
from ..tick.tick import Tick
from .drafting import draft
from .reading import Reading

_RUN = 16


@dataclass(frozen=True)
class Learner:
    reading: Reading
    readings: Readings
    memories: Memories
    tick: Tick
    without: frozenset[Mechanism] = frozenset()

    async def learn(self, person: str, messages: Sequence[Message], *, then: Trigger) -> None:
        """Each message is settled before the next, so the result does not depend on batching."""
        await self._take_in(person, await self._read(messages), then)

    async def learn_imported(
        self, person: str, messages: Sequence[Message], pause: Callable[[], Awaitable[None]]
    ) -> None:
        """In runs, with a `pause` between. The reader works a run ahead of the steps."""
        ahead = asyncio.create_task(self._read(messages[:_RUN]))
        try:
            for start in range(_RUN, len(messages) + _RUN, _RUN):
                read = await ahead
                await pause()
                ahead = asyncio.create_task(self._read(messages[start : start + _RUN]))
                await self._take_in(person, read, Trigger.IMPORTED)
        finally:
            ahead.cancel()
            await asyncio.gather(ahead, return_exceptions=True)

    async def _read(self, messages: Sequence[Message]) -> list[MessageInContext]:
        return await self.reading.of([each for each in messages if not each.file])

    async def _take_in(self, person: str, read: list[MessageInContext], then: Trigger) -> None:
        await self.readings.save(person, read)
        for place, said in enumerate(read):
            async with self.tick.writing(person):
                if said.message.recallable:
                    await self.tick.run(Event(Trigger.READ, person, [said]))
                if (decided := await self.decided(said)) != said:
                    read[place] = said = decided
                    await self.readings.save(person, [said])
                if said.message.recallable:
                    await self.tick.run(Event(Trigger.MESSAGE, person, [said]))
                await self.tick.consolidate(person)
        await self.tick.run(Event(then, person, read))

    async def decided(self, said: MessageInContext) -> MessageInContext:
        """A tentative statement is kept if it outdates a memory, or has done so before."""

        async def counts(statement: Statement) -> bool:
            new = draft(said.message, statement, self.reading.embedder.name)
            if await self.memories.get(new.person, [new.id]):
                return True
            near = closest(new, await self.tick.neighbours.near(new, self.tick.clock.now()))
            compared = await self.tick.neighbours.compare(new, [m for m in near if open_to_a_hint(m, new)])
            return any(outdates_on_a_hint(old, new, found) for old, found in compared)

        return replace(
            said,
            statements=[
                replace(each, voice="own", kept=True) if each.tentative and await counts(each) else each
                for each in said.statements
            ],
        )

    async def remember(self, event: Event) -> list[Change]:
        [said] = event.said
        known = await self.memories.citing(event.person, [said.message.id]) if said.kept else []
        changes: dict[str, Change] = {}
        for new in self.drafts(said.message, said.kept):
            memory = new.after
            same = next((old for old in known if old.spans[0].overlaps(memory.spans[0])), None)
            if same is None:
                changes.setdefault(memory.id, new)
            elif same.id == memory.id and not same.edited and same.vector_model != memory.vector_model != "":
                # It was learnt while the embedder was missing.
                changes[memory.id] = change(
                    None, same, vector=memory.vector, vector_model=memory.vector_model
                )
        return list(changes.values())

    def drafts(self, message: Message, kept: Sequence[Statement]) -> list[Change]:
        """The memories that these statements would make, whatever is known already."""
        secrets = [Span(message.id, *each) for each in keys_in(message.text)] if kept else []
        safe = [each for each in kept if each.critical or not any(map(each.span.overlaps, secrets))]
        space = self.reading.embedder.name
        made = ((self._without_mechanisms(draft(message, each, space)), each) for each in safe)
        return [Change("remembered", None, memory, each.reason, message.id, "rules") for memory, each in made]

    def _without_mechanisms(self, memory: Memory) -> Memory:
        return replace(
            memory,
            critical=memory.critical and "critical" not in self.without,
            unsure=memory.unsure and "critical" not in self.without,
            expires_at=None if "expiry" in self.without else memory.expires_at,
        )
