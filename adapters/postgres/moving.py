"""Copying a SQLite store into an empty PostgreSQL one: every row with its key, in one transaction."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, get_args

from ...engine.model.errors import StoreError
from ..sql.dialect import KeywordTable
from ..sqlite import store as sqlite
from .connections import Connection
from .dialect import hashed
from .failures import explained
from .store import migrated
from .translation import Table

Progress = Callable[[int], object]
"""Told how many more rows have been copied."""

_ROWS_AT_ONCE = 2_000
_LEFT_BY_A_START = ("people", "settings")
"""A server that was only started writes to these, which does not make its store one in use."""


async def move(data_dir: Path, url: str, progress: Progress = lambda rows: None) -> dict[str, int]:
    """Returns the rows in each table. The SQLite store stays as it is, and cannot be written meanwhile."""
    async with (
        migrated(url) as target,
        sqlite.open_store(data_dir) as source,
        source.database.transaction(lengthy=True),
        target.transaction() as tx,
        tx.connection() as connection,
    ):
        tables = {name: table for name, table in target.tables.items() if name != "migrations"}
        with closing(sqlite3.connect(data_dir / sqlite.FILE_NAME)) as file, explained():
            await _make_room(connection, list(tables))
            counts = {name: await _copy(file, connection, name, tables[name], progress) for name in tables}
            await _continue_keys(file, connection, tables)
            await connection.execute(f"ANALYZE {', '.join(tables)}")
    return counts


async def _make_room(connection: Connection, tables: list[str]) -> None:
    for name in tables:
        if name not in _LEFT_BY_A_START and await connection.fetchval(f"SELECT 1 FROM {name} LIMIT 1"):
            raise StoreError(
                "The PostgreSQL store is already in use. Nothing was moved, and nothing changed."
            )
    await connection.execute("".join(f"DELETE FROM {name};" for name in _LEFT_BY_A_START))


async def _copy(
    file: sqlite3.Connection, connection: Connection, name: str, table: Table, progress: Progress
) -> int:
    rows = _keywords(file, name) if name in get_args(KeywordTable) else _rows(file, name, table)
    for batch in rows:
        await connection.copy_records_to_table(name, records=batch)
        progress(len(batch))
    [(count,)] = file.execute(f"SELECT count(*) FROM {name}")
    if await connection.fetchval(f"SELECT count(*) FROM {name}") != count:
        raise StoreError(
            f"Not every row of {name} could be copied, so nothing was moved. Run `perdure doctor`."
        )
    return count


def _rows(file: sqlite3.Connection, name: str, table: Table) -> Iterator[list[list[Any]]]:
    flags = [kind == "bool" for kind in table.columns.values()]
    cursor = file.execute(f"SELECT {', '.join(table.columns)} FROM {name}")
    while batch := cursor.fetchmany(_ROWS_AT_ONCE):
        yield [
            [bool(v) if flag and v is not None else v for v, flag in zip(row, flags, strict=True)]
            for row in batch
        ]


def _keywords(file: sqlite3.Connection, name: str) -> Iterator[list[list[Any]]]:
    owners = "passages" if name == "keywords" else "memories"
    cursor = file.execute(f"SELECT key, person, k.terms FROM {name} AS k JOIN {owners} ON key = k.rowid")
    while batch := cursor.fetchmany(_ROWS_AT_ONCE):
        yield [
            [key, person, hashed(person, (term.partition("_")[2] for term in terms.split()))]
            for key, person, terms in batch
        ]


async def _continue_keys(file: sqlite3.Connection, connection: Connection, tables: dict[str, Table]) -> None:
    """Past every key that was ever used, including those of rows that have gone."""
    used = dict(file.execute("SELECT name, seq FROM sqlite_sequence").fetchall())
    for name, table in tables.items():
        for column in table.columns.keys() & {"key", "rowid"}:
            await connection.execute(
                f"SELECT setval(pg_get_serial_sequence($1, $2), greatest(max({column}), $3, 1)) FROM {name}",
                name,
                column,
                used.get(name, 0),
            )
