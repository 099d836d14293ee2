"""The one place where the engine meets its adapters."""

import os
from collections.abc import AsyncGenerator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs
import tzlocal

from ..engine.entity import Entity
from ..engine.model.errors import BadInput
from ..engine.model.journal import parse_zone
from ..engine.model.mechanisms import Mechanism
from ..engine.ports.clock import Clock
from ..engine.ports.embedder import Embedder
from ..engine.ports.reranker import Reranker
from ..engine.ports.senses import Surroundings
from ..senses import catalogue
from ..senses.clock import SystemClock
from .attachments.uploads import LocalUploads
from .embedders.catalogue import EmbedderCatalogue
from .embedders.minilm import MiniLM
from .importers.files import LocalExportFiles
from .passwords import Argon2Passwords
from .providers.registry import HttpProviders
from .reader.fitted import FittedReader
from .rerankers.cross_encoder import CrossEncoder
from .stores import open_storage
from .webhook import Webhook


def default_data_dir() -> Path:
    return platformdirs.user_data_path("perdure", appauthor=False)


@dataclass(frozen=True)
class Config:
    """What flags and the environment decide. What a person can change is in `Settings`."""

    data_dir: Path = field(default_factory=default_data_dir)
    environ: Mapping[str, str] = field(default_factory=lambda: dict(os.environ), repr=False)
    durable: bool = True
    """Whether each commit waits for the disk. Only throwaway stores turn this off."""
    without: frozenset[Mechanism] = frozenset()
    database_url: str = field(default="", repr=False)
    """With one, the store is in PostgreSQL and not in the data directory."""


@asynccontextmanager
async def open_entity(
    config: Config,
    *,
    clock: Clock | None = None,
    embedder: Embedder | None = None,
    reranker: Reranker | None = None,
    surroundings: Surroundings | None = None,
) -> AsyncGenerator[Entity]:
    """The entity that lives in a data directory. Replies in progress are saved on the way out."""
    async with AsyncExitStack() as stack:
        store, broadcast = await stack.enter_async_context(
            open_storage(config.data_dir, config.database_url, durable=config.durable)
        )
        providers = HttpProviders(config.environ)
        stack.push_async_callback(providers.aclose)
        entity = Entity(
            store,
            embedder or MiniLM(),
            EmbedderCatalogue(providers),
            reranker or CrossEncoder(),
            FittedReader(),
            providers,
            broadcast,
            Webhook(),
            Argon2Passwords(),
            LocalExportFiles(config.data_dir),
            LocalUploads(config.data_dir),
            surroundings or catalogue.surroundings(config.environ),
            clock or SystemClock(),
            _local_zone(),
            config.without,
        )
        stack.push_async_callback(entity.replies.close)
        await entity.embedder.follow()
        yield entity


def _local_zone() -> str:
    try:
        zone = tzlocal.get_localzone_name() or "UTC"
        parse_zone(zone)
    except (BadInput, LookupError, ValueError):
        return "UTC"
    return zone
