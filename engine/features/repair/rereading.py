"""Reading stored messages again with the fitted reader, in place, so that memory stays in use throughout."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from ...language.english import is_english
from ...memory.in_context import in_context
from ...memory.learning import Learner
from ...memory.subject_learning import SubjectLearner
from ...model.journal import Message, new_id
from ...model.marks import Mark
from ...model.memory import Change, LogEntry, Memory
from ...model.profile import aspect_of
from ...model.reading import MessageInContext
from ...ports.clock import Clock
from ...ports.store import Store
from ...runtime.worker import GaveWay, JobHandler
from ...tick.dedupe import says_the_same
from ...tick.neighbours import closest
from ...tick.step import Event, Trigger
from ...tick.supersession import Compared
from ...tick.tick import Tick
from ..profile import Profile
from .rederiving import Rederiving, rejection

LEASE = timedelta(seconds=30)
_LOG_READ, _REWORDINGS = 2_000, 4


@dataclass(frozen=True)
class Rereader:
    store: Store
    clock: Clock
    tick: Tick
    learner: Learner
    subjects: SubjectLearner
    profile: Profile
    busy: asyncio.Event
    """Set while a reply is being written."""

    def handler(self) -> JobHandler:
        return JobHandler("reread", self._reread, ready=self._ready, batch=16, lease=LEASE)

    def _ready(self) -> bool:
        return not self.busy.is_set() and self.learner.reading.embedder.status.state not in (
            "loading",
            "downloading",
        )

    async def _reread(self, person: str, messages: Sequence[Message]) -> None:
        for message in (each for each in messages if each.recallable and each.role == "user"):
            if self.busy.is_set():
                raise GaveWay
            [said] = await self.learner.reading.of([message])
            async with self.tick.writing(person):
                said = await self.learner.decided(said)
                rederiving = await self._rederiving(said)
                await self.store.readings.save(person, [rederiving.agreed(said)])
                changes = await self._renew(message, rederiving)
                await self.tick.commit(person, await self.subjects.learn_from(said))
                await self._settle(person)
            await self._follow_up(message, rederiving, changes)
        await self._cool_facets(person, messages)

    async def _rederiving(self, said: MessageInContext) -> Rederiving:
        store, message, person = self.store, said.message, said.message.person
        own = await store.memories.citing(person, [message.id])
        drafts = self.learner.drafts(message, said.kept)
        if not own:
            return Rederiving(own, drafts, (), (), (), ())
        caused = await store.memories.log(person, sources=[message.id], limit=_LOG_READ)
        log = [*await self._answers(person, own), *caused]
        ids = list({memory.id for memory in (*own, *(entry.memory for entry in log))})
        ruled = await store.healing.ruled_on(person, ids, marks=False)
        marked = {mark.memory for mark in await store.marks.of(person) if mark.memory}
        unjudged = [m.id for m in own if not _keeps(said, m) and await self._has_no_verdict(said, m)]
        return Rederiving(own, drafts, log, ruled, marked, unjudged)

    async def _answers(self, person: str, own: Sequence[Memory]) -> list[LogEntry]:
        """Where the person chose one of these over a later memory, under whose message that is logged."""
        before = await self.store.memories.preceding(person, [memory.id for memory in own])
        later = {m.id: m.sources[0] for m in before if m.said_at >= own[0].said_at}
        if not later:
            return []
        log = await self.store.memories.log(person, sources=list(later.values()), limit=_LOG_READ)
        return [e for e in log if e.action == "settled" and e.memory.id in later and not e.undone]

    async def _has_no_verdict(self, said: MessageInContext, memory: Memory) -> bool:
        """Part of its clause is erased, it is not in English, or a rewording of it is worth keeping."""
        store, reading, person = self.store, self.learner.reading, memory.person
        span = memory.spans[0]
        judged = any(each.span.overlaps(span) for each in said.statements)
        if not (judged and is_english(said.message.text[span.start : span.end])):
            return True
        merged = [m for m in await store.memories.preceding(person, [memory.id]) if m.state == "merged"]
        merged = [m for m in merged if m.successor == memory.id and not memory.critical][-_REWORDINGS:]
        sources = await store.journal.get(person, [m.sources[0] for m in merged])
        read = await reading.judged([await in_context(store.journal, each) for each in sources.values()])
        return any(_keeps(each, rewording) for each in read for rewording in merged)

    async def _renew(self, message: Message, rederiving: Rederiving) -> list[Change]:
        person, changes = message.person, rederiving.additions()
        logged = {entry.memory.id: entry.memory for entry in rederiving.log}
        for memory in rederiving.own:
            before = await self.store.memories.preceding(person, [memory.id])
            earlier = {m.id: m for m in logged.values() if m.holds and memory.id in m.revised_by}
            earlier |= {m.id: m for m in before if (m.state, m.successor) == ("superseded", memory.id)}
            # One memory can be linked to several of this message's, and each change builds on the last.
            earlier |= {c.after.id: c.after for c in changes if c.after.id in earlier}
            compared = await self.tick.neighbours.compare(rederiving.as_read(memory), list(earlier.values()))
            changes += rederiving.renewed(memory, compared)
            await self._prepare_split(memory, rederiving.parts(memory)[1:], rederiving)
        return changes if await self.tick.commit(person, changes, message) else []

    async def _prepare_split(self, memory: Memory, parts: Sequence[Memory], rederiving: Rederiving) -> None:
        """Before the parts exist, so that no crash can leave one unmarked, or retired with no second look."""
        if not parts:
            return
        store, person = self.store, memory.person
        if memory.id in rederiving.marked or await self._follows_a_mark(memory, rederiving):
            for part in (each for each in parts if each.id not in rederiving.marked):
                await store.marks.add(person, Mark(new_id(), memory=part.id))
        if heir := (await store.memories.get(person, [memory.id])).get(memory.successor or ""):
            await store.jobs.add(person, heir.sources, "reread", self.clock.now())

    async def _follows_a_mark(self, memory: Memory, rederiving: Rederiving) -> bool:
        before = await self.store.memories.preceding(memory.person, [memory.id])
        return any(each.id in rederiving.marked for each in before)

    async def _settle(self, person: str) -> None:
        """As the tick does, but what the person has ruled on is not retired."""
        tick, memories = self.tick, self.store.memories
        while fresh := await memories.unsettled(person, 1):
            compared = await self._compared(fresh[0]) if fresh[0].holds and not fresh[0].rejected else []
            await tick.commit(person, tick.settling(fresh[0], compared))

    async def _compared(self, memory: Memory) -> list[Compared]:
        """A later memory that is yet to be read again will be compared with this one when it is."""
        store, person, neighbours = self.store, memory.person, self.tick.neighbours
        near = await neighbours.near(memory, self.clock.now())
        later = await store.journal.get(person, [m.sources[0] for m in near if m.order > memory.order])
        unread = {
            e.message.id for e in await store.readings.of(person, [*later.values()]) if not e.statements
        }
        near = closest(memory, [m for m in near if m.sources[0] not in unread])
        ruled = await store.healing.ruled_on(person, [m.id for m in near], marks=False)
        return [
            (other, found)
            for other, found in await neighbours.compare(memory, near)
            if other.id not in ruled or other.order > memory.order or says_the_same(other, memory, found)
        ]

    async def _follow_up(self, message: Message, rederiving: Rederiving, changes: Sequence[Change]) -> None:
        """The profile, the echoes of new memories, and any vectors that could not be made."""
        store, person = self.store, message.person
        if not (rederiving.own or changes):
            return
        renewed = {m.id for m in rederiving.own if m.id not in rederiving.ruled and rederiving.claims(m)}
        now = await store.memories.get(person, list(renewed))
        entries = [e for e in await store.profiles.entries(person) if e.memory in renewed & now.keys()]
        await store.profiles.drop(person, [e.memory for e in entries if e.aspect != aspect_of(now[e.memory])])
        ids = {message.id, *(each.after.sources[0] for each in changes)}
        said = [MessageInContext(each) for each in (await store.journal.get(person, list(ids))).values()]
        await self.profile.learn(Event(Trigger.REVISED, person, said))
        added = any((entry.action, entry.by) == ("remembered", "rebuild") for entry in rederiving.log)
        if added or any(each.before is None for each in changes):
            await self.tick.revised(person, [message])
        if changes and not self.learner.reading.embedder.status.ready:
            await store.jobs.add(person, [message.id], "reindex", self.clock.now())

    async def _cool_facets(self, person: str, messages: Sequence[Message]) -> None:
        """Those of the first release, which alone have no attribute."""
        facets = [
            facet
            for facet in await self.store.eraser.facets_citing(person, [message.id for message in messages])
            if facet.attribute == "other" and facet.holds and not facet.rejected
        ]
        ruled = await self.store.healing.ruled_on(person, [facet.id for facet in facets])
        reason = "It rested on a shared word alone"
        await self.tick.commit(person, [rejection(each, reason) for each in facets if each.id not in ruled])


def _keeps(said: MessageInContext, memory: Memory) -> bool:
    return any(each.span.overlaps(memory.spans[0]) for each in said.kept)
