"""Transactions, and values as the store keeps them."""

import asyncio
import json
import sqlite3
from collections.abc import AsyncGenerator, Callable
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path

from ...engine.errors import StoreError
from ...engine.memory.erasure import literal
from ...engine.text.words import fold
from .connection import Connection, Reading, open_connection
from .connection import Parameters as Parameters
from .connection import Queries as Queries
from .connection import Row as Row

IN_LIST = "IN (SELECT value FROM json_each(?))"
"""Matches the values of one `as_json` parameter, however many there are."""

_PRAGMAS = ("foreign_keys = ON", "secure_delete = ON", "cache_size = -16000")
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class Database:
    """Reads never see half a transaction, and nothing waits on the event loop for a lock or for the disk."""

    def __init__(self, path: Path, reader: Connection, writer: Connection, *, durable: bool) -> None:
        self.path = path
        self.read: Queries = Reading(reader, writer, self._writer_is_free)
        self._writer = writer
        self._durable = durable
        self._writing = asyncio.Lock()

    @asynccontextmanager
    async def transaction(self, *, lengthy: bool = False) -> AsyncGenerator[Queries]:
        """Say `lengthy` if one statement can take time in proportion to the history."""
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

    @asynccontextmanager
    async def alone(self) -> AsyncGenerator[Queries]:
        """The writing connection outside any transaction."""
        async with self._writing:
            yield self._writer.patient

    @asynccontextmanager
    async def snapshot(self) -> AsyncGenerator["Database"]:
        """For reading only, on a connection of its own that sees one instant."""
        async with connect(self.path, durable=False) as still:
            for statement in ("PRAGMA query_only = ON", "BEGIN", "SELECT count(*) FROM people"):
                await still._writer.patient.run(statement)
            still.read = Reading(still._writer, still._writer, lambda: True)
            yield still

    def _writer_is_free(self) -> bool:
        return not self._writing.locked()


@asynccontextmanager
async def connect(path: Path, *, durable: bool) -> AsyncGenerator[Database]:
    async with open_connection(path) as reader, open_connection(path) as writer:
        for connection in (reader, writer):
            for function in (fold, literal):
                connection.define(function.__name__, _null_safe(function))
        for pragma in (*_PRAGMAS, f"synchronous = {2 if durable else 0}"):
            await writer.patient.run(f"PRAGMA {pragma}")
        yield Database(path, reader, writer, durable=durable)


def _null_safe(function: Callable[[str], str]) -> Callable[[str | None], str | None]:
    return lambda text: text and function(text)


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def to_micros(time: datetime) -> int:
    return (time - _EPOCH) // timedelta(microseconds=1)


def from_micros(micros: int, utc_offset: int = 0) -> datetime:
    return (_EPOCH + timedelta(microseconds=micros)).astimezone(timezone(timedelta(seconds=utc_offset)))


def offset_seconds(time: datetime) -> int:
    return int((time.utcoffset() or timedelta()).total_seconds())
