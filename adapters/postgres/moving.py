"""Copying a SQLite store into an empty PostgreSQL one: every row with its key, in one transaction."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, get_args

from ...engine.model.errors import StoreError
from ...engine.model.settings import Settings
from ..sql.database import as_json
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
_CHOSEN = ["home", *(each.name for each in fields(Settings))]


@dataclass(frozen=True)
class Moved:
    rows: dict[str, int]
    """By table."""
    kept: list[str]
    """The target's settings that were kept in place of the source's."""
    replaced: list[str]
    """What was set on the target, and had to give way."""


async def move(data_dir: Path, url: str, progress: Progress = lambda rows: None) -> Moved:
    """The SQLite store stays as it is, and cannot be written meanwhile."""
    async with (
        migrated(url) as target,
        sqlite.open_store(data_dir) as source,
        source.database.transaction(lengthy=True),
        target.transaction() as tx,
        tx.connection() as connection,
    ):
        tables = {name: table for name, table in target.tables.items() if name != "migrations"}
        with closing(sqlite3.connect(data_dir / sqlite.FILE_NAME)) as file, explained():
            settings, people = await _settings(connection), await _named_people(connection)
            await _make_room(connection, list(tables))
            counts = {name: await _copy(file, connection, name, tables[name], progress) for name in tables}
            await _continue_keys(file, connection, tables)
            kept, replaced = await _keep_settings(connection, settings)
            if not people <= await _named_people(connection):
                replaced.append("people's names and time zones")
            await connection.execute(f"ANALYZE {', '.join(tables)}")
    return Moved(counts, kept, replaced)


async def _make_room(connection: Connection, tables: list[str]) -> None:
    for name in tables:
        if name not in _LEFT_BY_A_START and await connection.fetchval(f"SELECT 1 FROM {name} LIMIT 1"):
            raise StoreError(
                "The PostgreSQL store is already in use. Nothing was moved, and nothing changed."
            )
    await connection.execute("".join(f"DELETE FROM {name};" for name in _LEFT_BY_A_START))


async def _settings(connection: Connection) -> dict[str, Any]:
    """Those that someone chose, and not what a server notes for itself."""
    rows = await connection.fetch("SELECT name, value FROM settings WHERE name = ANY($1)", _CHOSEN)
    return {name: json.loads(value) for name, value in rows}


async def _named_people(connection: Connection) -> set[tuple[str, ...]]:
    return {
        tuple(row) for row in await connection.fetch("SELECT id, name, zone FROM people WHERE name != ''")
    }


async def _keep_settings(connection: Connection, targets: dict[str, Any]) -> tuple[list[str], list[str]]:
    """Put the target's back over the source's. Returns the names of those kept and of those replaced.

    The vectors that were moved need the source's embedder, and the connection that it is reached by.
    """
    sources, keeping = await _settings(connection), dict(targets)
    embedder: dict[str, Any] = sources.get("embedder") or {}
    replaced = ["embedder"] if (keeping.pop("embedder", None) or embedder) != embedder else []
    if "connections" in keeping:
        by_name = {each["name"]: each for each in sources.get("connections", [])}
        for each in keeping["connections"]:
            if each["name"] == embedder.get("connection") and by_name.get(each["name"], each) != each:
                replaced.append(f"connection {each['name']}")
            else:
                by_name[each["name"]] = each
        keeping["connections"] = list(by_name.values())
    differing = {name: value for name, value in keeping.items() if (name, value) not in sources.items()}
    await connection.executemany(
        "INSERT INTO settings VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = excluded.value",
        [(name, as_json(value)) for name, value in differing.items()],
    )
    return sorted(differing), replaced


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
