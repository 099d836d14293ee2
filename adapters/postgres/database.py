"""Transactions and locks.

Each transaction holds an advisory lock on its scope, so that what it has read stays true until it commits,
and one person's keys commit in the order that they were drawn. Different people's run side by side.
"""

import asyncio
from collections.abc import AsyncGenerator, Callable, Iterable, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from ...engine.model.errors import StoreError
from ..sql.database import Parameters, Queries, Row
from .address import Address
from .connections import Connection, Pool
from .dialect import PostgresDialect
from .failures import explained
from .translation import Statement, Table, translate

_READERS, _WRITERS = 4, 4


@dataclass(frozen=True)
class PostgresQueries(Queries):
    dialect = PostgresDialect()

    connection: Callable[[], AbstractAsyncContextManager[Connection]]
    translated: Callable[[str], Statement]

    async def all(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        statement = self.translated(sql)
        async with self.connection() as connection:
            with explained():
                return await connection.fetch(statement.sql, *statement.bind(parameters))

    async def run_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        statement = self.translated(sql)
        if bound := [statement.bind(row) for row in rows]:
            async with self.connection() as connection:
                with explained():
                    await connection.executemany(statement.sql, bound)

    def on(self, connection: Connection) -> "PostgresQueries":
        """The same on one connection, which runs one statement at a time."""
        turn = asyncio.Lock()

        @asynccontextmanager
        async def in_turn() -> AsyncGenerator[Connection]:
            async with turn:
                yield connection

        return replace(self, connection=in_turn)


@dataclass(frozen=True)
class PostgresDatabase:
    address: Address
    tables: Mapping[str, Table]
    read: PostgresQueries
    writers: Pool

    @asynccontextmanager
    async def transaction(
        self, scope: str | None = None, *, lengthy: bool = False
    ) -> AsyncGenerator[PostgresQueries]:
        everything = self.address.number()
        locks = f"pg_advisory_xact_lock({everything})"
        if scope is not None:
            own = self.address.number("scope", scope)
            locks = f"pg_advisory_xact_lock_shared({everything}), pg_advisory_xact_lock({own})"
        async with self.writers.borrowed() as connection:
            try:
                await _execute(connection, f"BEGIN; SELECT {locks}")
                yield self.read.on(connection)
                await _execute(connection, "COMMIT")
            except Exception:
                with suppress(StoreError):
                    await _execute(connection, "ROLLBACK")
                raise

    @asynccontextmanager
    async def snapshot(self) -> AsyncGenerator["PostgresDatabase"]:
        connection = await self.writers.connect()
        try:
            await _execute(
                connection,
                """SET idle_in_transaction_session_timeout = 0;
                COMMIT; BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SELECT 1""",
            )
            yield replace(self, read=self.read.on(connection))
        finally:
            connection.terminate()

    @asynccontextmanager
    async def claim(self, name: str) -> AsyncGenerator[bool]:
        """The lock is its connection's, so it ends with a process that dies."""
        number = self.address.number("claim", name)
        async with self.read.connection() as connection:
            with explained():
                ours = bool(await connection.fetchval("SELECT pg_try_advisory_lock($1)", number))
            try:
                yield ours
            finally:
                if ours:
                    with suppress(StoreError):
                        await _execute(connection, f"SELECT pg_advisory_unlock({number})")

    async def wipe(self) -> None:
        """Left to the operator, since rewriting a table shuts everyone out of it: see docs/privacy.md."""

    async def check(self) -> None:
        async with self.transaction("settings") as tx:
            for table in self.tables:
                await tx.run(f"SELECT * FROM {table} LIMIT 1")
            await tx.run("UPDATE migrations SET name = name WHERE FALSE")


@asynccontextmanager
async def open_database(
    address: Address, vector_schema: str, tables: Mapping[str, Table], *, durable: bool
) -> AsyncGenerator[PostgresDatabase]:
    """Reads have a pool of their own, so that writers who wait for a lock hold up none."""
    readers, writers = (Pool(address, vector_schema, size, durable=durable) for size in (_READERS, _WRITERS))
    translated = lru_cache(maxsize=2_048)(partial(translate, tables=tables))
    try:
        yield PostgresDatabase(address, tables, PostgresQueries(readers.borrowed, translated), writers)
    finally:
        readers.close()
        writers.close()


async def _execute(connection: Connection, sql: str) -> None:
    with explained():
        await connection.execute(sql)
