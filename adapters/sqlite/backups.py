"""Backups of a store that is in use, and finding erased words in them."""

import asyncio
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from typing import cast

from ...engine.model.erasure import Erasure
from ...engine.model.errors import StoreError
from ...engine.ports.backups import Backup, Occasion
from ..sql.database import IN_LIST, as_json
from .backup_files import BackupFolder, opened_unchanged
from .guard import require_whole

_DAY = timedelta(days=1)
_STEPS_BETWEEN_LOOKS = 100_000
_WORDED = {"messages": "text", "memories": "text", "changes": "before", "plan_changes": "after"}
"""The columns that hold a person's words. An old backup lacks some of the tables."""


class SqliteBackups:
    elsewhere = False

    def __init__(self, store: Path) -> None:
        self._store = store
        self._folder = BackupFolder.beside(store)

    async def all(self) -> list[Backup]:
        return await asyncio.to_thread(self._folder.all)

    async def make(self, now: datetime, occasion: Occasion = "manual") -> Backup:
        return cast("Backup", await self._in_thread(occasion, now))

    async def make_daily(self, now: datetime) -> Backup | None:
        return await self._in_thread("daily", now)

    async def holding(self, person: str, erasure: Erasure) -> list[Backup]:
        return await asyncio.to_thread(self._holding, person, erasure)

    async def _in_thread(self, occasion: Occasion, now: datetime) -> Backup | None:
        """A copy is abandoned if its task is cancelled, so that it cannot hold up a shutdown."""
        abandoned = threading.Event()
        try:
            return await asyncio.to_thread(self._make, occasion, now, abandoned)
        except sqlite3.DatabaseError as error:
            raise StoreError(f"No backup could be written to {self._folder.path}: {error}.") from error
        finally:
            abandoned.set()

    def _make(self, occasion: Occasion, now: datetime, abandoned: threading.Event) -> Backup | None:
        require_whole(self._store)  # It may have been lost while it was open.
        with closing(sqlite3.connect(self._store, timeout=20, isolation_level=None)) as source:
            if occasion == "daily" and not source.execute("SELECT 1 FROM messages LIMIT 1").fetchall():
                return None
            source.set_progress_handler(abandoned.is_set, _STEPS_BETWEEN_LOOKS)
            with self._folder.held():
                recent = (each for each in self._folder.all() if abs(now - each.made_at) < _DAY)
                today = {each.name for each in recent if each.occasion == "daily"}
                if occasion == "daily" and today - self._folder.noted("spared"):
                    return None
                backup = self._folder.write(source, occasion, now)
                self._folder.rotate(backup)
                return backup

    def _holding(self, person: str, erasure: Erasure) -> list[Backup]:
        if not self._folder.path.is_dir():
            return []
        with self._folder.held():  # One that was begun before the erasure is waited for.
            return [each for each in self._folder.all() if self._holds(each, person, erasure)]

    def _holds(self, backup: Backup, person: str, erasure: Erasure) -> bool:
        try:
            with opened_unchanged(self._folder.path / backup.name) as copy:
                return backup.occasion == "damaged" or any(_traces(copy, person, erasure))
        except sqlite3.DatabaseError:
            return True


def _traces(copy: sqlite3.Connection, person: str, erasure: Erasure) -> Iterator[bool]:
    """Whether each place has any of it, the quickest look-ups first."""
    tables = {name for (name,) in copy.execute("SELECT name FROM sqlite_master")}
    for redaction in erasure.redactions:
        sql = "SELECT text FROM messages WHERE person = ? AND id = ?"
        for (text,) in copy.execute(sql, [person, redaction.message.id]):
            yield any(piece in text for piece in redaction.pieces)
    for table, gone in (("memories", erasure.memories), ("plans", erasure.plans)):
        if table in tables:
            sql = f"SELECT 1 FROM {table} WHERE person = ? AND id {IN_LIST}"
            yield bool(copy.execute(sql, [person, as_json([each.id for each in gone])]).fetchall())
    if erasure.needle:
        for table in (name for name in _WORDED if name in tables):
            column = _WORDED[table]
            words = column if column == "text" else f"coalesce(json_extract({column}, '$.text'), '')"
            for (text,) in copy.execute(f"SELECT {words} FROM {table} WHERE person = ?", [person]):
                yield erasure.holds(text)
