"""Keeping the blocks that the journal is folded into."""

from collections.abc import Sequence
from typing import Protocol

from ..model.journal import Message
from ..model.summaries import Block, Position


class Summaries(Protocol):
    """Lists are oldest first. Editing or erasing a message takes its words out of every block at once."""

    async def messages(
        self, person: str, after: Position | None, through: Position | None, limit: int
    ) -> list[Message]:
        """The first current messages in a stretch of the journal."""
        ...

    async def blocks(
        self, person: str, level: int, after: Position | None, limit: int, through: Position | None = None
    ) -> list[Block]:
        """The first blocks of a level that end in a stretch of the journal."""
        ...

    async def end_before(self, person: str, level: int, position: Position | None) -> Position | None:
        """The end of a level's last block, or of its last before a position."""
        ...

    async def mark(self, person: str, positions: Sequence[Position]) -> None:
        """The first-level blocks that hold these positions are stale."""
        ...

    async def stale(self, person: str) -> Block | None:
        """One of the lowest level."""
        ...

    async def save(self, person: str, block: Block, sources: Sequence[str]) -> None:
        """Write a block over any with the same end, without prose. The block above it becomes stale."""
        ...

    async def save_prose(self, person: str, block: Block, prose: str, read: Sequence[Message]) -> None:
        """Does nothing if the block, or any message that was read for it, has changed since."""
        ...
