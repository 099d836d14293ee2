"""What a benchmark asks of a peer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from ....engine.model.errors import PerdureError


class PeerError(PerdureError):
    """A peer could not be installed, or failed."""


@dataclass(frozen=True)
class Document:
    """A message as a peer is given it."""

    id: str
    text: str
    role: str = "user"


@dataclass(frozen=True)
class Found:
    ids: list[str]
    """Best first."""
    ms: float
    """Time inside the peer, embedding the question included."""


class Peer(Protocol):
    """Starts out empty."""

    async def reset(self) -> None:
        """Forget every message."""
        ...

    async def add(self, documents: Sequence[Document]) -> float:
        """Index these after any added before. Returns the seconds spent inside the peer."""
        ...

    async def search(self, text: str, limit: int) -> Found: ...
