"""Exports on this machine's disk, and uploads, which wait in the data directory until they are read."""

import asyncio
import os
import shutil
import threading
from collections.abc import AsyncGenerator, Callable, Collection, Generator, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager
from dataclasses import dataclass
from datetime import tzinfo
from functools import partial
from pathlib import Path
from typing import TypeVar

from ...engine.model.errors import BadInput
from ...engine.model.export import Record
from ...engine.model.imports import Finding, ImportReport, Note, Talk, fingerprint
from .. import busy_files
from .activity_page import entries, is_page
from .own import archive_records, is_own
from .records import records
from .shapes import findings, refusal
from .threads import STRETCH
from .unpacking import READ_ERRORS, Contents, Document, read_failure

T = TypeVar("T")

FOLDER = "uploads"
_BATCH_CHARS = 1_000_000


@dataclass(frozen=True)
class LocalExportFiles:
    data_dir: Path

    @asynccontextmanager
    async def open(self, source: str, name: str, zone: tzinfo) -> AsyncGenerator["_OpenExport"]:
        export = _OpenExport(name, zone, self._folder)
        try:
            await export.survey(self._folder / source)  # An upload's source is relative, and any other whole.
            yield export
        finally:
            await export.close()

    async def reserve(self, id: str, size: int) -> str:
        if size >= (free := shutil.disk_usage(self.data_dir).free):
            raise BadInput(f"The file has {size / 1e6:,.0f} MB, and the disk has {free / 1e6:,.0f} MB free.")
        return id

    async def write(self, id: str, offset: int, data: bytes) -> None:
        def write() -> None:
            self._folder.mkdir(mode=0o700, exist_ok=True)
            (self._folder / id).touch(mode=0o600)
            with (self._folder / id).open("r+b") as file:
                if not 0 <= offset <= file.seek(0, os.SEEK_END):
                    raise BadInput("A part of the upload is missing. Choose the file again.")
                file.seek(offset)
                file.write(data)

        with _explained():
            await asyncio.to_thread(write)

    async def uploads(self) -> set[str]:
        with _explained():
            return {path.name for path in self._folder.glob("*") if path.is_file()}

    async def discard(self, ids: Collection[str]) -> None:
        with _explained():
            for id in ids:
                await asyncio.to_thread(busy_files.remove_unless_open, self._folder / id)

    @property
    def _folder(self) -> Path:
        return self.data_dir / FOLDER


class _OpenExport:
    """Everything happens on one thread, so closing waits its turn behind a read that was cancelled."""

    def __init__(self, name: str, zone: tzinfo, scratch: Path) -> None:
        self.version, self.fraction = "", 0.0
        self._name, self._zone = name, zone
        self._thread, self._stack, self._stopping = ThreadPoolExecutor(1), ExitStack(), threading.Event()
        self._contents = Contents(self._stack, scratch, self._stopping)
        self._findings = self._all_findings()

    async def survey(self, path: Path) -> None:
        await self._on_thread(lambda: self._contents.add(path, self._name))
        stamps = (f"{each.name} {each.size} {each.stamp}" for each in self._contents.documents)
        self.version = fingerprint(len(self._contents.notes), *stamps)

    async def next(self) -> Sequence[Finding]:
        return await self._on_thread(self._batch)

    def archive(self, person: str) -> Callable[[], Iterable[Record]] | None:
        own = [each for each in self._contents.documents if is_own(each)]
        return partial(archive_records, own[0], person) if own and own == self._contents.documents else None

    async def close(self) -> None:
        self._stopping.set()
        self._stack.callback(self._findings.close)
        await self._on_thread(self._stack.close)
        self._thread.shutdown(wait=False)

    async def _on_thread(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    def _batch(self) -> list[Finding]:
        batch: list[Finding] = []
        messages = chars = 0
        for finding in self._findings:
            batch.append(finding)
            if isinstance(finding, Talk):
                messages += len(finding.said)
                chars += sum(len(said.text) for said in finding.said)
            if messages >= STRETCH or chars >= _BATCH_CHARS or len(batch) >= 4 * STRETCH:
                break
        return batch

    def _all_findings(self) -> Generator[Finding]:
        documents, known = self._contents.documents, False
        trouble = ImportReport().noting(self._contents.notes)
        yield from trouble.notes
        done, total = 0, sum(each.size for each in documents)
        for document in documents:
            with closing(self._read(document, done, total)) as found:
                for finding in found:
                    known = known or isinstance(finding, Talk)
                    if not known and isinstance(finding, Note):
                        trouble = trouble.noting([finding])
                    yield finding
            done += document.size
        if not known:
            raise refusal(self._name, documents, trouble)

    def _read(self, document: Document, done: int, total: int) -> Generator[Finding]:
        if is_own(document):
            yield Note("failed", "file", "Perdure's own export; import it by itself", place=document.name)
            return
        records_of = entries if is_page(document.head) else records
        try:
            with document.open() as stream, closing(records_of(stream, document.head)) as read:
                for finding in findings(read, document.name, self._zone):
                    self.fraction = min(1, (done + stream.tell()) / total)
                    yield finding
        except READ_ERRORS as error:
            yield Note("failed", "file", read_failure(error), place=document.name)


@contextmanager
def _explained() -> Generator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"The upload could not be kept in the data directory: {error.strerror}.") from None
