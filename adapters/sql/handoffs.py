"""Hand-offs, and the sittings that they are drawn from."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from ...engine.model.handoffs import Handoff
from ...engine.model.journal import Message
from .database import Database, to_micros
from .kinds.handoffs import Handoffs
from .memory_changes import still_as_read
from .message_rows import select_messages
from .sources import uncite

_KIND = Handoffs()
_REACH = timedelta(days=1)
"""Messages are indexed by time and not by sitting."""


@dataclass(frozen=True)
class SqlHandoffs:
    database: Database

    async def sitting(self, message: Message, first: int, last: int) -> list[Message]:
        where = """m.person = ? AND replaced_by IS NULL AND said_at BETWEEN ? AND ? AND sitting = ?
            AND file = '' ORDER BY said_at {0}, place {0} LIMIT ?"""
        around = to_micros(message.said_at - _REACH), to_micros(message.said_at + _REACH)
        read, values = self.database.read, [message.person, *around, message.sitting]
        end = await select_messages(read, where.format("DESC"), [*values, last])
        start = await select_messages(read, where.format("ASC"), [*values, first]) if len(end) == last else []
        return list({each.id: each for each in (*start, *reversed(end))}.values())

    async def latest(self, person: str, before: datetime, limit: int) -> list[Handoff]:
        return await self._select(
            person, "ended_at <= ? ORDER BY ended_at DESC LIMIT ?", [to_micros(before), limit]
        )

    async def during(self, person: str, times: Sequence[datetime]) -> list[Handoff]:
        if not times:
            return []
        tests = " OR ".join(["? BETWEEN began_at AND ended_at"] * len(times))
        values = [to_micros(time) for time in (min(times), *times)]
        return await self._select(person, f"ended_at >= ? AND ({tests})", values)

    async def replace(
        self, person: str, old: Sequence[Handoff], new: Handoff | None, read: Sequence[Message]
    ) -> None:
        async with self.database.transaction(person) as tx:
            if not all([await still_as_read(tx, message) for message in read]):
                return
            for id in {each.id for each in (*old, new) if each}:
                await tx.run("DELETE FROM handoffs WHERE (person, id) = (?, ?)", [person, id])
                await uncite(tx, person, _KIND.cited_as, id)
            if new:
                await _KIND.insert(tx, person, new)

    async def _select(self, person: str, where: str, values: Sequence[object]) -> list[Handoff]:
        read = self.database.read
        rows = await read.all(f"SELECT id FROM handoffs WHERE person = ? AND {where}", [person, *values])
        return await _KIND.select(read, person, [row[0] for row in rows]) if rows else []
