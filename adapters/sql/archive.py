"""The complete lists that an export needs, and the way back in."""

from collections import defaultdict
from collections.abc import AsyncIterable, Sequence
from dataclasses import dataclass

from ...engine.model.errors import BadInput
from ...engine.model.export import LocalOnlyMark, Record, TaughtPart, TaughtWorkflow
from ...engine.model.journal import Span
from ...engine.model.plans import PlanChange
from ...engine.model.subjects import Relation
from .archive_loading import Loading
from .database import Database, from_micros
from .plan_rows import from_json
from .subjects import relation_from


@dataclass(frozen=True)
class SqlArchive:
    database: Database

    async def unlearnt(self, person: str) -> list[str]:
        return await self._ids(
            "SELECT message FROM jobs WHERE person = ? AND kind = 'learn' ORDER BY key", person
        )

    async def receipts(self, person: str) -> list[str]:
        return await self._ids("SELECT reply FROM receipts WHERE person = ? ORDER BY number", person)

    async def plan_changes(self, person: str) -> list[PlanChange]:
        sql = "SELECT action, before, after, source FROM plan_changes WHERE person = ? ORDER BY key"
        return [
            PlanChange(action, before and from_json(before), from_json(after), source)
            for action, before, after, source in await self.database.read.all(sql, [person])
        ]

    async def topic_ids(self, person: str) -> list[str]:
        return await self._ids("SELECT id FROM topics WHERE person = ? ORDER BY id", person)

    async def subject_ids(self, person: str) -> list[str]:
        return await self._ids("SELECT id FROM subjects WHERE person = ? ORDER BY id", person)

    async def relations(self, person: str) -> list[Relation]:
        rows = await self.database.read.all(
            """SELECT r.*, source_id, start, stop FROM relations AS r
            LEFT JOIN sources AS s ON (s.person, s.kind, s.id) = (r.person, 'relation', r.id)
            WHERE r.person = ? ORDER BY r.rowid""",
            [person],
        )
        return [relation_from(row) for row in rows]

    async def workflows(self, person: str) -> list[TaughtWorkflow]:
        read, parts = self.database.read, defaultdict[str, list[TaughtPart]](list)
        sql = "SELECT workflow, cause, role, message, start, stop FROM workflow_parts WHERE person = ?"
        for id, cause, role, *span in await read.all(sql, [person]):
            parts[id].append(TaughtPart(cause, role, Span(*span)))
        sql = "SELECT id, taught_at, name, wording, corrected_at, dismissed FROM workflows WHERE person = ?"
        return [
            TaughtWorkflow(
                id,
                from_micros(at),
                name,
                wording,
                corrected and from_micros(corrected),
                bool(off),
                (*parts[id],),
            )
            for id, at, name, wording, corrected, off in await read.all(sql, [person])
        ]

    async def marks(self, person: str) -> list[LocalOnlyMark]:
        held = "SELECT id FROM sources WHERE (person, source_kind, source_id) = (?, 'mark', ?) ORDER BY id"
        sql = "SELECT id, memory, topic, filed_under FROM marks WHERE person = ?"
        return [
            LocalOnlyMark(id, memory, topic, tuple(await self._ids(held, person, id)), filed_under)
            for id, memory, topic, filed_under in await self.database.read.all(sql, [person])
        ]

    async def load(self, person: str, batches: AsyncIterable[Sequence[Record]], *, whole: bool) -> int:
        try:
            async with self.database.transaction(person) as tx:
                loading = await Loading.begin(tx, person, whole=whole)
                async for batch in batches:
                    await loading.add(batch)
                return await loading.finish()
        except self.database.read.dialect.clash:
            raise BadInput(
                "The export clashes with itself, or with what is here. Nothing was imported."
            ) from None

    async def _ids(self, sql: str, *parameters: str) -> list[str]:
        return [row[0] for row in await self.database.read.all(sql, parameters)]
