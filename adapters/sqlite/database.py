"""Connections and transactions, with SQLite's failures put in a person's words."""

import asyncio
import json
import logging
import sqlite3
from collections.abc import AsyncGenerator, Callable, Generator, Iterable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path
from typing import Any

import aiosqlite

from ...engine.errors import StoreError
from ...engine.memory.erasure import literal
from ...engine.text.words import fold

Row = sqlite3.Row
Parameters = Sequence[Any] | Mapping[str, Any]

IN_LIST = "IN (SELECT value FROM json_each(?))"
"""Matches the values of one `as_json` parameter, however many there are."""

_BUSY_SECONDS = 20
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_DAMAGED = "{path} is damaged or is not a Perdure store. It is untouched: move it aside or restore a copy."
_ADVICE = {
    "SQLITE_FULL": "The disk that holds {path} is full. Free some space and retry; nothing stored is lost.",
    "SQLITE_READONLY": "{path} is read-only. Make it and its folder writable, or choose another --data-dir.",
    "SQLITE_CANTOPEN": "{path} cannot be opened. Check that you may read and write it and its folder.",
    "SQLITE_IOERR": "{path} could not be read or written. Check that its disk is connected and not full.",
    "SQLITE_BUSY": "Another program is keeping {path} locked. Close it and try again.",
    "SQLITE_CORRUPT": _DAMAGED,
    "SQLITE_NOTADB": _DAMAGED,
}


class Queries:
    """One connection."""

    def __init__(self, connection: aiosqlite.Connection, path: Path) -> None:
        self._connection = connection
        self._path = path

    async def all(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        with _explained(self._path):
            return list(await self._connection.execute_fetchall(sql, parameters))

    async def one(self, sql: str, parameters: Parameters = ()) -> Row | None:
        return next(iter(await self.all(sql, parameters)), None)

    async def value(self, sql: str, parameters: Parameters = ()) -> Any:
        row = await self.one(sql, parameters)
        return row[0] if row else None

    async def run(self, sql: str, parameters: Parameters = ()) -> None:
        await self.all(sql, parameters)

    async def run_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        if rows := list(rows):
            with _explained(self._path):
                await self._connection.executemany(sql, rows)


class Database:
    """One connection reads and one writes, so that a read never sees half a transaction."""

    def __init__(self, path: Path, reader: Queries, writer: Queries) -> None:
        self.path = path
        self.read = reader
        self._writer = writer
        self._writing = asyncio.Lock()

    @asynccontextmanager
    async def transaction(self) -> AsyncGenerator[Queries]:
        async with self.alone() as writer:
            try:
                await writer.run("BEGIN IMMEDIATE")
                yield writer
                await writer.run("COMMIT")
            except BaseException:
                with suppress(sqlite3.OperationalError, StoreError):  # SQLite may have rolled back itself.
                    await asyncio.shield(writer.run("ROLLBACK"))
                raise

    @asynccontextmanager
    async def alone(self) -> AsyncGenerator[Queries]:
        """The writing connection outside any transaction."""
        async with self._writing:
            yield self._writer


@asynccontextmanager
async def connect(path: Path, *, durable: bool) -> AsyncGenerator[Database]:
    logging.getLogger("aiosqlite").setLevel(logging.INFO)  # Below this it logs every value, keys included.
    async with AsyncExitStack() as stack:
        connections: list[Queries] = []
        for _ in range(2):
            with _explained(path):
                opening = aiosqlite.connect(path, isolation_level=None, timeout=_BUSY_SECONDS)
                connection = await stack.enter_async_context(opening)
            connection.row_factory = Row
            for function in (fold, literal):
                await connection.create_function(  # pyright: ignore[reportUnknownMemberType]
                    function.__name__, 1, _null_safe(function), deterministic=True
                )
            connections.append(Queries(connection, path))
        reader, writer = connections
        for pragma in ("foreign_keys = ON", "secure_delete = ON", f"synchronous = {2 if durable else 0}"):
            await writer.run(f"PRAGMA {pragma}")
        yield Database(path, reader, writer)


@contextmanager
def _explained(path: Path) -> Generator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        if code not in _ADVICE:
            raise
        raise StoreError(_ADVICE[code].format(path=path)) from error


def _null_safe(function: Callable[[str], str]) -> Callable[[str | None], str | None]:
    return lambda text: text and function(text)


def damaged(path: Path) -> StoreError:
    return StoreError(_DAMAGED.format(path=path))


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def to_micros(time: datetime) -> int:
    return (time - _EPOCH) // timedelta(microseconds=1)


def from_micros(micros: int, utc_offset: int = 0) -> datetime:
    return (_EPOCH + timedelta(microseconds=micros)).astimezone(timezone(timedelta(seconds=utc_offset)))


def offset_seconds(time: datetime) -> int:
    return int((time.utcoffset() or timedelta()).total_seconds())
