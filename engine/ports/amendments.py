"""Applying and undoing corrections to topics and subjects."""

from typing import Protocol

from ..model.amendments import Amendment


class Amendments(Protocol):
    async def apply(self, person: str, amendment: Amendment) -> int:
        """Make all its edits and return its key. Raises `BadInput` if a field is not as it was read."""
        ...

    async def undo(self, person: str, key: int) -> None:
        """Restore what still exists. Raises `BadInput` if a later change is in the way, or `NotFound`."""
        ...

    async def log(self, person: str, about: str | None = None, limit: int = 20) -> list[Amendment]:
        """Newest first: all, or those that touch one topic or subject."""
        ...
