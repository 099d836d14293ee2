"""Subjects and their relations."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...engine.model.journal import Message, Span
from ...engine.model.subjects import Relation, Subject
from .database import (
    IN_LIST,
    Database,
    Parameters,
    Queries,
    Row,
    as_json,
    from_micros,
    offset_seconds,
    to_micros,
)
from .memory_changes import still_as_read
from .sources import cite_spans

_LATEST_KEPT = 3
_PER_TERM, _PER_SUBJECT = 24, 120


@dataclass(frozen=True)
class SqlSubjects:
    database: Database

    async def add(
        self, person: str, subjects: Sequence[Subject], relations: Sequence[Relation], read: Message | None
    ) -> None:
        if not relations:
            return
        async with self.database.transaction(person) as tx:
            if read and not await still_as_read(tx, read):
                return
            await tx.run_many(
                """INSERT INTO subjects (person, id, kind, seen_at) VALUES (?, ?, ?, ?)
                ON CONFLICT DO UPDATE SET seen_at = max(subjects.seen_at, excluded.seen_at)""",
                [(person, each.id, each.kind, to_micros(relations[0].said_at)) for each in subjects],
            )
            for relation in relations:
                await insert_relation(tx, person, relation)

    async def get(self, person: str, ids: Sequence[str]) -> dict[str, Subject]:
        sql = f"SELECT id, kind, title, merged_into FROM subjects WHERE person = ? AND id {IN_LIST}"
        return {
            row[0]: Subject(*row) for row in await self.database.read.all(sql, [person, as_json(list(ids))])
        }

    async def latest(self, person: str, limit: int) -> list[str]:
        sql = "SELECT id FROM subjects WHERE person = ? AND merged_into IS NULL ORDER BY seen_at DESC LIMIT ?"
        return [row["id"] for row in await self.database.read.all(sql, [person, limit])]

    async def relations(self, person: str, terms: Sequence[str], ids: Sequence[str]) -> list[Relation]:
        read = self.database.read
        known = await read.all(
            f"""SELECT DISTINCT r.subject FROM json_each(?2) AS wanted CROSS JOIN relations AS r
            WHERE r.rowid IN ({_latest("term", _PER_TERM)})""",
            [person, as_json([term for term in terms if term])],
        )
        wanted = [*ids, *(row[0] for row in known)]
        if not wanted:
            return []
        return await select_relations(
            read,
            f"""r.rowid IN (
                SELECT near.rowid FROM json_each(?2) AS wanted CROSS JOIN relations AS near
                WHERE near.rowid IN ({_latest("subject", _PER_SUBJECT)})
                UNION SELECT near.rowid FROM json_each(?2) AS wanted CROSS JOIN relations AS near
                WHERE wanted.value != '' AND near.rowid IN ({_latest("other", _PER_SUBJECT)})
            ) ORDER BY said_at, r.rowid""",
            [person, as_json(sorted(set(wanted)))],
        )


def _latest(column: str, limit: int) -> str:
    where = f"person = ?1 AND {column} = wanted.value"
    return f"SELECT rowid FROM relations WHERE {where} ORDER BY said_at DESC LIMIT {limit}"


async def insert_relation(tx: Queries, person: str, relation: Relation) -> None:
    row = {
        **{name: getattr(relation, name) for name in ("id", "sort", "subject", "word", "other", "speaker")},
        **{name: getattr(relation, name) for name in ("term", "ends", "state", "wording")},
        "person": person,
        **{"said_at": to_micros(relation.said_at), "utc_offset": offset_seconds(relation.said_at)},
    }
    names = ", ".join(row), ", ".join(f":{name}" for name in row)
    if not await tx.value("INSERT OR IGNORE INTO relations ({}) VALUES ({}) RETURNING 1".format(*names), row):
        return
    if span := relation.span:
        await cite_spans(tx, person, "relation", relation.id, [span])
    index = "relations_by_subject" if relation.subject else "relations_by_other"
    repeats = await tx.all(
        f"""SELECT rowid FROM relations INDEXED BY {index}
        WHERE (person, subject, other, sort, word, speaker, ends, wording, state)
            = (:person, :subject, :other, :sort, :word, :speaker, :ends, :wording, 'stands')
        ORDER BY said_at, rowid""",
        row,
    )
    await tx.run_many(
        "DELETE FROM relations WHERE +person = ? AND rowid = ?",
        [[person, r[0]] for r in repeats[1:-_LATEST_KEPT]],
    )


async def select_relations(queries: Queries, where: str, parameters: Parameters) -> list[Relation]:
    rows = await queries.all(
        f"""SELECT r.*, source_id, start, stop FROM relations AS r
        LEFT JOIN sources AS s ON (s.person, s.kind, s.id) = (r.person, 'relation', r.id) WHERE {where}""",
        parameters,
    )
    return [_relation(row) for row in rows]


def _relation(row: Row) -> Relation:
    return Relation(
        **{name: row[name] for name in ("id", "sort", "subject", "word", "other", "speaker", "state")},
        said_at=from_micros(row["said_at"], row["utc_offset"]),
        span=Span(row["source_id"], row["start"], row["stop"]) if row["source_id"] else None,
        ends=bool(row["ends"]),
        wording=row["wording"],
    )
