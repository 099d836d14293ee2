"""Deriving memory again from the journal, in place, so that it stays whole and in use throughout."""

from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from ...memory.grounding import grounded, statements
from ...memory.learning import Learner, each_in_context
from ...memory.model_extractor import ModelExtractor
from ...memory.nearest import with_nearest
from ...memory.rules import earnest_sentences
from ...memory.subject_learning import learn_subjects
from ...memory.vetting import decide
from ...model.errors import ProviderError
from ...model.journal import ERASED, Message, Person
from ...model.memory import Change, Memory
from ...ports.clock import Clock
from ...ports.extractor import MessageInContext, Proposal
from ...ports.healing import Bookmark, Progress
from ...ports.store import Store
from ...runtime.background_model import BackgroundModel, MeteredModel
from .healer import Healer
from .rederiving import Rereading

_BATCH = 32
_FAILURES_IN_A_ROW = 5
_BEGINNING = datetime(1, 1, 2, tzinfo=UTC)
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
        mark = None if restart else await healing.bookmark(person.id)
        last = (await journal.get(person.id, [mark.message])).get(mark.message) if mark else None
        tally, failures = RebuildCounts(mark.done if mark and last else 0), 0
        yield tally
        while messages := await journal.after(person.id, last or _BEGINNING, _BATCH):
            lessons = await each_in_context(
                self.store, [m for m in messages if m.recallable and m.role == "user"]
            )
            ruled = await self.learner.extractor.propose_each(lessons)
            read = {each.message.id: (each, found) for each, found in zip(lessons, ruled, strict=True)}
            for last in messages:
                proposals = None
                if last.id in read:
                    lesson, by_rules = read[last.id]
                    try:
                        proposals = await self._ask(model, lesson) if model else None
                        failures = failures if proposals is None else 0
                    except ProviderError:
                        tally.unanswered, failures = tally.unanswered + 1, failures + 1
                        if failures >= _FAILURES_IN_A_ROW:
                            raise
                    await self._reread(lesson, by_rules, proposals, tally)
                tally.done += 1
                if not failures and (proposals is not None or last is messages[-1]):
                    await healing.set_bookmark(person.id, Bookmark(last.id, tally.done))
                yield tally
        await self._finish(person)

    async def _ask(self, model: MeteredModel, lesson: MessageInContext) -> Sequence[Proposal] | None:
        """None for a message that the model may not be shown, or that states nothing."""
        message = lesson.message
        barred = message.imported and not await self.background_model.may_read_imports(message.person)
        if barred or ERASED in message.text or not statements(lesson):
            return None
        lesson = await with_nearest(self.store, lesson, self.learner.embedder.name)
        if message.id in lesson.withheld or not await model.may_see([message]):
            return None
        log = await self.store.memories.log(message.person, sources=[message.id])
        retired = {e.memory.id: e.memory for e in log if e.by == "model" and e.memory.state == "superseded"}
        lesson = replace(lesson, nearest=[*(m for m in retired.values() if not m.muted), *lesson.nearest])
        return await self.learner.with_vectors(
            message, grounded(lesson, await ModelExtractor(model).propose(lesson))
        )

    async def _reread(
        self,
        lesson: MessageInContext,
        by_rules: Sequence[Proposal],
        proposals: Sequence[Proposal] | None,
        tally: RebuildCounts,
    ) -> None:
        message, upkeep = lesson.message, self.learner.upkeep
        drafts, added = self.learner.drafts(message, by_rules), tally.added
        async with self.learner.running:
            reading = await self._reading(message, drafts, proposals)
            known = list(reading.own)
            await self._apply(message, reading.memories(), tally)
            await learn_subjects(self.store, message, earnest_sentences(lesson), self.clock.now())
            await upkeep.consolidate(message.person)
            for old in known:
                memory = (await self.store.memories.get(message.person, [old.id])).get(old.id)
                if memory and memory.holds:
                    near = await upkeep.neighbours(memory)
                    ruled = await self._ruled(message.person, [memory, *near])
                    await self._apply(message, replace(reading, ruled=ruled).revisions(memory, near), tally)
            if proposals:
                await self._apply(message, await self._from_model(message, proposals), tally)
                await upkeep.consolidate(message.person)
        if tally.added > added:
            await self.learner.find_later_echoes(message)
            await self.healer.profile.learn(message.person, [message])

    async def _reading(
        self, message: Message, drafts: Sequence[Change], proposals: Sequence[Proposal] | None
    ) -> Rereading:
        memories, person = self.store.memories, message.person
        own = await memories.citing(person, [message.id])
        preceding = await memories.preceding(person, [memory.id for memory in own])
        caused = dict.fromkeys([message.id, *(m.sources[0] for m in preceding if m.state == "merged")])
        log = await memories.log(person, sources=list(caused), limit=_LOG_READ) if own else []
        return Rereading(
            own, preceding, log, await self._ruled(person, [*own, *preceding]), drafts, proposals
        )

    async def _from_model(self, message: Message, proposals: Sequence[Proposal]) -> list[Change]:
        memories, person = self.store.memories, message.person
        own = await memories.citing(person, [message.id])
        targets = await memories.get(person, [each.target for each in proposals if each.target])
        ruled = await self._ruled(person, [*own, *targets.values()])
        known = [m for m in (*own, *targets.values()) if m.state != "retracted" or m.id in ruled]
        return decide(message, proposals, known, self.learner.embedder.name, ruled)

    async def _ruled(self, person: str, memories: Sequence[Memory]) -> set[str]:
        return await self.store.healing.ruled_on(person, [memory.id for memory in memories])

    async def _apply(self, message: Message, changes: Sequence[Change], tally: RebuildCounts) -> None:
        if changes and await self.store.memories.apply(message.person, changes, self.clock.now(), message):
            tally.count(changes)
            self.learner.upkeep.broadcast.publish(message.person)

    async def _finish(self, person: Person) -> None:
        """Age what is new, and have the healer go over the whole history again."""
        await self.learner.upkeep.age()
        await self.store.healing.advance(person.id, Progress(), self.clock.now())
        await self.healer.map.filer.file(person.id)
        while await self.healer.heal(person):
            await self.healer.map.filer.file(person.id)
        await self.store.healing.set_bookmark(person.id, None)
