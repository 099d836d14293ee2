"""Transactions and locks.

Each transaction holds an advisory lock on each scope, so that what it has read stays true until it commits,
and one person's keys commit in the order that they were drawn. Different people's run side by side.
All of a transaction's locks are taken at its start and in one order, so two never wait for each other.
Those that want the same scope queue in the process first, and take up one connection between them.
"""

import asyncio
from collections.abc import AsyncGenerator, Callable, Iterable, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial

from ...engine.model.errors import StoreError
from ..sql.database import Parameters, Queries, Row
from ..sql.locks import NamedLocks
from .address import Address
from .connections import Connection, Pool
from .dialect import PostgresDialect
from .failures import explained
from .translation import Statement, Table, translate

_POOL_SIZES = 4, 4, 6
"""Readers, writers and holders. Two turns at most, of indexing and of learning, wait for another inside."""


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
    holders: Pool
    """Each holds the lock of one turn."""
    _scopes: NamedLocks = field(default_factory=NamedLocks)
    _turns: NamedLocks = field(default_factory=NamedLocks)

    @asynccontextmanager
    async def transaction(self, *scopes: str, lengthy: bool = False) -> AsyncGenerator[PostgresQueries]:
        number, ordered = self.address.number, sorted(set(scopes))
        held = [number("scope", scope) for scope in ordered]
        held += [number("lengthy", scope) for scope in ordered if lengthy]
        everything = f"pg_advisory_xact_lock{'_shared' if scopes else ''}({number()})"
        locks = ", ".join([everything, *(f"pg_advisory_xact_lock({each})" for each in held)])
        async with self._scopes.holding(*scopes), self.writers.borrowed() as connection:
            try:
                await _execute(connection, f"BEGIN; SELECT {locks}")
                yield self.read.on(connection)
                await _execute(connection, "COMMIT")
            except Exception:
                with suppress(StoreError):
                    await _execute(connection, "ROLLBACK")
                raise

    async def occupied(self, scope: str) -> bool:
        sql = "SELECT NOT pg_try_advisory_xact_lock_shared(?)"
        return bool(await self.read.value(sql, [self.address.number("lengthy", scope)]))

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

    @asynccontextmanager
    async def turn(self, name: str) -> AsyncGenerator[None]:
        number = self.address.number("turn", name)
        async with self._turns.holding(name), self.holders.borrowed() as connection:
            await _execute(connection, f"SELECT pg_advisory_lock({number})")
            try:
                yield
            finally:
                try:
                    await _execute(connection, f"SELECT pg_advisory_unlock({number})")
                except StoreError:
                    connection.terminate()

    async def wipe(self) -> None:
        """Left to the operator, since rewriting a table shuts everyone out of it: see docs/erasing.md."""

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
    readers, writers, holders = (Pool(address, vector_schema, size, durable=durable) for size in _POOL_SIZES)
    translated = lru_cache(maxsize=2_048)(partial(translate, tables=tables))
    try:
        yield PostgresDatabase(
            address, tables, PostgresQueries(readers.borrowed, translated), writers, holders
        )
    finally:
        for pool in (readers, writers, holders):
            pool.close()


async def _execute(connection: Connection, sql: str) -> None:
    with explained():
        await connection.execute(sql)
