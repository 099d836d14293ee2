"""The embedders that can be chosen in place of the default."""

from dataclasses import dataclass

from ...engine.model.connection import Connection
from ...engine.model.embedding import MULTILINGUAL, EmbedderChoice
from ...engine.ports.embedder import Embedder
from ..providers.registry import HttpProviders
from . import served
from .minilm import Multilingual


@dataclass(frozen=True)
class EmbedderCatalogue:
    providers: HttpProviders

    def open(self, choice: EmbedderChoice, connection: Connection | None) -> Embedder:
        if choice == MULTILINGUAL:
            return Multilingual()
        return served.ServedEmbedder(choice, connection, self.providers.endpoint)

    async def examine(
        self, connection: Connection, model: str, known: EmbedderChoice | None
    ) -> EmbedderChoice:
        return await served.examine(self.providers.endpoint(connection), model, known)
