"""What people have shared. These are the only reads that cross from one person to another."""

from collections.abc import Sequence
from datetime import datetime
from typing import Protocol

from ..model.memory import Memory
from ..model.shares import Share
from .jobs import JobKind


class Shares(Protocol):
    async def add(self, memory: Memory, now: datetime) -> None:
        """Share it as it is worded, or renew its share. `NotFound` if it has changed or gone."""
        ...

    async def by(self, person: str) -> list[Share]:
        """Newest first."""
        ...

    async def for_viewer(self, person: str, limit: int) -> list[Share]:
        """The newest of other people's, paused ones included."""
        ...

    async def withdraw(self, person: str, memory: str, jobs: Sequence[JobKind]) -> None:
        """End a share, and take it out of other people's receipts and the replies that repeat it."""
        ...
