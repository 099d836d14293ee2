"""Choosing the store: SQLite, unless there is a database URL. PostgreSQL's driver is only imported then."""

from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager
from importlib.util import find_spec
from pathlib import Path

from ..engine.model.errors import StoreError
from ..engine.ports.broadcast import Broadcast
from .broadcast import LocalBroadcast
from .sql.store import SqlStore
from .sqlite import store as sqlite


def require_postgres() -> None:
    if find_spec("asyncpg") is None:
        raise StoreError(
            "A database URL needs the postgres extra. In Perdure's clone, run: pip install '.[postgres]'"
        )


@asynccontextmanager
async def open_storage(
    data_dir: Path, database_url: str, *, durable: bool
) -> AsyncGenerator[tuple[SqlStore, Broadcast]]:
    """The store, and the broadcast that reaches every server on it."""
    if not database_url:
        async with sqlite.open_store(data_dir, durable=durable) as store:
            yield store, LocalBroadcast()
        return
    require_postgres()
    from .postgres.broadcast import open_broadcast
    from .postgres.store import open_store

    async with open_store(database_url, durable=durable) as store, open_broadcast(database_url) as broadcast:
        _make_folder(data_dir)
        yield store, broadcast


@asynccontextmanager
async def scratch_url(database_url: str) -> AsyncGenerator[str]:
    """The URL of a throwaway store in that database. For no URL, none."""
    if not database_url:
        yield ""
        return
    require_postgres()
    from .postgres.store import scratch

    async with scratch(database_url) as url:
        yield url


def _make_folder(data_dir: Path) -> None:
    """Uploads wait there to be imported."""
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StoreError(f"{data_dir} cannot be used: {error.strerror}. Choose another --data-dir.") from None
