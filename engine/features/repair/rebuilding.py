"""Deriving memory again from the journal, in place, so that it stays whole and in use throughout."""

from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass, replace

from ...memory.learning import Learner
from ...memory.model_reading import ModelReader
from ...memory.subject_learning import SubjectLearner
from ...model.errors import ProviderError
from ...model.journal import Message, Person
from ...model.memory import Change, Memory
from ...model.reading import MessageInContext, Statement
from ...ports.clock import Clock
from ...ports.healing import Bookmark, Progress
from ...ports.store import Store
from ...runtime.background_model import BackgroundModel
from ...tick.step import Event, Step, Trigger
from ...tick.tick import Tick
from .healer import Healer
from .rederiving import Rereading

_BATCH = 32
_FAILURES_IN_A_ROW = 5
_LOG_READ = 2_000


@dataclass
class RebuildCounts:
    done: int
    """The messages read, in earlier runs too. The rest count this run alone."""
    added: int = 0
    dropped: int = 0
    revised: int = 0
    unanswered: int = 0
    """The messages for which the model gave no usable answer."""

    def count(self, changes: Sequence[Change]) -> None:
        for each in (each for each in changes if each.action):
            if each.before is None or each.before.state == "retracted":
                self.added += 1
            elif each.after.state == "retracted":
                self.dropped += 1
            else:
                self.revised += 1


@dataclass(frozen=True)
class Rebuilder:
    store: Store
    clock: Clock
    tick: Tick
    learner: Learner
    background_model: BackgroundModel
    healer: Healer

    async def rebuild(
        self, person: Person, *, with_model: bool = True, restart: bool = False
    ) -> AsyncGenerator[RebuildCounts]:
        """Carries on from where the last one stopped, yielding at the start and after each message.

        Raises `CapReached`, or `ProviderError` if the model keeps failing. A second reading is harmless.
        """
        healing, journal = self.store.healing, self.store.journal
        model = await self.background_model.model("rebuilding memory") if with_model else None
        reader = ModelReader(self.store, self.learner, model) if model else None
        mark = None if restart else await healing.bookmark(person.id)
        last = (await journal.get(person.id, [mark.message])).get(mark.message) if mark else None
        counts, failures = RebuildCounts(mark.done if mark and last else 0), 0
        yield counts
        while messages := await journal.after(person.id, last, _BATCH):
            for said in await self.learner.reading.of(messages):
                last, proposals = said.message, None
                if last.recallable and last.role == "user":
                    try:
                        proposals = await self._ask(reader, said) if reader else None
                        failures = failures if proposals is None else 0
                    except ProviderError:
                        counts.unanswered, failures = counts.unanswered + 1, failures + 1
                        if failures >= _FAILURES_IN_A_ROW:
                            raise
                    await self._reread(said, reader, proposals, counts)
                counts.done += 1
                if not failures and (proposals is not None or last is messages[-1]):
                    await healing.set_bookmark(person.id, Bookmark(last.id, counts.done))
                yield counts
        await self._finish(person)

    async def _ask(self, reader: ModelReader, said: MessageInContext) -> Sequence[Statement] | None:
        """None for a message that the model may not be shown, or that states nothing."""
        message = said.message
        barred = message.imported and not await self.background_model.may_read_imports(message.person)
        if barred or not reader.calls([said]):
            return None
        log = await self.store.memories.log(message.person, sources=[message.id])
        retired = {e.memory.id: e.memory for e in log if e.by == "model" and e.memory.state == "superseded"}
        read = await reader.read([replace(said, nearest=[m for m in retired.values() if not m.muted])])
        return read[0].kept if read else None

    async def _reread(
        self,
        said: MessageInContext,
        reader: ModelReader | None,
        proposals: Sequence[Statement] | None,
        counts: RebuildCounts,
    ) -> None:
        message, tick = said.message, self.tick
        drafts, added = self.learner.drafts(message, said.kept), counts.added
        async with tick.writing:
            await self.learner.readings.save(message.person, [said])
            reading = await self._reading(message, drafts, proposals)
            known = list(reading.own)
            await self._commit(message, reading.memories(), counts)
            subjects = SubjectLearner(self.store, self.learner.reading.reader, self.clock)
            await tick.commit(message.person, await subjects.learn_from(said))
            await tick.consolidate(message.person)
            for old in known:
                memory = (await self.store.memories.get(message.person, [old.id])).get(old.id)
                if memory and memory.holds:
                    near = await tick.neighbours.compared(memory, self.clock.now())
                    heritage = [m for m in reading.preceding if m.successor == memory.id]
                    near = [*await tick.neighbours.compare(memory, heritage), *near]
                    ruled = await self._ruled(message.person, [memory, *(each for each, _ in near)])
                    await self._commit(message, replace(reading, ruled=ruled).revisions(memory, near), counts)
            if reader and proposals:
                await self._commit(message, await reader.changes(replace(said, statements=proposals)), counts)
                await tick.consolidate(message.person)
        if counts.added > added:
            await tick.revised(message.person, [message])

    async def _reading(
        self, message: Message, drafts: Sequence[Change], proposals: Sequence[Statement] | None
    ) -> Rereading:
        memories, person = self.store.memories, message.person
        own = await memories.citing(person, [message.id])
        preceding = await memories.preceding(person, [memory.id for memory in own])
        caused = dict.fromkeys([message.id, *(m.sources[0] for m in preceding if m.state == "merged")])
        log = await memories.log(person, sources=list(caused), limit=_LOG_READ) if own else []
        return Rereading(
            own, preceding, log, await self._ruled(person, [*own, *preceding]), drafts, proposals
        )

    async def _ruled(self, person: str, memories: Sequence[Memory]) -> set[str]:
        return await self.store.healing.ruled_on(person, [memory.id for memory in memories])

    async def _commit(self, message: Message, changes: Sequence[Change], counts: RebuildCounts) -> None:
        if changes and await self.tick.commit(message.person, changes, message):
            counts.count(changes)

    async def _finish(self, person: Person) -> None:
        """Age what is new, and have the healer go over the whole history again."""
        await self.tick.take(Step(Trigger.CLOCK, self.tick.decay, repeats=True), Event(Trigger.CLOCK))
        await self.store.healing.advance(person.id, Progress(), self.clock.now())
        await self.healer.map.filer.file(person.id)
        while await self.healer.heal(person):
            await self.healer.map.filer.file(person.id)
        await self.store.healing.set_bookmark(person.id, None)
