"""How each person may be spoken to unasked."""

from dataclasses import dataclass
from datetime import time

from ...engine.model.reach import Reach
from .database import Database, Row, from_micros, to_micros


@dataclass(frozen=True)
class SqlReaches:
    database: Database

    async def get(self, person: str) -> Reach:
        row = await self.database.read.one("SELECT * FROM reaches WHERE person = ?", [person])
        return _reach(row) if row else Reach(person)

    async def save(self, reach: Reach) -> None:
        quiet = reach.quiet_from.isoformat(), reach.quiet_until.isoformat()
        last = reach.checked_in_at and to_micros(reach.checked_in_at)
        brief_at = reach.brief_at and reach.brief_at.isoformat()
        async with self.database.transaction(reach.person) as tx:
            await tx.run(
                "INSERT OR REPLACE INTO reaches VALUES (?, ?, ?, ?, ?, ?, ?)",
                [reach.person, reach.check_ins, *quiet, reach.webhook, last, brief_at],
            )

    async def wanting_remarks(self) -> list[Reach]:
        rows = await self.database.read.all("SELECT * FROM reaches WHERE check_ins OR brief_at IS NOT NULL")
        return [_reach(row) for row in rows]


def _reach(row: Row) -> Reach:
    quiet = time.fromisoformat(row["quiet_from"]), time.fromisoformat(row["quiet_until"])
    last = row["checked_in_at"] and from_micros(row["checked_in_at"])
    brief_at = row["brief_at"] and time.fromisoformat(row["brief_at"])
    return Reach(row["person"], bool(row["check_ins"]), *quiet, row["webhook"], last, brief_at)
