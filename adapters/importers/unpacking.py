"""Finding JSON and HTML in a file, a folder or zips within zips, and refusing what is past a limit."""

import os
import re
import tempfile
import threading
import zipfile
import zlib
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any

from ...engine.model.errors import BadInput
from ...engine.model.imports import MAX_EXPORT_BYTES, Note
from .activity_page import is_page
from .records import may_be_json

MAX_DEPTH = 3
MAX_RATIO = 500
MAX_FILES = 200_000
MAX_ZIPS = 200

READ_ERRORS = (OSError, EOFError, zipfile.BadZipFile, zlib.error, NotImplementedError, UnicodeDecodeError)

_HEAD_BYTES = 4_096
_SMALL_BYTES = 20 * 10**6
"""Below this no ratio of compression can do harm."""
_MAX_LISTING_BYTES = 32 * 10**6
_ATTACHED = re.compile(r"(?:^|/)file[-_][0-9A-Za-z]{20,}|\.(?:docx|xlsx|pptx|od[tsp]|epub|jar|whl|apk)$")
"""What was attached to a chat can itself look like an export, or be a zip."""
_OTHER_PACKING = (b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!", b"\xfd7zXZ", b"BZh9")
_UNPACK_IT = "Unpack it yourself and import the JSON files."


@dataclass(frozen=True)
class Document:
    name: str
    size: int
    stamp: int
    """Changes when its content does."""
    head: bytes
    open: Callable[[], IO[bytes]]


class Contents:
    """What an export holds. Its documents can be opened until `stack` closes."""

    def __init__(self, stack: ExitStack, scratch: Path, stopping: threading.Event) -> None:
        self.documents: list[Document] = []
        self.notes: list[Note] = []
        self._stack, self._scratch, self._stopping = stack, scratch, stopping
        self._files = self._zips = self._packed = self._unpacked = 0

    def add(self, path: Path, name: str) -> None:
        if not path.is_dir():
            return self._file(path, name, alone=True)
        for folder, folders, files in os.walk(path, onerror=lambda e: self._failed(str(e.filename), e)):
            folders.sort()
            for file in (Path(folder, file) for file in sorted(files)):
                if file.is_file():
                    self._file(file, file.relative_to(path).as_posix())
        return None

    def _file(self, path: Path, name: str, *, alone: bool = False) -> None:
        try:
            status = path.stat()
            self._packed += status.st_size
            self._consider(name, status.st_size, status.st_mtime_ns, partial(path.open, "rb"), 0, alone=alone)
        except READ_ERRORS as error:
            self._failed(name, error)

    def _consider(
        self,
        name: str,
        size: int,
        stamp: int,
        open: Callable[[], IO[bytes]],
        depth: int,
        *,
        alone: bool = False,
    ) -> None:
        self._files += 1
        self._check(self._files <= MAX_FILES, f"It holds over {MAX_FILES:,} files.")
        with open() as stream:
            head = stream.read(_HEAD_BYTES)
        attached = not alone and _ATTACHED.search(name)
        if not attached and head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            self._count(size)
            self._zip(open, depth + 1, prefix="" if alone else f"{name}/")
        elif not attached and (may_be_json(head) or is_page(head)):
            self._count(size)
            self.documents.append(Document(name, size, stamp, head, open))
        elif alone and head.startswith(_OTHER_PACKING):
            raise BadInput(f"{name} is packed in a way other than zip. {_UNPACK_IT}")
        else:
            self.notes.append(Note("skipped", "file", "holds no conversations"))

    def _zip(self, open: Callable[[], IO[bytes]], depth: int, prefix: str) -> None:
        self._zips += 1
        self._check(depth <= MAX_DEPTH, f"It has zips more than {MAX_DEPTH} deep.")
        self._check(self._zips <= MAX_ZIPS, f"It holds over {MAX_ZIPS} zips.")
        file = self._stack.enter_context(open()) if depth == 1 else self._copy(open)
        wary: Any = _Wary(file)
        archive = self._stack.enter_context(zipfile.ZipFile(wary))
        members = sorted((m for m in archive.infolist() if not m.is_dir()), key=lambda m: m.filename)
        for member in members:
            self._check_ratio(member.file_size, member.compress_size)
        for member in members:
            inner = prefix + member.filename
            if member.flag_bits & 1:
                self.notes.append(
                    Note("failed", "file", "locked with a password; unpack it yourself", 1, inner)
                )
            elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                # The other methods are not inflated a piece at a time, so their memory has no bound.
                self.notes.append(Note("failed", "file", "unusual compression; unpack it yourself", 1, inner))
            else:
                try:
                    self._consider(inner, member.file_size, member.CRC, partial(archive.open, member), depth)
                except (*READ_ERRORS, ValueError) as error:
                    self._failed(inner, error)

    def _copy(self, open: Callable[[], IO[bytes]]) -> IO[bytes]:
        """A zip is read out of order, which one inside another cannot be. The copy has no name to leave."""
        self._scratch.mkdir(mode=0o700, exist_ok=True)
        copy = self._stack.enter_context(tempfile.TemporaryFile(dir=self._scratch))  # noqa: SIM115
        with open() as stream:
            while piece := stream.read(2**20):
                self._carry_on()
                copy.write(piece)
        return copy

    def _count(self, size: int) -> None:
        self._unpacked += size
        limit = f"Its zips and JSON come to over {MAX_EXPORT_BYTES // 10**9} GB."
        self._check(self._unpacked <= MAX_EXPORT_BYTES, limit)
        self._check_ratio(self._unpacked, self._packed)

    def _check_ratio(self, unpacked: int, packed: int) -> None:
        within = unpacked <= max(_SMALL_BYTES, MAX_RATIO * packed)
        self._check(within, f"It unpacks to over {MAX_RATIO} times its size.")

    def _check(self, within: bool, problem: str) -> None:
        self._carry_on()
        if not within:
            raise BadInput(f"Nothing was imported. {problem} {_UNPACK_IT}")

    def _carry_on(self) -> None:
        if self._stopping.is_set():
            raise BadInput("The import was interrupted.")

    def _failed(self, name: str, error: Exception) -> None:
        self.notes.append(Note("failed", "file", read_failure(error), place=name))


def read_failure(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"could not be read: {error.strerror}"
    return "the zip is damaged or incomplete; download it again"


class _Wary:
    """A zip's file. `zipfile` reads the list of members in one piece, however long it claims to be."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.seek, self.tell, self.seekable = file.seek, file.tell, file.seekable

    def read(self, size: int = -1) -> bytes:
        if size > _MAX_LISTING_BYTES:
            raise BadInput(f"Nothing was imported. It lists too many files. {_UNPACK_IT}")
        return self._file.read(size)
