"""The healer's progress and suspicions."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from ...engine.model.amendments import Amendment
from ...engine.ports.healing import Progress, Suspicion
from .amendments import amendment_from
from .database import Database, as_json, from_micros, to_micros
from .kinds import KINDS

_RULINGS = {
    kind.table: f"EXISTS (SELECT 1 FROM {kind.table} WHERE (person, memory) = (m.person, m.id) "
    f"AND ({kind.ruling}))"
    for kind in KINDS
    if kind.ruling
}


@dataclass(frozen=True)
class SqlHealing:
    database: Database

    async def due(self, messages: int, before: datetime) -> list[str]:
        rows = await self.database.read.all(
            """SELECT id FROM people LEFT JOIN healing_progress AS healed ON healed.person = id
            WHERE people.messages - coalesce(healed.messages, 0) >= ?
            OR (people.messages > healed.messages AND healed.at <= ?)""",
            [messages, to_micros(before)],
        )
        return [row["id"] for row in rows]

    async def progress(self, person: str) -> Progress:
        row = await self.database.read.one("SELECT * FROM healing_progress WHERE person = ?", [person])
        return Progress(row["revision"], row["messages"], from_micros(row["at"])) if row else Progress()

    async def advance(self, person: str, progress: Progress, now: datetime) -> None:
        async with self.database.transaction(person) as tx:
            await tx.run(
                "INSERT OR REPLACE INTO healing_progress SELECT id, ?, ?, ? FROM people WHERE id = ?",
                [progress.revision, progress.messages, to_micros(progress.at or now), person],
            )

    async def ruled_on(self, person: str, memories: Sequence[str], *, marks: bool = True) -> set[str]:
        rulings = " OR ".join(test for table, test in _RULINGS.items() if marks or table != "marks")
        rows = await self.database.read.all(
            f"""SELECT m.id FROM json_each(?2) AS wanted CROSS JOIN memories AS m
            WHERE (m.person, m.id) = (?1, wanted.value) AND (edited OR pinned OR muted OR {rulings})""",
            [person, as_json(list(memories))],
        )
        return {row[0] for row in rows}

    async def rulings(self, person: str) -> list[Amendment]:
        sql = "SELECT * FROM amendments WHERE person = ? AND (author = 'person' OR undone)"
        return [amendment_from(row) for row in await self.database.read.all(sql, [person])]

    async def suspect(self, person: str, suspicion: Suspicion) -> bool:
        async with self.database.transaction(person) as tx:
            added = await tx.value(
                """INSERT OR IGNORE INTO conflicts SELECT a.person, a.id, b.id, ?4, b.last_said_at
                FROM memories AS a, memories AS b
                WHERE (a.person, a.id, b.person, b.id) = (?1, ?2, ?1, ?3) RETURNING 1""",
                [person, *suspicion],
            )
        return bool(added)

    async def unsettled(self, person: str, limit: int) -> list[Suspicion]:
        rows = await self.database.read.all(
            """SELECT earlier, later, reason FROM conflicts AS c
            CROSS JOIN memories AS a ON (a.person, a.id) = (c.person, earlier)
            CROSS JOIN memories AS b ON (b.person, b.id) = (c.person, later)
            WHERE c.person = ? AND a.state IN ('live', 'cold') AND b.state IN ('live', 'cold')
            AND NOT (a.muted OR b.muted) AND instr(a.revised_by, later)
            ORDER BY a.critical OR b.critical DESC, c.said_at DESC, a.said_at DESC LIMIT ?""",
            [person, limit],
        )
        return [Suspicion(*row) for row in rows]
