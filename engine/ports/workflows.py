"""Keeping workflows."""

from collections.abc import Sequence
from datetime import datetime
from typing import Protocol

from ..model.journal import Message
from ..model.workflows import Part, Workflow


class WorkflowStore(Protocol):
    async def latest(self, person: str, limit: int) -> list[Workflow]:
        """The last taught first, dismissed ones included."""
        ...

    async def add(self, id: str, parts: Sequence[Part], cause: Message, read: Sequence[Message]) -> None:
        """Add the parts that a message settled, unless it or any message that was read has changed.

        If one of those messages is later edited or erased from, the parts go and `cause` is learnt again.
        """
        ...

    async def correct(self, person: str, id: str, name: str, wording: str | None, at: datetime) -> bool:
        """Set the name and, unless it is None, the wording. False if there is no such workflow."""
        ...

    async def dismiss(self, person: str, id: str, dismissed: bool) -> bool: ...
