"""Topics with their filings, and the log of corrections to topics and subjects."""

from collections.abc import AsyncGenerator, Sequence
from dataclasses import replace

from ....engine.model.amendments import Amendment
from ....engine.model.erasure import Erasure, literal
from ....engine.model.export import Record
from ....engine.model.losses import Loss, topic_stays
from ....engine.model.topics import Filing, Topic
from ..amendments import SqlAmendments
from ..database import IN_LIST, Database, Queries, as_json
from ..sources import CITING
from ..topics import SqlTopics, file_under_topics, forget_gists
from .kind import DerivedKind, Destination, Line, fields_of, insert_row

_ALL = 2**31
_TYPED = "json_extract(value, '$[2]') IN ('title', 'description')"
_OLD, _NEW = "json_extract(value, '$[3]')", "json_extract(value, '$[4]')"


class Topics(DerivedKind):
    table = "topics"
    words = ("title", "description")
    lines = (
        Line("topic", Topic, "id active_at title description merged_into"),
        Line("filing", Filing, "id topic said_at sitting spans"),
    )

    async def lose(self, tx: Queries, loss: Loss) -> None:
        """The message is unfiled. What is left of it is filed again."""
        sql = f"DELETE FROM sources WHERE {CITING} RETURNING id"
        if not (rows := await tx.all(sql, [loss.person, loss.message, "filing"])):
            return
        among, values = f"person = ? AND id {IN_LIST}", [loss.person, as_json([row[0] for row in rows])]
        topics = [row[0] for row in await tx.all(f"SELECT topic FROM filings WHERE {among}", values)]
        await tx.run(
            f"""DELETE FROM filings WHERE {among} AND NOT EXISTS (SELECT 1 FROM sources AS s
            WHERE (s.person, s.kind, s.id) = (filings.person, 'filing', filings.id))""",
            values,
        )
        await _review(tx, loss.person, await self.select(tx, loss.person, topics))

    async def scrub(self, tx: Queries, person: str, erasure: Erasure) -> None:
        await super().scrub(tx, person, erasure)
        await _review(tx, person, await self.select(tx, person))

    async def export(self, database: Database, person: str) -> AsyncGenerator[Record]:
        topics = SqlTopics(database)
        for topic in await self.select(database.read, person):
            for record in (topic, *await topics.filings(person, ids=await topics.contents(person, topic.id))):
                yield record

    async def restore(self, to: Destination, record: Topic | Filing) -> None:
        if isinstance(record, Topic):
            await self.insert(to.tx, to.person, record)
        else:
            sitting = None if record.sitting is None else record.sitting + to.sittings
            await file_under_topics(to.tx, to.person, [replace(record, sitting=sitting)])


class Amendments(DerivedKind):
    """The log keeps what the person typed, for an undo."""

    table = "amendments"
    lines = (Line("amendment", Amendment, "about reason edits at by other undone"),)

    async def holding(self, read: Queries, person: str, text: str) -> list[str]:
        sql = " UNION ".join(
            f"""SELECT {value} FROM amendments, json_each(edits)
            WHERE person = ?1 AND {_TYPED} AND instr(literal({value}), ?2)"""
            for value in (_OLD, _NEW)
        )
        return [row[0] for row in await read.all(sql, [person, literal(text)])]

    async def scrub(self, tx: Queries, person: str, erasure: Erasure) -> None:
        await tx.run(
            f"""DELETE FROM amendments WHERE person = ?1 AND EXISTS (SELECT 1 FROM json_each(edits)
                WHERE {_TYPED} AND (holds(literal({_OLD}), ?2) OR holds(literal({_NEW}), ?2)))""",
            [person, erasure.pattern],
        )

    async def export(self, database: Database, person: str) -> AsyncGenerator[Record]:
        for amendment in reversed(await SqlAmendments(database).log(person, limit=_ALL)):
            yield amendment

    async def restore(self, to: Destination, record: Amendment) -> None:
        row = fields_of(record, "at reason about other undone")
        edits = as_json(record.edits)
        await insert_row(to.tx, self.table, person=to.person, **row, author=record.by, edits=edits)


async def drop_with_merged(tx: Queries, person: str, table: str, id: str) -> None:
    """A topic or a subject, all that was merged into it, and their log."""
    merged = await tx.all(f"SELECT id FROM {table} WHERE (person, merged_into) = (?, ?)", [person, id])
    await tx.run(f"DELETE FROM {table} WHERE (person, id) = (?, ?)", [person, id])
    await tx.run("DELETE FROM amendments WHERE person = ? AND ? IN (about, other)", [person, id])
    for row in merged:
        await drop_with_merged(tx, person, table, row[0])


async def _review(tx: Queries, person: str, topics: Sequence[Topic]) -> None:
    await forget_gists(tx, person, [topic.id for topic in topics])
    for topic in topics:
        filed = await tx.value(
            "SELECT 1 FROM filings WHERE (person, topic) = (?, ?) LIMIT 1", [person, topic.id]
        )
        if not topic_stays(topic, has_filings=bool(filed)):
            await drop_with_merged(tx, person, "topics", topic.id)
