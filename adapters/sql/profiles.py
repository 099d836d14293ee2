"""The entries of profiles."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...engine.model.profile import ProfileEntry
from .database import IN_LIST, Database, as_json, from_micros


@dataclass(frozen=True)
class SqlProfiles:
    database: Database

    async def entries(self, person: str) -> list[ProfileEntry]:
        rows = await self.database.read.all(
            """SELECT memory, aspect, last_said_at, left_out, successor,
                state = 'live' AND NOT (muted OR critical OR pinned) AND expires_at IS NULL
            FROM profile_entries AS e CROSS JOIN memories AS m
            WHERE e.person = ? AND (m.person, m.id) = (e.person, e.memory)""",
            [person],
        )
        return [
            ProfileEntry(memory, aspect, from_micros(at), bool(left_out), bool(usable), successor)
            for memory, aspect, at, left_out, successor, usable in rows
        ]

    async def add(self, person: str, entries: Sequence[ProfileEntry]) -> None:
        async with self.database.transaction(person) as tx:
            await tx.run_many(
                """INSERT INTO profile_entries SELECT person, id, ?, ? FROM memories
                WHERE person = ? AND id = ? ON CONFLICT DO NOTHING""",
                [(entry.aspect, entry.left_out, person, entry.memory) for entry in entries],
            )

    async def drop(self, person: str, memories: Sequence[str]) -> None:
        if memories:
            async with self.database.transaction(person) as tx:
                sql = f"DELETE FROM profile_entries WHERE person = ? AND memory {IN_LIST}"
                await tx.run(sql, [person, as_json(list(memories))])

    async def leave_out(self, person: str, memory: str, left_out: bool) -> bool:
        async with self.database.transaction(person) as tx:
            sql = "UPDATE profile_entries SET left_out = ? WHERE (person, memory) = (?, ?) RETURNING 1"
            return bool(await tx.value(sql, [left_out, person, memory]))
