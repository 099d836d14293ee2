"""The blocks of rolling summaries."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from ...engine.model.journal import Message, Span
from ...engine.model.summaries import Block, Line, Position
from .database import Database, Queries, Row, as_json, from_micros, to_micros
from .memory_changes import still_as_read
from .message_rows import select_messages
from .sources import cite, uncite

_FAR = 2**62
_AT_LEVEL = "FROM blocks WHERE person = ? AND level = ? AND (end_at, end_place)"


@dataclass(frozen=True)
class SqlSummaries:
    database: Database

    async def messages(
        self, person: str, after: Position | None, through: Position | None, limit: int
    ) -> list[Message]:
        where = """m.person = ? AND replaced_by IS NULL AND file = '' AND (said_at, place) > (?, ?)
            AND (said_at, place) <= (?, ?) ORDER BY said_at, place LIMIT ?"""
        values = [person, *_columns(after, -_FAR), *_columns(through, _FAR), limit]
        return await select_messages(self.database.read, where, values)

    async def blocks(
        self, person: str, level: int, after: Position | None, limit: int, through: Position | None = None
    ) -> list[Block]:
        sql = f"""SELECT * {_AT_LEVEL} > (?, ?) AND (end_at, end_place) <= (?, ?)
            ORDER BY end_at, end_place LIMIT ?"""
        rows = await self.database.read.all(
            sql, [person, level, *_columns(after, -_FAR), *_columns(through, _FAR), limit]
        )
        return [_block(row) for row in rows]

    async def end_before(self, person: str, level: int, position: Position | None) -> Position | None:
        sql = f"SELECT end_at, end_place {_AT_LEVEL} < (?, ?) ORDER BY end_at DESC, end_place DESC LIMIT 1"
        row = await self.database.read.one(sql, [person, level, *_columns(position, _FAR)])
        return (from_micros(row[0]), row[1]) if row else None

    async def mark(self, person: str, positions: Sequence[Position]) -> None:
        async with self.database.transaction(person) as tx:
            for position in positions:
                await _mark(tx, person, 1, position)

    async def stale(self, person: str) -> Block | None:
        sql = "SELECT * FROM blocks INDEXED BY blocks_stale WHERE person = ? AND stale ORDER BY level LIMIT 1"
        row = await self.database.read.one(sql, [person])
        return _block(row) if row else None

    async def save(self, person: str, block: Block, sources: Sequence[str]) -> None:
        lines = [
            (each.span.message, each.span.start, each.span.end, each.said_at.isoformat(), each.weight)
            for each in block.lines
        ]
        values = [*_columns(block.end, 0), block.id, to_micros(block.first_at), block.exchanges]
        async with self.database.transaction(person) as tx:
            await tx.run("DELETE FROM blocks WHERE (person, id) = (?, ?)", [person, block.id])
            await uncite(tx, person, "block", block.id)
            await tx.run(
                "INSERT INTO blocks VALUES (?, ?, ?, ?, ?, ?, ?, FALSE, ?, '')",
                [person, block.level, *values, as_json(lines)],
            )
            await cite(tx, person, "block", block.id, "message", sources)
            await _mark(tx, person, block.level + 1, block.end)

    async def save_prose(self, person: str, block: Block, prose: str, read: Sequence[Message]) -> None:
        async with self.database.transaction(person) as tx:
            if all([await still_as_read(tx, message) for message in read]):
                await tx.run(
                    "UPDATE blocks SET prose = ? WHERE (person, id, exchanges) = (?, ?, ?) AND NOT stale",
                    [prose, person, block.id, block.exchanges],
                )


async def _mark(tx: Queries, person: str, level: int, position: Position) -> None:
    await tx.run(
        f"""UPDATE blocks SET stale = TRUE, prose = '' WHERE person = ?
        AND id = (SELECT id {_AT_LEVEL} >= (?, ?) ORDER BY end_at, end_place LIMIT 1)""",
        [person, person, level, *_columns(position, 0)],
    )


def _columns(position: Position | None, otherwise: int) -> tuple[int, int]:
    return (to_micros(position[0]), position[1]) if position else (otherwise, 0)


def _block(row: Row) -> Block:
    lines = tuple(
        Line(Span(message, start, end), datetime.fromisoformat(at), weight)
        for message, start, end, at, weight in json.loads(row["lines"])
    )
    end = from_micros(row["end_at"]), row["end_place"]
    return Block(row["level"], end, from_micros(row["first_at"]), row["exchanges"], lines, row["prose"])
