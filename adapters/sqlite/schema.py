"""Bringing a store up to date. Each numbered migration commits together with its number."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable, Iterator
from importlib import resources

from ...engine.model.errors import StoreError
from ..sql.database import Queries
from .database import SqliteDatabase
from .failures import damaged

APPLICATION_ID = int.from_bytes(b"PRDR")


def migrations() -> list[str]:
    files = (resources.files("perdure.adapters.sqlite") / "migrations").iterdir()
    return [file.read_text("utf-8") for file in sorted(files, key=lambda file: file.name)]


async def migrate(database: SqliteDatabase, back_up: Callable[[], Awaitable[object]] | None = None) -> None:
    """`back_up` is called before a store that is not new is changed. If it fails, nothing is."""
    steps = migrations()
    version = await _version(database, database.read, len(steps))
    if back_up and 0 < version < len(steps):
        await back_up()
    await _use_wal(database)
    while version < len(steps):
        async with database.transaction(lengthy=True) as tx:
            version = await _version(database, tx, len(steps))  # Another process may have been first.
            if version < len(steps):
                for statement in _statements(steps[version]):
                    await tx.run(statement)
                version += 1
                await tx.run(f"PRAGMA application_id = {APPLICATION_ID}")
                await tx.run(f"PRAGMA user_version = {version}")


async def _version(database: SqliteDatabase, queries: Queries, latest: int) -> int:
    [(version, application, tables)] = await queries.all(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
    )
    if tables and application != APPLICATION_ID:
        raise damaged(database.path)
    if version > latest:
        raise StoreError(
            f"{database.path} was written by a newer Perdure (schema {version}; this one knows {latest}). "
            "Upgrade Perdure to open it. Nothing was changed."
        )
    return version


async def _use_wal(database: SqliteDatabase, attempts: int = 10) -> None:
    """This one statement does not wait for a lock, so two processes that start together must retry."""
    try:
        async with database.alone() as writer:
            await writer.run("PRAGMA journal_mode = WAL")
    except StoreError:
        if attempts == 1:
            raise
        await asyncio.sleep(0.05)
        await _use_wal(database, attempts - 1)


def _statements(script: str) -> Iterator[str]:
    """One at a time, because `executescript` would commit the transaction around them."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
