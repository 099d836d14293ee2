"""Files that are not yet sent, kept in the data directory."""

import asyncio
import hashlib
import json
import os
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import TypeVar

from ...engine.model.attachments import ReadFile, Unsent
from ...engine.model.errors import BadInput
from .. import busy_files
from . import formats

T = TypeVar("T")

_READING_SECONDS = 120
_KEPT_SECONDS = 24 * 3_600
_MISSING = "A part of the upload is missing. Attach the file again."


class LocalUploads:
    def __init__(self, data_dir: Path) -> None:
        self._folder = data_dir / "unsent"
        self._processes = asyncio.Semaphore(2)

    async def write(self, person: str, id: str, offset: int, data: bytes) -> None:
        await _on_disk(lambda: self._write(self._path(person, id), offset, data))

    async def read(self, person: str, id: str, name: str) -> ReadFile:
        path = self._path(person, id)
        try:
            data = await _on_disk(path.read_bytes)
            if formats.needs_a_library(name, data):
                async with self._processes:
                    file = await _read_in_a_process(name, data)
            else:
                file = await asyncio.to_thread(formats.read, name, data)
        finally:
            await self.discard(person, id)
        await _on_disk(lambda: self._write(path.with_suffix(".json"), 0, json.dumps(asdict(file)).encode()))
        return file

    async def get(self, person: str, id: str) -> ReadFile | None:
        path = self._path(person, id).with_suffix(".json")
        return await _on_disk(lambda: ReadFile(**json.loads(path.read_bytes())) if path.exists() else None)

    async def discard(self, person: str, id: str) -> None:
        paths = [self._path(person, id).with_suffix(suffix) for suffix in ("", ".json")]
        await _on_disk(lambda: [busy_files.remove(path) for path in paths])

    async def holding(self, person: str, holds: Callable[[str], bool]) -> list[Unsent]:
        def look() -> list[Unsent]:
            found: list[Unsent] = []
            for path in self._all_read(person):
                with suppress(FileNotFoundError, ValueError):  # It was sent meanwhile, or is half written.
                    file = ReadFile(**json.loads(path.read_bytes()))
                    found += [Unsent(path.stem, file.name)] * any(map(holds, (file.name, *file.pages)))
            return found

        return await _on_disk(look)

    async def drop(self, person: str, files: Sequence[Unsent]) -> None:
        keys = {file.key for file in files}
        await _on_disk(lambda: [busy_files.remove(p) for p in self._all_read(person) if p.stem in keys])

    async def discard_abandoned(self) -> None:
        def sweep() -> None:
            for path in self._folder.glob("*"):
                with suppress(OSError):
                    if time.time() - path.stat().st_mtime > _KEPT_SECONDS:
                        path.unlink()

        await asyncio.to_thread(sweep)

    def _path(self, person: str, id: str) -> Path:
        return self._folder / f"{_hashed(person)}-{_hashed(id)}"

    def _all_read(self, person: str) -> list[Path]:
        return sorted(self._folder.glob(f"{_hashed(person)}-*.json"))

    def _write(self, path: Path, offset: int, data: bytes) -> None:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        with path.open("r+b") as file:
            if not 0 <= offset <= file.seek(0, os.SEEK_END):
                raise BadInput(_MISSING)
            file.seek(offset)
            file.write(data)


def _hashed(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


async def _on_disk(work: Callable[[], T]) -> T:
    try:
        return await asyncio.to_thread(work)
    except FileNotFoundError:
        raise BadInput(_MISSING) from None
    except OSError as error:
        raise BadInput(f"It could not be kept in the data directory: {error.strerror}.") from None


async def _read_in_a_process(name: str, data: bytes) -> ReadFile:
    """Parsing holds the interpreter's lock, so a thread would slow every conversation."""
    pipe, command = asyncio.subprocess.PIPE, (sys.executable, "-P", "-m", __name__.rpartition(".")[0])
    process = await asyncio.create_subprocess_exec(
        *command, stdin=pipe, stdout=pipe, stderr=asyncio.subprocess.DEVNULL
    )
    try:
        async with asyncio.timeout(_READING_SECONDS):
            output, _ = await process.communicate(json.dumps(name).encode() + b"\n" + data)
    except TimeoutError:
        raise BadInput(f"Reading it took more than {_READING_SECONDS} seconds. Split it.") from None
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
    if process.returncode:
        raise BadInput("Its reader stopped, perhaps for want of memory. Split it, or save it again.")
    answer = json.loads(output)
    if "problem" in answer:
        raise BadInput(answer["problem"])
    return ReadFile(**answer)
