"""SQLite's own ways. FTS5 is used as plain postings, and each term carries its person's key."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from typing import get_args

import numpy as np

from ..sql.database import Queries, as_json
from ..sql.dialect import Keys, KeywordTable


class SqliteDialect:
    scanner = None
    clash = sqlite3.IntegrityError

    async def new_passage_keys(self, tx: Queries, count: int) -> Sequence[int]:
        first = 1 + (await tx.value("SELECT seq FROM sqlite_sequence WHERE name = 'passages'") or 0)
        return range(first, first + count)

    async def latest_keys(self, read: Queries, person: str, model: str) -> Mapping[str, int]:
        return {row[0]: row[1] for row in await read.all("SELECT name, seq FROM sqlite_sequence")}

    async def file_terms(
        self, tx: Queries, table: KeywordTable, person: str, rows: Iterable[tuple[int, Sequence[str]]]
    ) -> None:
        scope = await tx.value("SELECT key FROM people WHERE id = ?", [person])
        await tx.run_many(
            f"INSERT OR REPLACE INTO {table} (rowid, terms) VALUES (?, ?)",
            [(key, " ".join(f"{scope}_{term}" for term in dict.fromkeys(terms))) for key, terms in rows],
        )

    async def postings(
        self, read: Queries, table: KeywordTable, person: str, terms: Sequence[str], limit: int
    ) -> list[Keys]:
        rows = await read.all(
            f"""SELECT (SELECT group_concat(rowid) FROM (
                SELECT rowid FROM {table} WHERE {table} MATCH '"' || people.key || '_' || term.value || '"'
                ORDER BY rowid DESC LIMIT ?
            )) FROM people, json_each(?) AS term WHERE people.id = ?""",
            [limit, as_json(terms), person],
        )
        return [np.fromstring(row[0] or "", np.int64, sep=",") for row in rows]

    async def merge_keywords(self, tx: Queries) -> None:
        for table in get_args(KeywordTable):
            await tx.run(f"INSERT INTO {table} ({table}) VALUES ('optimize')")

    async def personal_tables(self, read: Queries) -> list[str]:
        rows = await read.all(
            """SELECT t.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c
            WHERE t.type = 'table' AND c.name = 'person'"""
        )
        return [row["name"] for row in rows]
