"""Topics, their filings, and how far each history is filed."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from ...engine.model.journal import Message, Span
from ...engine.model.topics import OTHER, Batch, Filing, Gist, Topic
from .database import IN_LIST, Database, Queries, Row, as_json, from_micros, to_micros
from .vectors import from_bytes, to_bytes

_PROGRESS = "SELECT revision FROM filing_progress WHERE person = ?"
_FILINGS = """SELECT f.*, (SELECT json_group_array(json_array(m.said_at, m.place, source_id, start, stop))
    FROM sources AS s CROSS JOIN messages AS m ON (m.person, m.id) = (s.person, s.source_id)
    WHERE (s.person, s.kind, s.id) = (f.person, 'filing', f.id)) AS spans"""


@dataclass(frozen=True)
class SqlTopics:
    database: Database

    async def behind(self) -> list[str]:
        rows = await self.database.read.all(
            """SELECT id FROM people LEFT JOIN filing_progress AS filed ON filed.person = id
            WHERE people.revision > coalesce(filed.revision, 0)"""
        )
        return [row["id"] for row in rows]

    async def progress(self, person: str) -> int:
        return await self.database.read.value(_PROGRESS, [person]) or 0

    async def all(self, person: str) -> list[Topic]:
        sql = "SELECT * FROM topics WHERE person = ? AND merged_into IS NULL ORDER BY id"
        return [_topic(row) for row in await self.database.read.all(sql, [person])]

    async def get(self, person: str, id: str) -> Topic | None:
        row = await self.database.read.one("SELECT * FROM topics WHERE (person, id) = (?, ?)", [person, id])
        return _topic(row) if row else None

    async def write(self, person: str, batch: Batch, read: Sequence[Message]) -> bool:
        async with self.database.transaction(person) as tx:
            if not await _still_as_read(tx, person, batch, read):
                return False
            await tx.run_many(
                """INSERT INTO topics (person, id, active_at, terms, vector_model, vector, weight, focus)
                VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE
                SET active_at = ?3, terms = ?4, vector_model = ?5, vector = ?6, weight = ?7, focus = ?8""",
                [(person, t.id, to_micros(t.active_at), *_gist_row(t.gist or Gist())) for t in batch.topics],
            )
            for id in batch.folded:
                await tx.run(
                    "UPDATE filings SET topic = ? WHERE (person, topic) = (?, ?)", [OTHER, person, id]
                )
                await tx.run("DELETE FROM topics WHERE person = ?1 AND ?2 IN (id, merged_into)", [person, id])
            await file_under_topics(tx, person, batch.filings)
            await tx.run("INSERT OR REPLACE INTO filing_progress VALUES (?, ?)", [person, batch.until])
            return True

    async def filings(
        self, person: str, *, ids: Sequence[str] = (), sittings: Sequence[int] = ()
    ) -> list[Filing]:
        sql = " UNION ALL ".join(
            f"{_FILINGS} FROM filings AS f WHERE f.person = ? AND f.{column} {IN_LIST}"
            for column in ("id", "sitting")
        )
        rows = await self.database.read.all(
            sql, [person, as_json(list(ids)), person, as_json(list(sittings))]
        )
        return [_filing(row) for row in rows]

    async def ledgers(self, person: str, topics: Sequence[str], limit: int) -> list[Filing]:
        rows = await self.database.read.all(
            f"""{_FILINGS} FROM json_each(?2) AS wanted CROSS JOIN filings AS f WHERE f.rowid IN (
                SELECT rowid FROM filings WHERE person = ?1 AND topic = wanted.value AND sitting IS NOT NULL
                ORDER BY said_at DESC LIMIT ?3
            ) AND +f.person = ?1 ORDER BY f.said_at DESC""",
            [person, as_json(list(topics)), limit],
        )
        return [_filing(row) for row in rows]

    async def memories(self, person: str, topic: str, limit: int, *, hot: bool) -> list[str]:
        index, test = (
            ("filings_hot", "hot") if hot else ("filings_by_topic", "NOT hot AND memory IS NOT NULL")
        )
        rows = await self.database.read.all(
            f"""SELECT memory FROM filings INDEXED BY {index} WHERE (person, topic) = (?, ?) AND {test}
            ORDER BY said_at DESC LIMIT ?""",
            [person, topic, limit],
        )
        return [row[0] for row in rows]

    async def contents(self, person: str, topic: str) -> list[str]:
        sql = "SELECT id FROM filings WHERE (person, topic) = (?, ?)"
        return [row[0] for row in await self.database.read.all(sql, [person, topic])]

    async def sizes(self, person: str) -> dict[str, tuple[int, int]]:
        """Left to itself, SQLite reads all of the person's filings for each topic."""
        sql = """SELECT id,
            (SELECT count(*) FROM filings INDEXED BY filings_in_ledger
                WHERE person = ?1 AND topic = t.id AND sitting IS NOT NULL),
            (SELECT count(*) FROM filings INDEXED BY filings_hot WHERE person = ?1 AND topic = t.id AND hot)
            FROM topics AS t WHERE person = ?1"""
        return {id: (sittings, hot) for id, sittings, hot in await self.database.read.all(sql, [person])}


async def _still_as_read(tx: Queries, person: str, batch: Batch, read: Sequence[Message]) -> bool:
    revisions = await tx.all(
        f"SELECT id, revision FROM messages WHERE person = ? AND id {IN_LIST}",
        [person, as_json([message.id for message in read])],
    )
    intact = await tx.value(
        f"SELECT count(*) FROM topics WHERE person = ? AND id {IN_LIST} AND terms IS NOT NULL",
        [person, as_json(list(batch.relied_on))],
    )
    return (
        (await tx.value(_PROGRESS, [person]) or 0) == batch.since
        and intact == len(batch.relied_on)
        and {row[0]: row[1] for row in revisions} == {message.id: message.revision for message in read}
    )


async def file_under_topics(tx: Queries, person: str, filings: Sequence[Filing]) -> None:
    await tx.run_many(
        """INSERT OR IGNORE INTO filings SELECT person, id, ?, NULL, id, state = 'live', said_at
        FROM memories WHERE (person, id) = (?, ?)""",
        [(filing.topic, person, filing.id) for filing in filings if filing.sitting is None],
    )
    await tx.run_many(
        """INSERT INTO filings VALUES (?, ?, ?, ?, NULL, FALSE, ?)
        ON CONFLICT DO UPDATE SET said_at = excluded.said_at""",
        [(person, f.id, f.topic, f.sitting, to_micros(f.said_at)) for f in filings if f.sitting is not None],
    )
    await tx.run_many(
        "INSERT OR IGNORE INTO sources VALUES (?, 'filing', ?, 'message', ?, ?, ?)",
        [(person, f.id, span.message, span.start, span.end) for f in filings for span in f.spans],
    )


async def forget_gists(tx: Queries, person: str, topics: Sequence[str]) -> None:
    """The filer works them out again from what the ledgers hold now."""
    await tx.run(
        f"""UPDATE topics SET terms = NULL, vector = NULL, active_at = coalesce(
            (SELECT max(said_at) FROM filings WHERE (person, topic) = (topics.person, topics.id)), active_at)
        WHERE person = ? AND id {IN_LIST}""",
        [person, as_json(list(topics))],
    )


def _gist_row(gist: Gist) -> tuple[object, ...]:
    vector = None if gist.vector is None else to_bytes(gist.vector)
    return as_json(gist.terms), gist.vector_model, vector, gist.weight, gist.focus


def _topic(row: Row) -> Topic:
    vector = from_bytes(row["vector"]) if row["vector"] else None
    gist = (
        Gist(json.loads(row["terms"]), vector, row["vector_model"], row["weight"], row["focus"])
        if row["terms"]
        else None
    )
    return Topic(
        row["id"], from_micros(row["active_at"]), gist, row["title"], row["description"], row["merged_into"]
    )


def _filing(row: Row) -> Filing:
    spans = tuple(Span(*span[2:]) for span in sorted(json.loads(row["spans"])))
    return Filing(row["id"], row["topic"], from_micros(row["said_at"]), row["sitting"], spans)
