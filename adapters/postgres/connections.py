"""Opening connections, and lending them out."""

import asyncio
import struct
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager
from typing import Any, TypeAlias

import asyncpg
import numpy as np

from ...engine.model.errors import StoreError
from .address import FORM, Address
from .failures import explained

Connection: TypeAlias = "asyncpg.Connection[Any]"

_CONNECT_SECONDS = 10
_SETTINGS = {
    "application_name": "perdure",
    "default_transaction_isolation": "read committed",
    "lock_timeout": "20s",
    # A process that hangs, or a machine that vanishes, must not keep anyone's lock.
    "idle_in_transaction_session_timeout": "60s",
    "tcp_keepalives_idle": "30",
    "tcp_keepalives_interval": "10",
    "tcp_keepalives_count": "3",
    # The statements are written as index look-ups, joined in the order given. Plan them so, and once.
    "plan_cache_mode": "force_generic_plan",
    "join_collapse_limit": "1",
    "enable_seqscan": "off",
    "enable_hashjoin": "off",
    "enable_mergejoin": "off",
    "max_parallel_workers_per_gather": "0",
    "jit": "off",
}


async def connect(address: Address, **settings: str) -> Connection:
    with explained():
        try:
            return await asyncpg.connect(
                address.server,
                timeout=_CONNECT_SECONDS,
                statement_cache_size=512,
                max_cached_statement_lifetime=0,
                server_settings=_SETTINGS | settings,
            )
        except (ValueError, OverflowError):
            raise StoreError(f"The database URL cannot be read. {FORM}") from None


async def connect_to_store(address: Address, vector_schema: str, *, durable: bool = True) -> Connection:
    """One that finds the store's tables, and gives and takes values as SQLite does."""
    settings = {} if durable else {"synchronous_commit": "off"}
    connection = await connect(address, search_path=f'"{address.schema}", "{vector_schema}"', **settings)
    try:
        with explained():
            await connection.set_type_codec("numeric", schema="pg_catalog", encoder=str, decoder=int)
            await connection.set_type_codec(
                "halfvec", schema=vector_schema, encoder=_to_halves, decoder=_from_halves, format="binary"
            )
    except BaseException:
        connection.terminate()
        raise
    return connection


def _to_halves(vector: bytes) -> bytes:
    """pgvector has no type of one byte a dimension. Its smallest holds every such value exactly."""
    return struct.pack(">HH", len(vector), 0) + np.frombuffer(vector, np.int8).astype(">f2").tobytes()


def _from_halves(data: bytes) -> bytes:
    return np.frombuffer(data, ">f2", offset=4).astype(np.int8).tobytes()


class Pool:
    """Connects when it must. Lending costs no round trip, which asyncpg's own pool spends on a reset."""

    def __init__(self, address: Address, vector_schema: str, size: int, *, durable: bool) -> None:
        self._address, self._vector_schema, self._durable = address, vector_schema, durable
        self._places = asyncio.Semaphore(size)
        self._idle: list[Connection] = []
        self._closed = False

    @asynccontextmanager
    async def borrowed(self) -> AsyncGenerator[Connection]:
        """One that comes back inside a transaction is closed, which rolls that back."""
        async with self._places:
            self._idle = [each for each in self._idle if not each.is_closed()]
            connection = self._idle.pop() if self._idle else await self.connect()
            try:
                yield connection
            except asyncio.CancelledError:
                connection.terminate()  # What it was sent may yet begin a transaction, or take a lock.
                raise
            finally:
                if self._closed or connection.is_closed() or connection.is_in_transaction():
                    connection.terminate()
                else:
                    self._idle.append(connection)

    async def connect(self) -> Connection:
        """One that is the caller's to close."""
        return await connect_to_store(self._address, self._vector_schema, durable=self._durable)

    def close(self) -> None:
        self._closed = True
        while self._idle:
            self._idle.pop().terminate()
