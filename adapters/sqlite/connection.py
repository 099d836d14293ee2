"""Where a statement runs: on the event loop if it is brief, and otherwise on its connection's thread.

Most statements take a tenth of the time that it takes to hand them to a thread and back.
"""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

from ...engine.model.errors import StoreError
from ..sql.database import Parameters, Queries, Row
from .dialect import SqliteDialect
from .failures import explained

T = TypeVar("T")

_BUSY_MILLISECONDS = 20_000
_BRIEF_SECONDS = 0.002
_BRIEF_ROWS = 256
_STEPS_BETWEEN_LOOKS = 2_000
_CACHED_STATEMENTS = 512


class _SqliteQueries(Queries):
    dialect = SqliteDialect()


class Connection:
    """One connection, used by the event loop or by its thread and never by both at once."""

    def __init__(self, raw: sqlite3.Connection, thread: aiosqlite.Connection, path: Path) -> None:
        self.raw = raw
        self.thread = thread
        self.path = path
        self.direct: Queries = _Direct(self)
        self.threaded: Queries = _Threaded(self)
        self.patient: Queries = _Patient(self)
        """On the thread, and willing to wait for another process's lock."""
        self._errands: set[asyncio.Future[Any]] = set()
        self._turn = asyncio.Lock()
        self._gave_way_at = 0.0

    def define(self, name: str, function: Callable[..., Any], arguments: int = 1) -> None:
        self.raw.create_function(name, arguments, function, deterministic=True)

    def try_to_begin(self) -> bool:
        """Start a write transaction, unless that means waiting."""
        if self._errands:
            return False
        try:
            self.raw.execute("BEGIN IMMEDIATE")
        except sqlite3.DatabaseError:
            return False
        return True

    def try_to_read(self, sql: str, parameters: Parameters) -> list[Row] | None:
        """None if it would wait, would take long or fails. The thread then finds out which."""
        if self._errands:
            return None
        deadline = time.perf_counter() + _BRIEF_SECONDS
        self.raw.set_progress_handler(lambda: time.perf_counter() > deadline, _STEPS_BETWEEN_LOOKS)
        try:
            return self.raw.execute(sql, parameters).fetchall()
        except sqlite3.DatabaseError:
            return None
        finally:
            self.raw.set_progress_handler(None, 0)

    async def errand(self, work: Awaitable[T]) -> T:
        """The thread cannot be cancelled, so the connection stays its own until the work has ended."""
        running = asyncio.create_task(self._in_turn(work))
        self._errands.add(running)
        running.add_done_callback(self._ended)
        with explained(self.path):
            return await asyncio.shield(running)

    async def finish_errands(self) -> None:
        if self._errands:
            await asyncio.wait(self._errands)

    async def give_way(self) -> None:
        """Let other tasks run now and then, which a string of brief statements would never do."""
        if time.perf_counter() - self._gave_way_at > _BRIEF_SECONDS:
            await asyncio.sleep(0)
            self._gave_way_at = time.perf_counter()

    async def _in_turn(self, work: Awaitable[T]) -> T:
        async with self._turn:
            return await work

    def _ended(self, errand: asyncio.Future[Any]) -> None:
        self._errands.discard(errand)
        if not errand.cancelled():
            errand.exception()  # Whoever sent it may have been cancelled, and so never ask.


@dataclass(frozen=True)
class _Threaded(_SqliteQueries):
    connection: Connection

    async def all(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        return list(await self.connection.errand(self.connection.thread.execute_fetchall(sql, parameters)))

    async def run_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        if rows := list(rows):
            await self.connection.errand(self.connection.thread.executemany(sql, rows))


@dataclass(frozen=True)
class _Patient(_SqliteQueries):
    connection: Connection

    async def all(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        return await self.connection.errand(self._waiting(sql, parameters))

    async def _waiting(self, sql: str, parameters: Parameters) -> list[Row]:
        run = self.connection.thread.execute_fetchall
        await run(f"PRAGMA busy_timeout = {_BUSY_MILLISECONDS}")
        try:
            return list(await run(sql, parameters))
        finally:
            await run("PRAGMA busy_timeout = 0")


@dataclass(frozen=True)
class _Direct(_SqliteQueries):
    """For use inside a transaction, where no statement waits for a lock."""

    connection: Connection

    async def all(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        try:
            return self.connection.raw.execute(sql, parameters).fetchall()
        except sqlite3.DatabaseError:
            with explained(self.connection.path):
                raise

    async def run_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        if len(rows := list(rows)) > _BRIEF_ROWS:
            await self.connection.threaded.run_many(sql, rows)
        elif rows:
            with explained(self.connection.path):
                self.connection.raw.executemany(sql, rows)


@dataclass(frozen=True)
class Reading(_SqliteQueries):
    """A read borrows the writer while that is free, since every commit empties the reader's page cache."""

    reader: Connection
    writer: Connection
    writer_is_free: Callable[[], bool]
    _slow: set[str] = field(default_factory=set[str])
    """The statements that were not brief last time, and go straight to the thread."""

    async def all(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        if sql not in self._slow:
            rows = (self.writer if self.writer_is_free() else self.reader).try_to_read(sql, parameters)
            if rows is not None:
                await self.writer.give_way()
                return rows
        started = time.perf_counter()
        try:
            rows = await self.reader.threaded.all(sql, parameters)
        except StoreError:  # Only a rare lock, as during recovery from a crash, holds up a read.
            rows = await self.reader.patient.all(sql, parameters)
        (self._slow.add if time.perf_counter() - started > _BRIEF_SECONDS else self._slow.discard)(sql)
        return rows


@asynccontextmanager
async def open_connection(path: Path) -> AsyncGenerator[Connection]:
    logging.getLogger("aiosqlite").setLevel(logging.INFO)  # Below this it logs every value, keys included.
    async with AsyncExitStack() as stack:
        with explained(path):
            raw = sqlite3.connect(
                path,
                isolation_level=None,
                timeout=0,
                check_same_thread=False,
                cached_statements=_CACHED_STATEMENTS,
            )
        raw.row_factory = sqlite3.Row
        thread = await stack.enter_async_context(aiosqlite.Connection(lambda: raw, _BRIEF_ROWS))
        connection = Connection(raw, thread, path)
        stack.push_async_callback(connection.finish_errands)
        yield connection
