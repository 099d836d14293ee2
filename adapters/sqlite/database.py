"""Transactions. SQLite runs one at a time, whatever its scope."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncGenerator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from pathlib import Path

from ...engine.language.words import fold
from ...engine.model.erasure import holds, literal
from ...engine.model.errors import StoreError
from ..sql.database import Queries
from ..sql.locks import NamedLocks
from .connection import Connection, Reading, open_connection
from .failures import damaged

_PRAGMAS = ("foreign_keys = ON", "secure_delete = ON", "cache_size = -16000")

log = logging.getLogger(__name__)


class SqliteDatabase:
    """Reads never see half a transaction, and nothing waits on the event loop for a lock or for the disk."""

    def __init__(self, path: Path, reader: Connection, writer: Connection, *, durable: bool) -> None:
        self.path = path
        self.read: Queries = Reading(reader, writer, self._writer_is_free)
        self._writer = writer
        self._durable = durable
        self._writing = asyncio.Lock()
        self._turns = NamedLocks()

    @asynccontextmanager
    async def transaction(self, *scopes: str, lengthy: bool = False) -> AsyncGenerator[Queries]:
        async with self._writing:
            writer = self._writer
            at_once = not lengthy and writer.try_to_begin()
            try:
                if not at_once:
                    await writer.patient.run("BEGIN IMMEDIATE")
                yield writer.direct if at_once else writer.threaded
                await (writer.direct if at_once and not self._durable else writer.threaded).run("COMMIT")
            except BaseException:
                with suppress(sqlite3.OperationalError, StoreError):  # SQLite may have rolled back itself.
                    await asyncio.shield(writer.threaded.run("ROLLBACK"))
                raise
        await writer.give_way()

    async def occupied(self, scope: str) -> bool:
        """No other scope would be any freer."""
        return False

    @asynccontextmanager
    async def alone(self) -> AsyncGenerator[Queries]:
        """The writing connection outside any transaction."""
        async with self._writing:
            yield self._writer.patient

    @asynccontextmanager
    async def snapshot(self) -> AsyncGenerator["SqliteDatabase"]:
        """For reading only, on a connection of its own that sees one instant."""
        async with connect(self.path, durable=False) as still:
            for statement in ("PRAGMA query_only = ON", "BEGIN", "SELECT count(*) FROM people"):
                await still._writer.patient.run(statement)
            still.read = Reading(still._writer, still._writer, lambda: True)
            yield still

    @asynccontextmanager
    async def claim(self, name: str) -> AsyncGenerator[bool]:
        """Always granted: a file has one server."""
        yield True

    def turn(self, name: str) -> AbstractAsyncContextManager[None]:
        return self._turns.holding(name)

    async def wipe(self) -> None:
        """Rewrite the file and empty its log, so that no free page keeps what was deleted."""
        async with self.alone() as writer:
            owed = await writer.value("SELECT max(key) FROM wipes")
            await writer.run("VACUUM")
            if await writer.value("PRAGMA wal_checkpoint(TRUNCATE)"):
                raise StoreError(
                    "It is erased, but another program is reading the store, so traces may remain in its "
                    "write-ahead log. Close that program and erase again."
                )
            await writer.run("UPDATE wipes SET done = TRUE WHERE NOT done AND key <= ?", [owed])

    async def finish_wiping(self) -> None:
        """For an erasure that was interrupted. If it cannot be done now, the next start tries again."""
        if await self.read.value("SELECT 1 FROM wipes WHERE NOT done"):
            try:
                await self.wipe()
            except StoreError as error:
                log.warning("An earlier erasure could not be finished. %s", error)

    async def check(self) -> None:
        async with self.transaction(lengthy=True) as tx:
            if await tx.value("PRAGMA integrity_check(1)") != "ok":
                raise damaged(self.path)
            await tx.run(f"PRAGMA user_version = {await tx.value('PRAGMA user_version')}")

    def _writer_is_free(self) -> bool:
        return not self._writing.locked()


@asynccontextmanager
async def connect(path: Path, *, durable: bool) -> AsyncGenerator[SqliteDatabase]:
    async with open_connection(path) as reader, open_connection(path) as writer:
        for connection in (reader, writer):
            for function in (fold, literal):
                connection.define(function.__name__, _null_safe(function))
            connection.define("holds", holds, 2)
        for pragma in (*_PRAGMAS, f"synchronous = {2 if durable else 0}"):
            await writer.patient.run(f"PRAGMA {pragma}")
        yield SqliteDatabase(path, reader, writer, durable=durable)


def _null_safe(function: Callable[[str], str]) -> Callable[[str | None], str | None]:
    return lambda text: text and function(text)
