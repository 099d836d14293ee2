"""Keeping topics and what is filed under them."""

from collections.abc import Sequence
from typing import Protocol

from ..model.journal import Message
from ..model.topics import Batch, Filing, Topic


class Topics(Protocol):
    async def behind(self) -> list[str]:
        """The people whose history has changed since it was last filed."""
        ...

    async def progress(self, person: str) -> int:
        """The revision up to which this person's history is filed."""
        ...

    async def all(self, person: str) -> list[Topic]:
        """Without those merged into others."""
        ...

    async def get(self, person: str, id: str) -> Topic | None: ...

    async def write(self, person: str, batch: Batch, read: Sequence[Message]) -> bool:
        """Writes nothing and returns False if progress, a topic or a message `read` has changed since."""
        ...

    async def filings(
        self, person: str, *, ids: Sequence[str] = (), sittings: Sequence[int] = ()
    ) -> list[Filing]:
        """Those with these ids, and those of these sittings."""
        ...

    async def ledgers(self, person: str, topics: Sequence[str], limit: int) -> list[Filing]:
        """The latest so many sittings under each topic, newest first."""
        ...

    async def memories(self, person: str, topic: str, limit: int, *, hot: bool) -> list[str]:
        """The ids of a topic's live memories, or of its others, newest first."""
        ...

    async def contents(self, person: str, topic: str) -> list[str]:
        """The id of every filing under a topic."""
        ...

    async def sizes(self, person: str) -> dict[str, tuple[int, int]]:
        """For each topic, how many sittings and how many live memories it has."""
        ...
