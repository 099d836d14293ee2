"""Insights and their signs."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from ...engine.model.insights import Insight, Sign
from ...engine.model.journal import Message, Span
from .database import IN_LIST, Database, as_json, from_micros, to_micros
from .memory_changes import still_as_read
from .sources import cite_spans, uncite


@dataclass(frozen=True)
class SqlInsights:
    database: Database

    async def note(self, message: Message, sign: Sign, since: date) -> list[tuple[date, Span]]:
        async with self.database.transaction(message.person) as tx:
            if await still_as_read(tx, message):
                await tx.run(
                    "INSERT INTO signs VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                    [
                        message.person,
                        sign.key,
                        sign.day.toordinal(),
                        message.id,
                        sign.span.start,
                        sign.span.end,
                    ],
                )
            rows = await tx.all(
                """SELECT day, message, start, stop FROM signs WHERE (person, pattern) = (?, ?) AND day >= ?
                ORDER BY day LIMIT 400""",
                [message.person, sign.key, since.toordinal()],
            )
        return [(date.fromordinal(day), Span(*span)) for day, *span in rows]

    async def latest(self, person: str, limit: int, *, dismissed: bool = False) -> list[Insight]:
        read = self.database.read
        rows = await read.all(
            "SELECT * FROM insights WHERE (person, dismissed) = (?, ?) ORDER BY last_seen DESC, id LIMIT ?",
            [person, dismissed, limit],
        )
        sql = f"""SELECT id, source_id, start, stop FROM sources
            WHERE (person, kind) = (?, 'insight') AND id {IN_LIST}"""
        cited = await read.all(sql, [person, as_json([row["id"] for row in rows])]) if rows else []
        return [
            Insight(
                row["id"],
                row["kind"],
                row["text"],
                tuple(Span(*span) for id, *span in cited if id == row["id"]),
                from_micros(row["last_seen"]),
                bool(row["edited"]),
                dismissed,
            )
            for row in rows
        ]

    async def save(self, person: str, insight: Insight, read: Sequence[Message]) -> None:
        async with self.database.transaction(person) as tx:
            if not all([await still_as_read(tx, message) for message in read]):
                return
            await tx.run(
                """INSERT INTO insights (person, id, kind, text, last_seen) VALUES (?, ?, ?, ?, ?)
                ON CONFLICT (person, id) DO UPDATE SET last_seen = excluded.last_seen,
                    text = CASE WHEN insights.edited THEN insights.text ELSE excluded.text END""",
                [person, insight.id, insight.kind, insight.text, to_micros(insight.last_seen)],
            )
            await uncite(tx, person, "insight", insight.id)
            await cite_spans(tx, person, "insight", insight.id, insight.evidence)

    async def withdraw(self, person: str, id: str) -> None:
        await self._change("DELETE FROM insights", "AND NOT (edited OR dismissed)", person, id)

    async def reword(self, person: str, id: str, text: str) -> bool:
        return await self._change("UPDATE insights SET text = ?, edited = TRUE", "", person, id, text)

    async def dismiss(self, person: str, id: str, dismissed: bool) -> bool:
        return await self._change("UPDATE insights SET dismissed = ?", "", person, id, dismissed)

    async def _change(self, statement: str, test: str, person: str, id: str, *values: object) -> bool:
        async with self.database.transaction(person) as tx:
            sql = f"{statement} WHERE (person, id) = (?, ?) {test} RETURNING 1"
            return bool(await tx.value(sql, [*values, person, id]))
