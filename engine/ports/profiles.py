"""Keeping the few memories that a profile is drawn from."""

from collections.abc import Sequence
from typing import Protocol

from ..model.profile import ProfileEntry


class Profiles(Protocol):
    async def entries(self, person: str) -> list[ProfileEntry]:
        """Each with the present state of its memory. An entry goes when its memory is erased."""
        ...

    async def add(self, person: str, entries: Sequence[ProfileEntry]) -> None:
        """Skips those that exist, and those whose memory does not."""
        ...

    async def drop(self, person: str, memories: Sequence[str]) -> None: ...

    async def leave_out(self, person: str, memory: str, left_out: bool) -> bool:
        """False if there is no such entry."""
        ...
