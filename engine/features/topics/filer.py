"""The tick's filing: whatever has changed in a history since it was last filed, a batch at a time."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce

from ...memory.reading import Reading
from ...model.embedding import Vector
from ...model.journal import Message, Span
from ...model.memory import TAKEN_BACK, Memory
from ...model.reading import MessageInContext
from ...model.topics import FIXED, HOT, LEDGER, OTHER, Batch, Gist, Topic
from ...ports.embedder import Embedder
from ...ports.store import Store
from ...tick.tick import Tick
from .facets import Crystallizer
from .gists import joined, read_gist
from .sorting import Sorter, overflow

_BATCH, _BATCHES_A_TICK = 200, 25


@dataclass(frozen=True)
class Filer:
    store: Store
    embedder: Embedder
    reading: Reading
    ticker: Tick
    _running: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def tick(self) -> None:
        for person in await self.store.topics.behind():
            await self.file(person)

    async def file(self, person: str, batches: int = _BATCHES_A_TICK) -> None:
        for _ in range(batches):
            async with self._running:
                if not await self._batch(person):
                    return

    async def cap(self, person: str, topics: Sequence[str]) -> None:
        for topic in topics:
            ids = await self.store.topics.memories(person, topic, 100 * HOT, hot=True)
            if len(ids) > HOT:
                hot = await self.store.memories.get(person, ids)
                await self.ticker.commit(person, overflow([hot[id] for id in ids if id in hot], topic))

    async def _batch(self, person: str) -> bool:
        store = self.store
        since = await store.topics.progress(person)
        changed = await store.journal.changed(person, since, _BATCH)
        if not changed or await self._is_being_read(person):
            return False
        said = sorted(
            (m for m in changed if m.role == "user" and m.recallable and not m.file),
            key=lambda m: (m.said_at, m.place),
        )
        ids = [message.id for message in said]
        memories = [m for m in await store.memories.citing(person, ids) if m.state not in TAKEN_BACK]
        stored = await store.topics.all(person) if said else []
        renewed, reread = await self._renewed(
            person, [t for t in stored if t.gist is None and t.id not in FIXED]
        )
        known = await store.topics.filings(
            person, ids=[memory.id for memory in memories], sittings=sorted({m.sitting for m in said})
        )
        sorter = Sorter([renewed.get(topic.id, topic) for topic in stored], known)
        fresh = {message.id: message for message in said if not sorter.has(message)}
        read = await self._read(person, list(fresh.values()))
        vectors = await store.index.vectors(person, self.embedder.name, list(fresh))
        speakers = await store.index.speakers(person)
        touched = await asyncio.to_thread(self._sort, sorter, read, memories, vectors, speakers)
        batch = Batch(
            since,
            changed[-1].revision,
            [topic for id, topic in sorter.topics.items() if id in sorter.changed or id in renewed],
            [replace(f, topic=OTHER) if f.topic in sorter.folded else f for f in sorter.filings.values()],
            sorter.folded,
            [topic.id for topic in stored if topic.gist is not None],
        )
        if await store.topics.write(person, batch, [*said, *reread]):
            await self.cap(person, sorted(touched | ({OTHER} if sorter.folded else set[str]())))
            if theirs := await store.people.get(person):
                grown = {filing.topic for filing in batch.filings if filing.sitting is not None}
                await Crystallizer(store, self.embedder, self.ticker).grow(theirs, grown, fresh)
        return True

    async def _read(self, person: str, messages: Sequence[Message]) -> list[MessageInContext]:
        """What an earlier release stored may have no reading yet."""
        stored = await self.store.readings.of(person, messages)
        unread = [each for each in stored if not each.statements]
        late = {each.message.id: each for each in await self.reading.judged(unread)} if unread else {}
        return [late.get(each.message.id, each) for each in stored]

    def _sort(
        self,
        sorter: Sorter,
        said: Sequence[MessageInContext],
        memories: Sequence[Memory],
        vectors: Mapping[Span, Vector],
        speakers: Sequence[str],
    ) -> set[str]:
        """Returns the topics of the memories."""
        for each in said:
            if found := read_gist(each, vectors, self.embedder.name, speakers):
                sorter.file_message(each, *found)
        return {sorter.file_memory(memory) for memory in memories}

    async def _is_being_read(self, person: str) -> bool:
        """Filing waits for vectors and memories, unless there is no embedder to wait for."""
        waiting = {*(await self.store.jobs.backlog(person)).waiting}
        # What is filed under a local-only topic is held back from then on, which cannot wait for an import.
        if not any(mark.filed_under for mark in await self.store.marks.of(person)):
            waiting.update(await self.store.imports.backlog(person))
        embedding = bool({"embed", "reindex"} & waiting) and self.embedder.status.state != "unavailable"
        return embedding or bool({"index", "adopt", "learn"} & waiting)

    async def _renewed(self, person: str, topics: Sequence[Topic]) -> tuple[dict[str, Topic], list[Message]]:
        """These topics with gists drawn from their ledgers, and the messages that were read for that."""
        if not topics:
            return {}, []
        model = self.embedder.name
        ledgers = await self.store.topics.ledgers(person, [topic.id for topic in topics], LEDGER)
        pairs = [(filing.topic, span.message) for filing in reversed(ledgers) for span in filing.spans[:3]]
        messages = await self.store.journal.get(person, [id for _, id in pairs])
        vectors = await self.store.index.vectors(person, model, list(messages))
        speakers = await self.store.index.speakers(person)
        said = {each.message.id: each for each in await self._read(person, list(messages.values()))}
        gists: dict[str, list[Gist]] = {topic.id: [] for topic in topics}
        for topic, id in pairs:
            if id in messages and (read := read_gist(said[id], vectors, model, speakers)):
                gists[topic].append(read[0])
        renewed = {t.id: replace(t, gist=reduce(joined, gists[t.id], Gist())) for t in topics}
        return renewed, list(messages.values())
