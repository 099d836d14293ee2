"""Opening the store in a data directory."""

import asyncio
import os
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

from ...engine.model.errors import StoreError
from ..sql.store import SqlStore
from .backups import SqliteBackups
from .database import connect
from .guard import require_whole
from .schema import migrate

FILE_NAME = "perdure.db"


@asynccontextmanager
async def open_store(data_dir: Path, *, durable: bool = True) -> AsyncGenerator[SqlStore]:
    await asyncio.to_thread(require_whole, data_dir / FILE_NAME)
    async with connect(_private_file(data_dir), durable=durable) as database:
        backups = SqliteBackups(database.path)
        await migrate(database, (lambda: backups.make(datetime.now(UTC), "upgrade")) if durable else None)
        await database.finish_wiping()
        yield SqlStore(database, backups)


def _private_file(data_dir: Path) -> Path:
    """The store's file, made readable by its owner alone. SQLite gives its side files the same mode."""
    path = data_dir / FILE_NAME
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            if not any(data_dir.iterdir()):
                data_dir.chmod(0o700)
            path.touch(mode=0o600)
    except FileExistsError:
        raise StoreError(f"{data_dir} is a file, not a folder. Choose another --data-dir.") from None
    except OSError as error:
        raise StoreError(f"{data_dir} cannot be used: {error.strerror}. Choose another --data-dir.") from None
    if not os.access(path, os.W_OK):
        raise StoreError(f"{path} is read-only. Make it writable, or choose another --data-dir.")
    return path
