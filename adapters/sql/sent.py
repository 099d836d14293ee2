"""The record of what has been sent. It keeps no time finer than the day."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from ...engine.model.sent import Sent
from .database import IN_LIST, Database, as_json


@dataclass(frozen=True)
class SqlSentLog:
    database: Database

    async def add(self, person: str, sent: Sent, messages: Collection[str]) -> None:
        async with self.database.transaction(person) as tx:
            await tx.run(
                """INSERT INTO sent VALUES (?, ?, ?, ?, ?, ?, ?)
                ON CONFLICT (person, day, host, purpose, reply) DO UPDATE
                SET requests = sent.requests + excluded.requests, size = sent.size + excluded.size""",
                [person, sent.day.toordinal(), sent.host, sent.purpose, sent.reply, sent.requests, sent.size],
            )
            rows = [(person, id, sent.host) for id in messages]
            await tx.run_many("INSERT OR IGNORE INTO sent_messages VALUES (?, ?, ?)", rows)

    async def days(self, person: str, before: date | None, limit: int) -> list[Sent]:
        rows = await self.database.read.all(
            """SELECT s.day, s.host, s.purpose, coalesce(r.reply, ''), s.requests, s.size FROM sent AS s
            LEFT JOIN receipts AS r ON r.person = s.person AND r.reply = s.reply
            WHERE s.person = ?1 AND s.day IN (
                SELECT DISTINCT day FROM sent WHERE person = ?1 AND day < ?2 ORDER BY day DESC LIMIT ?3)
            ORDER BY s.day DESC, s.host, s.purpose, r.number""",
            [person, (before or date.max).toordinal(), limit],
        )
        return [Sent(date.fromordinal(day), *rest) for day, *rest in rows]

    async def hosts_given(self, person: str, messages: Collection[str]) -> list[str]:
        rows = await self.database.read.all(
            f"SELECT DISTINCT host FROM sent_messages WHERE person = ? AND message {IN_LIST} ORDER BY host",
            [person, as_json(list(messages))],
        )
        return [host for (host,) in rows]
