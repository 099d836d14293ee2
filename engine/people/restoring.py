"""Bringing Perdure's own export in: whole, or else as the messages that a history still lacks."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from ..features.insights.patterns import signs
from ..features.summaries.folding import Folder
from ..memory.in_context import each_in_context
from ..memory.reading import Reading
from ..model.entity_facets import EntityFacet
from ..model.export import Character, Holder, Record
from ..model.imports import ImportReport, Note
from ..model.journal import Message, Person, checked_name
from ..model.observations import Observation
from ..model.plans import Plan
from ..model.reading import MessageInContext
from ..model.settings import Settings, checked_settings
from ..ports.clock import Clock
from ..ports.store import Store
from ..runtime.indexing import Indexer
from ..runtime.worker import JobHandler, Worker
from ..tick.step import Event, Trigger
from ..tick.tick import Tick
from .export_checks import checked

Source = Callable[[], Iterable[Record]]
"""Reads an export from its start each time that it is called. It may block."""

_BATCH = 500
_FORMAT = "Perdure"
_ONLY_MESSAGES = (
    "part of this history is here already, so its memories, plans and corrections stay as they are"
)


@dataclass(frozen=True)
class Restoring:
    store: Store
    clock: Clock
    indexer: Indexer
    reading: Reading
    tick: Tick
    worker: Worker

    def handler(self) -> JobHandler:
        return JobHandler("adopt", self._adopt, batch=64)

    async def restore(self, person: Person, source: Source) -> ImportReport:
        """All of it is checked before any is written. What is here wins, so nothing erased can return."""
        offered, overlaps, own = 0, False, list[Record]()
        async for batch in _batches(source):
            ids = [each.id for each in batch if isinstance(each, Message)]
            offered += len(ids)
            plans = [await self.store.plans.get(person.id, p.id) for p in batch if isinstance(p, Plan)]
            overlaps = overlaps or any(plans) or bool(await self.store.journal.get(person.id, ids))
            own += [
                each for each in batch if isinstance(each, Holder | Character | Observation | EntityFacet)
            ]
        if not (overlaps or (await self.store.journal.totals(person.id)).messages):
            await self._move_in(person, own)
        added = await self.store.archive.load(person.id, _batches(source), whole=not overlaps)
        self.worker.wake()
        report = ImportReport((_FORMAT,), added).noting(
            [Note("changed", "file", _ONLY_MESSAGES, int(overlaps))]
        )
        return report.noting(
            [Note("skipped", "message", "already here, or only quotes or replaced", offered - added)]
        )

    async def _move_in(self, person: Person, records: Sequence[Record]) -> None:
        """Settings are taken only by someone who has said nothing yet, and the entity's only by its owner."""
        store = self.store
        for record in records:
            if isinstance(record, Holder):
                name = checked_name(record.name, "A name") or person.name
                locale = record.locale or person.locale
                await store.people.save(
                    replace(person, name=name, zone=record.zone, locale=locale, welcomed=True)
                )
                await store.sensed.set_units(person.id, record.units)
                quiet = {"quiet_from": record.quiet_from, "quiet_until": record.quiet_until}
                reach = await store.reaches.get(person.id)
                await store.reaches.save(
                    replace(reach, check_ins=record.check_ins, brief_at=record.brief_at, **quiet)
                )
            elif person.is_owner and isinstance(record, Character):
                await self._become(record)
            elif person.is_owner and isinstance(record, Observation):
                await store.sensed.add_observation(record)
            elif person.is_owner and isinstance(record, EntityFacet):
                await store.sensed.save_facet(record)

    async def _become(self, character: Character) -> None:
        """Only what differs from the defaults is taken. No sense is turned on."""
        taken = checked_settings(Settings(character.name, character.persona, character.budget))
        await self.store.settings.save(Settings(), taken)
        if character.home and not await self.store.sensed.home():
            await self.store.sensed.move(character.home, [])

    async def _adopt(self, person: str, messages: Sequence[Message]) -> None:
        """Rebuild what an export leaves out, without learning anything a second time."""
        await self.indexer.index(person, [message for message in messages if not message.unprompted])
        theirs = [m for m in messages if m.role == "user" and m.recallable and not m.file]
        read = await self.reading.judged(await each_in_context(self.store.journal, theirs))
        await self.store.readings.save(person, read)
        for said in (each for each in read if not each.message.speaker):
            for sign in signs(said):
                await self.store.insights.note(said.message, sign, sign.day)
        await self.tick.consolidate(person)
        await Folder(self.store, self.clock, background_model=None).fold(
            Event(Trigger.IMPORTED, person, [MessageInContext(each) for each in messages])
        )
        await self.store.jobs.add(person, [message.id for message in messages], "reindex", self.clock.now())
        await self.store.jobs.add(
            person, await self._read_otherwise(person, read), "reread", self.clock.now()
        )

    async def _read_otherwise(self, person: str, read: Sequence[MessageInContext]) -> list[str]:
        """The messages with a memory that lacks its attribute, or a statement that lacks its memory."""
        ids = [said.message.id for said in read]
        memories = await self.store.memories.citing(person, ids)
        facets = await self.store.eraser.facets_citing(person, ids)
        spans = [memory.spans[0] for memory in memories]
        found = {source for m in (*memories, *facets) if m.attribute == "other" for source in m.sources}
        found |= {s.span.message for said in read for s in said.kept if not any(map(s.span.overlaps, spans))}
        return [id for id in ids if id in found]


async def _batches(source: Source) -> AsyncGenerator[Sequence[Record]]:
    records = checked(source())
    while batch := await asyncio.to_thread(lambda: list(islice(records, _BATCH))):
        yield batch
