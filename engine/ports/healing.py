"""What the healer keeps between runs, and what it and a rebuild must leave alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, Protocol

from ..model.amendments import Amendment


@dataclass(frozen=True)
class Progress:
    revision: int = 0
    """Up to which the healer has read the history."""
    messages: int = 0
    at: datetime | None = None
    """How many messages there were when it last caught up, and when that was."""


class Suspicion(NamedTuple):
    """Two memories that probably cannot both hold."""

    earlier: str
    later: str
    reason: str


class Healing(Protocol):
    async def due(self, messages: int, before: datetime) -> list[str]:
        """The people with so many new messages, or with any if the healer last caught up before then."""
        ...

    async def progress(self, person: str) -> Progress: ...

    async def advance(self, person: str, progress: Progress, now: datetime) -> None: ...

    async def ruled_on(self, person: str, memories: Sequence[str], *, marks: bool = True) -> set[str]:
        """Those that the person has changed, undone a change to, shared, left out or, if `marks`, marked."""
        ...

    async def rulings(self, person: str) -> list[Amendment]:
        """The amendments that the person made or undid."""
        ...

    async def suspect(self, person: str, suspicion: Suspicion) -> bool:
        """False if it is known already, or a memory has gone."""
        ...

    async def unsettled(self, person: str, limit: int) -> list[Suspicion]:
        """The latest whose memories are still linked, hold, and are not muted."""
        ...
