"""PostgreSQL's own ways. A keyword is kept as a hash of its person and its term, in a GIN index."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import asyncpg
import numpy as np
from numpy.typing import NDArray

from ...engine.model.embedding import Vector
from ..sql.database import Queries
from ..sql.dialect import Keys, KeywordTable
from .address import digest


@dataclass
class Pgvector:
    """An exact scan. In an approximate index, one person's words would reorder another's results."""

    most_passages: int = 2_000

    async def cosines(
        self, read: Queries, person: str, model: str, query: Vector
    ) -> tuple[Keys, NDArray[np.float32]]:
        [(passages, distances)] = await read.all(
            """SELECT array_agg(passage), array_agg(vector::vector <=> (SELECT ?::real[]::vector))
            FROM vectors WHERE person = ? AND model = ?""",
            [query.tolist(), person, model],
        )
        return np.array(passages or [], np.int64), np.float32(1) - np.array(distances or [], np.float32)


class PostgresDialect:
    scanner = Pgvector()
    clash = asyncpg.IntegrityConstraintViolationError

    async def new_passage_keys(self, tx: Queries, count: int) -> Sequence[int]:
        rows = await tx.all("SELECT nextval('passages_key_seq') FROM generate_series(1, ?::int)", [count])
        return [row[0] for row in rows]

    async def latest_keys(self, read: Queries, person: str, model: str) -> Mapping[str, int]:
        """The person's own. A sequence's last value would pass over keys that have yet to commit."""
        [row] = await read.all(
            """SELECT (SELECT key FROM people WHERE id = ?1) AS person,
                (SELECT max(key) FROM passages WHERE person = ?1) AS passages,
                (SELECT max(key) FROM vectors WHERE person = ?1 AND model = ?2) AS vectors,
                (SELECT max(key) FROM dropped_passages WHERE person = ?1) AS dropped_passages""",
            [person, model],
        )
        return {name: key or 0 for name, key in dict(row).items()}

    async def file_terms(
        self, tx: Queries, table: KeywordTable, person: str, rows: Iterable[tuple[int, Sequence[str]]]
    ) -> None:
        await tx.run_many(
            f"INSERT OR REPLACE INTO {table} (rowid, person, terms) VALUES (?, ?, ?)",
            [(key, person, hashed(person, dict.fromkeys(terms))) for key, terms in rows],
        )

    async def postings(
        self, read: Queries, table: KeywordTable, person: str, terms: Sequence[str], limit: int
    ) -> list[Keys]:
        if not terms:
            return []
        rows = await read.all(
            f"""SELECT ARRAY(
                SELECT rowid FROM {table} WHERE terms @> ARRAY[term] AND +person = ?
                ORDER BY +rowid DESC LIMIT ?
            ) FROM unnest(?::bigint[]) WITH ORDINALITY AS wanted (term, place) ORDER BY place""",
            [person, limit, hashed(person, terms)],
        )
        return [np.array(row[0], np.int64) for row in rows]

    async def merge_keywords(self, tx: Queries) -> None:
        """The index holds no words."""

    async def personal_tables(self, read: Queries) -> list[str]:
        """Keywords are left out: they have no index by person, and go with their passages and memories."""
        rows = await read.all(
            """SELECT relname FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
            WHERE relnamespace = to_regnamespace(quote_ident(current_schema())) AND relkind = 'r'
            AND attname = 'person' AND relname NOT LIKE '%keywords' ORDER BY pg_class.oid"""
        )
        return [row[0] for row in rows]


def hashed(person: str, terms: Iterable[str]) -> list[int]:
    return [digest(person, term) for term in terms]
