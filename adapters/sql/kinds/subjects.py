"""Subjects, with their relations."""

from collections.abc import AsyncGenerator

from ....engine.model.erasure import Erasure, literal
from ....engine.model.export import Record
from ....engine.model.journal import Span
from ....engine.model.losses import Loss, subject_after
from ....engine.model.subjects import Relation, Subject
from ..database import IN_LIST, Database, Queries, as_json, to_micros
from ..sources import CITING
from ..subjects import insert_relation, select_relations
from .kind import DerivedKind, Destination, Line
from .topics import drop_with_merged

_BY_HAND = """NOT EXISTS (SELECT 1 FROM sources AS s
    WHERE (s.person, s.kind, s.id) = (relations.person, 'relation', relations.id))"""


class Subjects(DerivedKind):
    table = "subjects"
    words = ("title",)
    lines = (
        Line("subject", Subject, "id kind title merged_into"),
        Line("relation", Relation, "id sort subject word said_at other speaker span ends state wording"),
    )

    async def lose(self, tx: Queries, loss: Loss) -> None:
        sql = f"SELECT id, start, stop FROM sources WHERE {CITING}"
        rows = await tx.all(sql, [loss.person, loss.message, "relation"])
        gone = [id for id, start, stop in rows if loss.takes(Span(loss.message, start, stop))]
        await self._drop_relations(tx, loss.person, f"id {IN_LIST}", as_json(gone))

    async def holding(self, read: Queries, person: str, text: str) -> list[str]:
        sql = f"SELECT word FROM relations WHERE person = ? AND {_BY_HAND} AND instr(literal(word), ?)"
        typed = [row[0] for row in await read.all(sql, [person, literal(text)])]
        return [*await super().holding(read, person, text), *typed]

    async def scrub(self, tx: Queries, person: str, erasure: Erasure) -> None:
        if erasure.pattern:
            await self._drop_relations(
                tx, person, f"(sort = 'name' OR {_BY_HAND}) AND holds(literal(word), ?)", erasure.pattern
            )
        await super().scrub(tx, person, erasure)

    async def export(self, database: Database, person: str) -> AsyncGenerator[Record]:
        relations = await select_relations(database.read, "r.person = ? ORDER BY r.rowid", [person])
        for record in (*await self.select(database.read, person), *relations):
            yield record

    async def restore(self, to: Destination, record: Subject | Relation) -> None:
        if isinstance(record, Subject):
            await self.insert(to.tx, to.person, record, seen_at=0)
            return
        await insert_relation(to.tx, to.person, record)
        await to.tx.run(
            "UPDATE subjects SET seen_at = ?1 WHERE person = ?2 AND id IN (?3, ?4) AND seen_at < ?1",
            [to_micros(record.said_at), to.person, record.subject, record.other],
        )

    async def _drop_relations(self, tx: Queries, person: str, test: str, value: str) -> None:
        sql = f"DELETE FROM relations WHERE person = ? AND {test} RETURNING subject"
        for id in {row[0] for row in await tx.all(sql, [person, value]) if row[0]}:
            key = [person, id]
            subject = next(iter(await self.select(tx, person, [id])), None)
            names = await select_relations(tx, "(r.person, subject, sort) = (?, ?, 'name')", key)
            if not (left := subject and subject_after(subject, names)):
                for column in ("subject", "other"):
                    await tx.run(f"DELETE FROM relations WHERE (person, {column}) = (?, ?)", key)
                await drop_with_merged(tx, person, self.table, id)
            elif left != subject:
                await tx.run("UPDATE subjects SET title = ? WHERE (person, id) = (?, ?)", [left.title, *key])
                await tx.run("DELETE FROM amendments WHERE (person, about) = (?, ?)", key)
