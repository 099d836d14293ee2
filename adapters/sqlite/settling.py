"""What a person can do about a store that has lost what its backups hold."""

import asyncio
import tempfile
from datetime import datetime
from pathlib import Path
from typing import Literal

from ...engine.model.errors import BadInput
from .backup_files import BackupFolder
from .guard import StoreLost, accept, trouble_with
from .restoring import restore
from .store import FILE_NAME, open_store

Choice = Literal["restore", "fresh", "keep"]


async def loss_in(data_dir: Path) -> StoreLost | None:
    store = data_dir / FILE_NAME
    trouble = await asyncio.to_thread(trouble_with, store)
    return await asyncio.to_thread(StoreLost, store, trouble) if trouble else None


async def settle(loss: StoreLost, choice: Choice, now: datetime) -> None:
    folder = BackupFolder.beside(loss.store)
    if choice == "restore":
        if not loss.backup:
            raise BadInput("None of the backups can be read. Restore a copy from elsewhere, or start afresh.")
        await asyncio.to_thread(restore, loss.store, folder.path / loss.backup.name, now)
        return
    if choice == "keep" and not loss.can_be_kept:
        raise BadInput(f"The store is {loss.trouble}, so it cannot be kept. Restore it, or start afresh.")
    await asyncio.to_thread(_spare_backups, loss.store)  # First, in case of a crash.
    if choice == "fresh":
        with tempfile.TemporaryDirectory(prefix="perdure-") as scratch:
            async with open_store(Path(scratch), durable=False):
                pass
            await asyncio.to_thread(restore, loss.store, Path(scratch, FILE_NAME), now)
    await asyncio.to_thread(_spare_backups, loss.store, accepting=True)


def _spare_backups(store: Path, *, accepting: bool = False) -> None:
    """They are the only copies of what the store lacks, so rotation must leave them."""
    folder = BackupFolder.beside(store)
    with folder.held():
        folder.note("spared", {each.name for each in folder.all()})
        if accepting:
            accept(store)
