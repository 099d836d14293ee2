"""Opening the store at a database URL."""

import secrets
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import datetime

from ...engine.model.erasure import Erasure
from ...engine.model.errors import StoreError
from ...engine.ports.backups import Backup
from ..sql.store import SqlStore
from .address import Address
from .connections import connect
from .database import PostgresDatabase, open_database
from .failures import explained
from .schema import migrate


class OperatorsBackups:
    """A database server is backed up with its own tools, out of Perdure's sight."""

    elsewhere = True

    async def all(self) -> list[Backup]:
        return []

    async def make(self, now: datetime) -> Backup:
        raise StoreError("Perdure makes no backups of PostgreSQL. Use pg_dump: see docs/postgres.md.")

    async def make_daily(self, now: datetime) -> Backup | None:
        return None

    async def holding(self, person: str, erasure: Erasure) -> list[Backup]:
        return []


@asynccontextmanager
async def migrated(url: str, *, durable: bool = True) -> AsyncGenerator[PostgresDatabase]:
    address = Address.parse(url)
    async with open_database(address, *await migrate(address), durable=durable) as database:
        yield database


@asynccontextmanager
async def open_store(url: str, *, durable: bool = True) -> AsyncGenerator[SqlStore]:
    async with migrated(url, durable=durable) as database:
        yield SqlStore(database, OperatorsBackups())


@asynccontextmanager
async def scratch(url: str) -> AsyncGenerator[str]:
    """The URL of a new schema in the same database, which is dropped afterwards."""
    address = replace(Address.parse(url), schema=f"perdure_scratch_{secrets.token_hex(6)}")
    connection = await connect(address, enable_seqscan="on")
    try:
        yield address.url
    finally:
        try:
            with explained():
                await connection.execute(f"DROP SCHEMA IF EXISTS {address.schema} CASCADE")
        finally:
            connection.terminate()
