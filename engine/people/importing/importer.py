"""Running imports: receiving an export, reading it into the journal, and carrying on after a crash."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncGenerator, Sequence
from dataclasses import replace
from datetime import timedelta

from ...model.errors import BadInput, NotFound, PerdureError, StoreError
from ...model.imports import MAX_EXPORT_BYTES, Finding, Import, ImportReport, Note, State
from ...model.journal import Message, Person, new_id, storable
from ...ports.clock import Clock
from ...ports.imports import ExportFiles, Imports, OpenExport
from ...ports.store import People
from ...runtime.worker import MESSAGE_JOBS
from ..restoring import Restoring
from .backlog import ImportBacklog
from .drafting import draft
from .progress import Pace, Progress
from .undoing import Undoing
from .uploads import discard_ended

LEASE = timedelta(seconds=15)
UPLOAD_PATIENCE = timedelta(minutes=10)
_IDLE_SECONDS = 2.0
_LISTED = 20
_MAX_NAME_CHARS = 120

log = logging.getLogger(__name__)


class Importer:
    def __init__(
        self,
        imports: Imports,
        people: People,
        clock: Clock,
        files: ExportFiles,
        backlog: ImportBacklog,
        restoring: Restoring,
        undoing: Undoing,
    ) -> None:
        self._restoring, self._undoing = restoring, undoing
        self._imports, self._people, self._clock, self._files = imports, people, clock, files
        self.backlog = backlog
        self._pace = Pace()
        self._woken = asyncio.Event()

    async def begin(self, person: Person, source: str, name: str, *, model: str = "") -> Import:
        """An import of what is at `source`: the one that was interrupted, if there is one."""
        for earlier in await self.latest(person):
            if earlier.state == "reading" and earlier.source == source:
                if earlier.model == model:
                    return earlier
                await self._imports.end(earlier, "stopped")
        return await self._add(person, new_id(), source, name, "reading", model, LEASE)

    async def begin_upload(self, person: Person, name: str, size: int, *, model: str = "") -> Import:
        _check_size(size)
        id = new_id()
        source = await self._files.reserve(id, size)
        return await self._add(person, id, source, name, "uploading", model, UPLOAD_PATIENCE)

    async def upload(self, person: Person, id: str, offset: int, data: bytes) -> None:
        upload = await self._uploading(person, id)
        _check_size(offset + len(data))
        await self._files.write(id, offset, data)
        await self._imports.lease(upload, self._clock.now() + UPLOAD_PATIENCE)

    async def finish_upload(self, person: Person, id: str) -> None:
        await self._imports.take(await self._uploading(person, id), "", self._clock.now())
        self._woken.set()

    async def stop(self, person: Person, id: str) -> None:
        """What was added stays."""
        while (current := await self.get(person, id)).under_way:
            await self._imports.end(current, "stopped")
        await self._files.discard([id])

    async def undo(self, person: Person, id: str) -> None:
        """Stop it, and take out all that it added."""
        await self.stop(person, id)
        await self._undoing.undo(await self.get(person, id))

    async def get(self, person: Person, id: str) -> Import:
        if found := await self._imports.get(person.id, id):
            return found
        raise NotFound("There is no such import.")

    async def latest(self, person: Person) -> list[Import]:
        return await self._imports.latest(person.id, _LISTED)

    async def progress(self, person: Person) -> Progress | None:
        """The first stage that is unfinished, of all this person's imports together."""
        imports, now = await self.latest(person), self._clock.now()
        if reading := [each for each in imports if each.state == "reading"]:
            return self._pace.observe(person.id, "read", reading[-1].fraction, now)
        if unfinished := await self.backlog.first_stage(person):
            stage, left = unfinished
            total = 0
            for each in imports:  # The oldest are worked off first, so what is left belongs to the newest.
                total += each.report.messages if total < left else 0
            return self._pace.observe(person.id, stage, 1 - left / max(total, left), now)
        self._pace.forget(person.id)
        return None

    async def read(self, wanted: Import) -> None:
        """Read an import to its end, taking it over from whoever may have died holding it."""
        imports = self._imports
        held = await imports.take(wanted, new_id(), self._clock.now() + LEASE)
        if held is None:
            return
        try:
            async with self._holding(held):
                await self._read(held)
        except StoreError:
            raise  # No fault of the export: it comes round again.
        except PerdureError as error:
            await imports.end(held, "failed", storable(str(error)))
        except Exception as error:  # Its text could quote the export, so only its type is kept.
            log.warning("An import failed: %s", type(error).__name__)
            await imports.end(held, "failed", f"Internal error ({type(error).__name__}).")
        else:
            await imports.end(held, "finished")
        if held.id not in await imports.under_way():
            await self._files.discard([held.id])

    async def attend(self) -> None:
        """Read whatever nobody is reading, and give up on uploads that have gone quiet."""
        for each in await self._imports.unattended(self._clock.now()):
            if each.state == "reading":
                await self.read(each)
            else:
                await self._imports.end(each, "failed", "The upload was not finished. Send it again.")
        await discard_ended(self._imports, self._files)

    async def run(self) -> None:
        """Attend to imports until cancelled."""
        while True:
            self._woken.clear()
            try:
                await self.attend()
            except PerdureError as error:
                log.warning("Importing is waiting: %s", error)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_IDLE_SECONDS):
                    await self._woken.wait()

    async def _read(self, held: Import) -> None:
        person = await self._people.get(held.person)
        if person is None:
            return
        async with self._files.open(held.source, held.name, person.tz) as export:
            if archive := export.archive(person.id):
                restored = await self._restoring.restore(person, archive)
                await self._imports.commit(replace(held, report=restored), [], [])
                return
            if held.version != export.version:
                counted = ImportReport((), held.report.messages, held.report.conversations)
                held = replace(held, version=export.version, position=0, report=counted)
            await self._read_from(export, held, person)

    async def _read_from(self, export: OpenExport, held: Import, person: Person) -> None:
        seen = 0
        while findings := await export.next():
            seen += len(findings)
            if seen > held.position:
                fresh = findings[max(0, len(findings) - (seen - held.position)) :]
                saved = await self._commit(
                    replace(held, position=seen, fraction=export.fraction), fresh, person
                )
                if saved is None:
                    return
                held = saved
            await self.backlog.give_way()

    async def _commit(self, held: Import, findings: Sequence[Finding], person: Person) -> Import | None:
        talks: list[tuple[str, Sequence[Message]]] = []
        notes: list[Note] = []
        formats = dict.fromkeys(held.report.formats)
        for finding in findings:
            if isinstance(finding, Note):
                notes.append(replace(finding, place=storable(finding.place)))
                continue
            messages, changes = draft(finding, person, self._clock.now())
            talks.append((finding.key, messages))
            notes += changes
            formats[finding.format] = None
        report = replace(held.report, formats=tuple(formats)).noting(notes)
        jobs = (*MESSAGE_JOBS, "refine") if held.model else MESSAGE_JOBS
        saved = await self._imports.commit(replace(held, report=report), talks, jobs)
        self.backlog.worker.wake()
        return saved

    @contextlib.asynccontextmanager
    async def _holding(self, held: Import) -> AsyncGenerator[None]:
        """Keep the lease however long a step takes, and give it up at a shutdown."""

        async def renew() -> None:
            while True:
                await asyncio.sleep(LEASE.total_seconds() / 3)
                with contextlib.suppress(StoreError):
                    await self._imports.lease(held, self._clock.now() + LEASE)

        renewing = asyncio.create_task(renew())
        try:
            with self.backlog.reading():
                yield
        except asyncio.CancelledError:
            with contextlib.suppress(StoreError):
                await self._imports.lease(held, self._clock.now())
            raise
        finally:
            renewing.cancel()

    async def _add(
        self, person: Person, id: str, source: str, name: str, state: State, model: str, lease: timedelta
    ) -> Import:
        if model and model != await self.backlog.model():
            raise BadInput("The model for learning has changed. Look at it again before you allow it.")
        name = " ".join(storable(name).split())[:_MAX_NAME_CHARS] or "The file"
        new = Import(person.id, id, name, source, self._clock.now(), state, model)
        await self._imports.add(new, new.started_at + lease)
        return new

    async def _uploading(self, person: Person, id: str) -> Import:
        upload = await self.get(person, id)
        if upload.state != "uploading":
            raise BadInput("That upload has ended. Choose the file again.")
        return upload


def _check_size(size: int) -> None:
    if not 0 <= size <= MAX_EXPORT_BYTES:
        raise BadInput(
            f"An export can have at most {MAX_EXPORT_BYTES // 10**9} GB. Unpack it and import its JSON files."
        )
