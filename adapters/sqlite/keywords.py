"""FTS5 as plain postings. Each term carries its person's key, so nobody's lookups touch another's rows."""

from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from .database import Queries, as_json

Table = Literal["keywords", "memory_keywords"]


async def file_terms(
    tx: Queries, table: Table, person: str, rows: Iterable[tuple[int, Sequence[str]]]
) -> None:
    scope = await tx.value("SELECT key FROM people WHERE id = ?", [person])
    await tx.run_many(
        f"INSERT OR REPLACE INTO {table} (rowid, terms) VALUES (?, ?)",
        [(key, " ".join(f"{scope}_{term}" for term in dict.fromkeys(terms))) for key, terms in rows],
    )


async def postings(
    queries: Queries, table: Table, person: str, terms: Sequence[str], limit: int
) -> list[NDArray[np.int64]]:
    """For each term, the latest keys filed under it."""
    rows = await queries.all(
        f"""SELECT (SELECT group_concat(rowid) FROM (
            SELECT rowid FROM {table} WHERE {table} MATCH '"' || people.key || '_' || term.value || '"'
            ORDER BY rowid DESC LIMIT ?
        )) FROM people, json_each(?) AS term WHERE people.id = ?""",
        [
            limit,
            as_json([term for term in terms if term.replace("_", "").isalnum() or not term.isascii()]),
            person,
        ],
    )
    return [np.fromstring(row[0] or "", np.int64, sep=",") for row in rows]
