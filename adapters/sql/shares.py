"""Shared memories."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from ...engine.model.errors import NotFound
from ...engine.model.memory import Memory
from ...engine.model.shares import Share
from ...engine.ports.jobs import JobKind
from .cascade import ending_shares
from .database import Database, Queries, to_micros
from .people import touch
from .share_rows import select_shares

_NEWEST_FIRST = "ORDER BY s.shared_at DESC, s.id"


@dataclass(frozen=True)
class SqlShares:
    database: Database

    async def add(self, memory: Memory, now: datetime) -> None:
        async with self.database.transaction(memory.person) as tx:
            added = await tx.value(
                """INSERT INTO shares SELECT ?, person, id, text, ? FROM memories
                WHERE person = ? AND id = ? AND text = ?
                ON CONFLICT (person, memory) DO UPDATE SET shared_at = excluded.shared_at RETURNING 1""",
                [secrets.token_hex(8), to_micros(now), memory.person, memory.id, memory.text],
            )
            if not added:
                raise NotFound("That memory has changed, or no longer exists.")
            await touch(tx, memory.person, memory.sources)

    async def by(self, person: str) -> list[Share]:
        return await select_shares(self.database.read, f"s.person = ? {_NEWEST_FIRST}", [person])

    async def for_viewer(self, person: str, limit: int) -> list[Share]:
        where = f"s.person != ? {_NEWEST_FIRST} LIMIT ?"
        return await select_shares(self.database.read, where, [person, limit])

    async def withdraw(self, person: str, memory: str, jobs: Sequence[JobKind]) -> None:
        async def just_this(_: Queries) -> list[str]:
            return [memory]

        async with ending_shares(self.database, person, just_this, jobs):
            pass
