"""Where the versions of documents are kept."""

from collections.abc import Sequence
from datetime import datetime
from typing import Protocol

from ..model.documents import Document, Version
from ..model.journal import Message


class DocumentStore(Protocol):
    async def get(self, person: str, ids: Sequence[str]) -> list[Document]:
        """Those that exist, the latest changed first."""
        ...

    async def version(self, person: str, id: str) -> Version | None: ...

    async def latest(self, person: str, limit: int, until: datetime | None = None) -> list[str]:
        """The ids of those last changed, the latest first."""
        ...

    async def names(self, person: str, limit: int) -> list[tuple[str, str]]:
        """Ids with the names that they were given, the latest first."""
        ...

    async def in_messages(self, person: str, messages: Sequence[str]) -> list[str]:
        """The ids of those with a version in any of these."""
        ...

    async def save(self, person: str, versions: Sequence[Version], read: Sequence[Message] = ()) -> None:
        """Add or replace them, unless a message that was `read` for them has changed since."""
        ...
