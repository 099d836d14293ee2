"""Imports: the record of each, and the files that they read."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from datetime import datetime, tzinfo
from typing import Protocol

from ..model.export import Record
from ..model.imports import Finding, Import, State
from ..model.journal import Message
from .jobs import JobKind


class Imports(Protocol):
    async def add(self, new: Import, until: datetime) -> None:
        """Leased until then. Allowing one model withdraws what this person had allowed any other."""
        ...

    async def get(self, person: str, id: str) -> Import | None: ...

    async def latest(self, person: str, limit: int) -> list[Import]:
        """The newest first."""
        ...

    async def unattended(self, now: datetime) -> list[Import]:
        """Everyone's that are under way with no lease, the oldest first."""
        ...

    async def under_way(self) -> set[str]:
        """The ids of everyone's."""
        ...

    async def take(self, old: Import, reader: str, until: datetime) -> Import | None:
        """Start reading, as it stands now. None if it has ended or another has taken it meanwhile."""
        ...

    async def lease(self, held: Import, until: datetime) -> None: ...

    async def commit(
        self, held: Import, talks: Sequence[tuple[str, Sequence[Message]]], jobs: Sequence[JobKind]
    ) -> Import | None:
        """Append the messages whose ids are new, with bulk jobs, and save the import with them counted.

        Messages under one key share a sitting, in this import or any other. Returns None, and
        changes nothing, if the import has ended or has another reader.
        """
        ...

    async def end(self, held: Import, state: State, error: str = "") -> None:
        """Does nothing if it has ended or has another reader."""
        ...

    async def begin_undo(self, ended: Import) -> None:
        """Also withdraws what it had allowed a model."""
        ...

    async def added_by(self, ended: Import, limit: int) -> list[Message]:
        """Some of its messages that are still here, with replies to them and their discarded versions."""
        ...

    async def finish_undo(self, ended: Import) -> None:
        """Forget the conversations and speakers that have no message left."""
        ...

    async def allows(self, person: str, model: str) -> bool: ...

    async def is_learning(self, person: str) -> bool:
        """Whether any imported message has yet to be learnt from."""
        ...

    async def backlog(self, person: str) -> Mapping[JobKind, int]:
        """How many bulk jobs of each kind have not been tried."""
        ...


class OpenExport(Protocol):
    @property
    def version(self) -> str: ...

    @property
    def fraction(self) -> float:
        """How much has been read."""
        ...

    async def next(self) -> Sequence[Finding]:
        """A few hundred messages' worth, always in the same order, and none at the end.

        Raises `BadInput` at the end of an export that held no conversation.
        """
        ...

    def archive(self, person: str) -> Callable[[], Iterable[Record]] | None:
        """If this is Perdure's own export, what reads it from its start as this person's."""
        ...


class ExportFiles(Protocol):
    """Failures are raised as `BadInput`."""

    def open(self, source: str, name: str, zone: tzinfo) -> AbstractAsyncContextManager[OpenExport]:
        """Refuses what is past a limit before anything is read. `zone` is for times that have none."""
        ...

    async def reserve(self, id: str, size: int) -> str:
        """Make room for an upload, and return its source."""
        ...

    async def write(self, id: str, offset: int, data: bytes) -> None:
        """Writing a part again is harmless; leaving a gap is refused."""
        ...

    async def uploads(self) -> set[str]: ...

    async def discard(self, ids: Collection[str]) -> None: ...
