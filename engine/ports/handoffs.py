"""Keeping hand-offs."""

from collections.abc import Sequence
from datetime import datetime
from typing import Protocol

from ..model.handoffs import Handoff
from ..model.journal import Message


class Handoffs(Protocol):
    async def sitting(self, message: Message, first: int, last: int) -> list[Message]:
        """So many of the first and of the last messages of this one's sitting, in order, without files."""
        ...

    async def latest(self, person: str, before: datetime, limit: int) -> list[Handoff]:
        """Of those that had ended by then, the latest first."""
        ...

    async def during(self, person: str, times: Sequence[datetime]) -> list[Handoff]:
        """Those whose sittings were under way at any of these times, the latest first."""
        ...

    async def replace(
        self, person: str, old: Sequence[Handoff], new: Handoff | None, read: Sequence[Message]
    ) -> None:
        """Nothing changes if any message in `read` has changed since."""
        ...
