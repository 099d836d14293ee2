"""Turning sentences into vectors."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from ..model.connection import Connection
from ..model.embedding import EmbedderChoice, Vector


@dataclass(frozen=True)
class EmbedderStatus:
    state: Literal["loading", "downloading", "ready", "unavailable"]
    detail: str = ""
    """Why it is unavailable, and what to do."""
    progress: float = 0.0
    """How much is downloaded, from 0 to 1."""

    @property
    def ready(self) -> bool:
        return self.state == "ready"


class Loadable(Protocol):
    @property
    def name(self) -> str:
        """An embedder's names its vector space. Vectors with different names are never compared."""
        ...

    @property
    def status(self) -> EmbedderStatus: ...

    async def prepare(self) -> None:
        """Download and load the model if need be. A failure shows in `status`; call again to retry."""
        ...


class Embedder(Loadable, Protocol):
    async def embed(self, texts: Sequence[str]) -> list[Vector | None]:
        """A unit vector for each text, or None for one that the model cannot read."""
        ...


class Embedders(Protocol):
    def open(self, choice: EmbedderChoice, connection: Connection | None) -> Embedder:
        """Loads nothing. When a provider's fails, it raises `ProviderError` and is no longer ready."""
        ...

    async def examine(
        self, connection: Connection, model: str, known: EmbedderChoice | None
    ) -> EmbedderChoice:
        """Try a provider's model on set phrases. If it is the `known` one, it keeps that one's space."""
        ...
