"""Whole copies of the store."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Protocol

from ..model.erasure import Erasure

Occasion = Literal["daily", "manual", "upgrade", "replaced", "damaged"]
"""The last two are what a restore found in its way."""


@dataclass(frozen=True)
class Backup:
    name: str
    made_at: datetime
    occasion: Occasion
    size: int
    """In bytes."""


class Backups(Protocol):
    """A store that is backed up by other means has none, and makes none."""

    @property
    def elsewhere(self) -> bool:
        """Whether it is, so that nothing can be said of which copies hold what."""
        ...

    async def all(self) -> list[Backup]:
        """Newest first."""
        ...

    async def make(self, now: datetime) -> Backup:
        """Copy the store as it is at one instant, without holding up any write, and rotate the copies."""
        ...

    async def make_daily(self, now: datetime) -> Backup | None:
        """Likewise, unless the last daily one is under a day old or nothing has been said yet."""
        ...

    async def holding(self, person: str, erasure: Erasure) -> list[Backup]:
        """Those in which this person's history has any of what is erased, and those that cannot be read."""
        ...
