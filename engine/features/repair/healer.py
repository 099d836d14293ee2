"""The healer: a second look at what was learnt and filed since it last ran."""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import timedelta
from itertools import islice

from ...language.reading.judgement import Comparison
from ...memory.learning import Learner
from ...model.errors import BadInput, NotFound
from ...model.journal import Message, Person
from ...model.memory import Change, LogEntry, Memory
from ...model.topics import OTHER
from ...ports.clock import Clock
from ...ports.healing import Progress, Suspicion
from ...ports.store import Store
from ...tick.dedupe import merge, says_the_same
from ...tick.step import Event
from ...tick.tick import Tick
from ..topics.map import Map
from . import tidying
from .contradictions import comparable, why_in_conflict
from .overlooked import insisted_on

ENOUGH_MESSAGES = 20
PATIENCE = timedelta(days=7)
"""After this long, one new message is enough."""
_MESSAGES, _MEMORIES, _STRAYS, _MERGES, _MOVES = 100, 200, 20, 5, 10
"""The most that one run reads or does."""
_A_REPEAT = Comparison(repeat=1)


@dataclass(frozen=True)
class Healer:
    store: Store
    clock: Clock
    tick: Tick
    learner: Learner
    map: Map
    _running: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def heal_due(self, _: Event) -> None:
        for id in await self.store.healing.due(ENOUGH_MESSAGES, self.clock.now() - PATIENCE):
            if person := await self.store.people.get(id):
                await self.heal(person)

    async def heal(self, person: Person) -> bool:
        """One run, due or not. Returns whether more is left to read."""
        store = self.store
        async with self._running:
            progress, totals = await store.healing.progress(person.id), await store.journal.totals(person.id)
            filed = await store.topics.progress(person.id)
            changed = await store.journal.changed(person.id, progress.revision, _MESSAGES)
            read = [message for message in changed if message.revision <= filed]
            rereading = (await store.jobs.backlog(person.id)).waiting.get("reread")
            if (changed and not read) or rereading or (await store.imports.backlog(person.id)).get("learn"):
                return False  # What has not been learnt from yet would look overlooked.
            said = [message for message in read if message.recallable and not message.file]
            memories = (await store.memories.citing(person.id, [m.id for m in said]))[-_MEMORIES:]
            queued = {each[:2] for each in await store.healing.unsettled(person.id, _MEMORIES)}
            for memory in memories:
                await self._compare(person.id, memory.id, queued)
            await self._recover(person.id, said)
            await self._tidy(person, said, memories)
            now, revision = self.clock.now(), read[-1].revision if read else progress.revision
            more = len(changed) == _MESSAGES
            reached = (
                replace(progress, revision=revision) if more else Progress(revision, totals.messages, now)
            )
            await store.healing.advance(person.id, reached, now)
            return more

    async def _compare(self, person: str, id: str, queued: Collection[tuple[str, str]]) -> None:
        """A duplicate is merged, and a conflict is left for the person.

        The tick has compared the memory with its neighbours, and linked those that it doubted. So the reader
        is asked only about links that are not yet `queued`, and about twins that have the same words.
        """
        async with self.tick.writing(person):
            memory = (await self.store.memories.get(person, [id])).get(id)
            if not (memory and memory.holds and memory.settled) or memory.rejected:
                return
            if not await self._merge(memory):
                await self._suspect(memory, queued)

    async def _merge(self, memory: Memory) -> bool:
        neighbours, terms = self.tick.neighbours, memory.claim.terms
        alike = [
            other
            for other in await neighbours.near(memory, self.clock.now())
            if other.holds and other.claim.terms == terms and says_the_same(other, memory, _A_REPEAT)
        ]
        ids = [memory.id, *(other.id for other in alike)]
        ruled = await self.store.healing.ruled_on(memory.person, ids) if alike else ()
        free = [other for other in alike if other.id not in ruled and memory.id not in ruled]
        for other, found in await neighbours.compare(memory, free):
            if says_the_same(other, memory, found):
                return await self.tick.commit(memory.person, _merged(other, memory))
        return False

    async def _suspect(self, new: Memory, queued: Collection[tuple[str, str]]) -> None:
        log = await self.store.memories.log(new.person, sources=new.sources)
        overruled = {entry.memory.id for entry in log if _overrules(entry)}
        flagged = {entry.memory.id for entry in log if (entry.action, entry.by) == ("linked", "model")}
        linked = {
            old.id: old
            for old in (entry.memory for entry in log)
            if new.id in old.revised_by and old.holds and comparable(old, new)
            if overruled.isdisjoint([old.id, new.id]) and (old.id, new.id) not in queued
        }
        for old, found in await self.tick.neighbours.compare(new, list(linked.values())):
            reason = why_in_conflict(found, flagged=old.id in flagged)
            if reason and await self.store.healing.suspect(new.person, Suspicion(old.id, new.id, reason)):
                self.tick.broadcast.publish(new.person)

    async def _recover(self, person: str, said: Sequence[Message]) -> None:
        for message in said:
            if meant := await insisted_on(self.store, message):
                [read] = await self.learner.reading.with_vectors([meant])
                drafts = [replace(each, by="healer") for each in self.learner.drafts(read.message, read.kept)]
                async with self.tick.writing(person):
                    await self.tick.commit(person, drafts, read.message)
                    await self.tick.consolidate(person)
                await self.tick.revised(person, [read.message])

    async def _tidy(self, person: Person, said: Sequence[Message], memories: Sequence[Memory]) -> None:
        store, id = self.store, person.id
        topics, rulings = await store.topics.all(id), await store.healing.rulings(id)
        held = {mark.filed_under for mark in await store.marks.of(id) if mark.filed_under}
        placed = {edit.id for each in rulings for edit in each.edits}
        fixed = held | {topic for each in rulings for topic in (each.about, each.other)}
        strays = await store.memories.get(id, await store.topics.memories(id, OTHER, _STRAYS, hot=True))
        loose = {m.id: m for m in (*memories, *strays.values()) if m.holds and m.id not in placed}
        filings = await store.topics.filings(id, ids=list(loose), sittings=sorted({m.sitting for m in said}))
        filed = {each.id: each.topic for each in filings if each.topic not in held}

        def decide() -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
            merges = list(islice(tidying.merges(topics, set(filed.values()), fixed), _MERGES))
            closed = held | {smaller for smaller, _ in merges}
            open_topics = [topic for topic in topics if topic.id not in closed]
            movable = [memory for memory in loose.values() if memory.id in filed]
            return merges, list(islice(tidying.moves(open_topics, movable, filed), _MOVES))

        merges, moves = await asyncio.to_thread(decide)
        for memory, topic in moves:
            with suppress(BadInput, NotFound):  # The person, or an erasure, got there first.
                await self.map.refile(
                    person, memory, topic, reason="Took in a memory that fits it best", by="healer"
                )
        for smaller, larger in merges:
            with suppress(BadInput, NotFound):
                await self.map.merge(
                    person, smaller, larger, reason="Took in a topic much like it", by="healer"
                )


def _merged(a: Memory, b: Memory) -> list[Change]:
    first, last = sorted([a, b], key=lambda memory: memory.order)
    return merge(
        first,
        last,
        "It says the same as another memory",
        "healer",
        state="live" if "live" in (a.state, b.state) else "cold",
        touched_at=max(a.touched_at, b.touched_at),
        revised_by=tuple(id for id in last.revised_by if id != first.id),
    )


def _overrules(entry: LogEntry) -> bool:
    return entry.undone or entry.action == "settled"
