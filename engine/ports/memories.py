"""Keeping memories, their log, and what rests on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol, Unpack

from ..model.corrections import Which
from ..model.journal import Message, Span
from ..model.memory import Cause, Change, Echo, Kind, Leaning, LogEntry, Memory, State


@dataclass(frozen=True)
class Selection:
    """Which memories to list. Empty fields match everything."""

    text: str = ""
    kinds: Sequence[Kind] = ()
    states: Sequence[State] = ()
    critical: bool = False
    pinned: bool = False
    muted: bool = False


class Memories(Protocol):
    """`related` leaves out memories that were taken back."""

    async def apply(
        self, person: str, changes: Sequence[Change], at: datetime, read: Message | None = None
    ) -> bool:
        """Write the fields that differ, log each change, and mark each source message as changed.

        Writes nothing and returns False if a memory has gone, or if the message that was `read`
        has since been replaced or erased from.
        """
        ...

    async def get(self, person: str, ids: Sequence[str]) -> dict[str, Memory]:
        """These memories and all their successors, to the end of each chain."""
        ...

    async def preceding(self, person: str, ids: Sequence[str]) -> list[Memory]:
        """The memories superseded by or merged into these, to the start of each chain."""
        ...

    async def citing(self, person: str, messages: Sequence[str]) -> list[Memory]:
        """The memories drawn from these messages. Facets are not among them."""
        ...

    async def related(self, person: str, terms: Sequence[str], limit: int) -> list[Memory]:
        """Those filed under the most, and the rarest, of these terms."""
        ...

    async def standing(self, person: str) -> list[Memory]:
        """Live facets, and what belongs in every context, oldest first."""
        ...

    async def browse(self, person: str, selection: Selection, limit: int, offset: int = 0) -> list[Memory]:
        """Newest first. Text is matched literally, ignoring case and accents."""
        ...

    async def count(self, person: str) -> dict[State, int]: ...

    async def unsettled(self, person: str, limit: int) -> list[Memory]:
        """In the order in which they were said."""
        ...

    async def due(self, now: datetime, limit: int) -> list[Memory]:
        """Anybody's memories whose `review_at` has come."""
        ...

    async def add_echoes(self, reply: Message, echoes: Sequence[Echo]) -> None: ...

    async def echoes_in(self, person: str, messages: Sequence[str]) -> list[Echo]: ...
    async def echoes_by_message(self, person: str, messages: Sequence[str]) -> dict[str, Sequence[Echo]]: ...

    async def echoes_of(self, person: str, memories: Sequence[str]) -> list[Echo]: ...

    async def add_leanings(self, memory: Memory, cause: Cause, spans: Sequence[Span]) -> None:
        """Also notes that the memory has been followed, even if it was to no reply."""
        ...

    async def leanings_in(self, person: str, messages: Sequence[str]) -> list[Leaning]: ...

    async def unfollowed(self, cause: Cause, limit: int) -> list[Memory]:
        """Anybody's memories that are muted, or edited, and have not been followed."""
        ...

    async def log(self, person: str, **which: Unpack[Which]) -> list[LogEntry]: ...

    async def mark_undone(self, person: str, key: int) -> None: ...
