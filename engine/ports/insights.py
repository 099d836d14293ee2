"""Keeping insights, and the signs that they grow from."""

from collections.abc import Sequence
from datetime import date
from typing import Protocol

from ..model.insights import Insight, Sign
from ..model.journal import Message, Span


class InsightStore(Protocol):
    async def note(self, message: Message, sign: Sign, since: date) -> list[tuple[date, Span]]:
        """Keep a sign. Returns one for each day on which its pattern was seen, oldest first."""
        ...

    async def latest(self, person: str, limit: int, *, dismissed: bool = False) -> list[Insight]:
        """Either those that are dismissed or those that are not, the last seen first."""
        ...

    async def save(self, person: str, insight: Insight, read: Sequence[Message]) -> None:
        """A rewording or dismissal is kept. Does nothing if a message that was read has changed."""
        ...

    async def withdraw(self, person: str, id: str) -> None:
        """Drop an insight that is no longer borne out, unless the person has reworded or dismissed it."""
        ...

    async def reword(self, person: str, id: str, text: str) -> bool:
        """False if there is no such insight."""
        ...

    async def dismiss(self, person: str, id: str, dismissed: bool) -> bool: ...
