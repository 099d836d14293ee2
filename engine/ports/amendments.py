"""Applying and undoing corrections to topics and subjects."""

from typing import Protocol, Unpack

from ..model.amendments import Amendment
from ..model.corrections import Which


class Amendments(Protocol):
    async def apply(self, person: str, amendment: Amendment) -> int:
        """Make all its edits and return its key. Raises `BadInput` if a field is not as it was read."""
        ...

    async def revert(self, person: str, key: int) -> None:
        """Restore what still exists, once. Raises `BadInput` if a later change is in the way."""
        ...

    async def log(self, person: str, **which: Unpack[Which]) -> list[Amendment]:
        """An amendment is about both sides of a merge or a move."""
        ...
