"""Workflows, as spans of the journal and a person's corrections."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from ...engine.model.journal import Message, Span
from ...engine.model.workflows import Part, Workflow
from .database import IN_LIST, Database, as_json, from_micros, to_micros
from .memory_changes import still_as_read
from .sources import cite


@dataclass(frozen=True)
class SqlWorkflows:
    database: Database

    async def latest(self, person: str, limit: int) -> list[Workflow]:
        read = self.database.read
        rows = await read.all(
            "SELECT * FROM workflows WHERE person = ? ORDER BY taught_at DESC LIMIT ?", [person, limit]
        )
        if not rows:
            return []
        parts: defaultdict[str, list[Part]] = defaultdict(list)
        for id, role, message, start, stop, at, text in await read.all(
            f"""SELECT workflow, p.role, message, start, stop, said_at, substr(text, start + 1, stop - start)
            FROM workflow_parts AS p CROSS JOIN messages AS m
            WHERE p.person = ? AND workflow {IN_LIST} AND (m.person, m.id) = (p.person, p.message)
            ORDER BY said_at, place, start""",
            [person, as_json([row["id"] for row in rows])],
        ):
            parts[id].append(Part(role, Span(message, start, stop), from_micros(at), text))
        return [
            Workflow(
                row["id"],
                tuple(parts[row["id"]]),
                row["name"],
                row["wording"],
                row["corrected_at"] and from_micros(row["corrected_at"]),
                bool(row["dismissed"]),
            )
            for row in rows
        ]

    async def add(self, id: str, parts: Sequence[Part], cause: Message, read: Sequence[Message]) -> None:
        person, cited = cause.person, {cause.id, *(part.span.message for part in parts)}
        async with self.database.transaction(person) as tx:
            if not all([await still_as_read(tx, m) for m in (cause, *read) if m.id in cited]):
                return
            await tx.run(
                """INSERT INTO workflows (person, id, taught_at) VALUES (?, ?, ?) ON CONFLICT (person, id)
                DO UPDATE SET taught_at = excluded.taught_at
                WHERE excluded.taught_at > workflows.taught_at""",
                [person, id, to_micros(cause.said_at)],
            )
            await tx.run_many(
                "INSERT INTO workflow_parts VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                [(person, id, cause.id, p.role, p.span.message, p.span.start, p.span.end) for p in parts],
            )
            await cite(tx, person, "workflow", cause.id, "message", cited)

    async def correct(self, person: str, id: str, name: str, wording: str | None, at: datetime) -> bool:
        if wording is None:
            return await self._set(person, id, "name = ?", name)
        return await self._set(
            person, id, "name = ?, wording = ?, corrected_at = ?", name, wording, to_micros(at)
        )

    async def dismiss(self, person: str, id: str, dismissed: bool) -> bool:
        return await self._set(person, id, "dismissed = ?", dismissed)

    async def _set(self, person: str, id: str, columns: str, *values: object) -> bool:
        async with self.database.transaction(person) as tx:
            sql = f"UPDATE workflows SET {columns} WHERE (person, id) = (?, ?) RETURNING 1"
            return bool(await tx.value(sql, [*values, person, id]))
