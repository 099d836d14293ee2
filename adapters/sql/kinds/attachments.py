"""What attached files have besides their words: pictures, and names."""

from collections.abc import AsyncGenerator

from ....engine.model.attachments import Picture
from ....engine.model.erasure import Erasure, literal
from ....engine.model.export import Record
from ....engine.model.journal import ERASED
from ....engine.model.losses import Loss
from ..database import Database, Queries
from ..people import touch
from .kind import DerivedKind, Destination, Line

_NAMED = "person = ? AND file != '' AND {}(literal(file), ?)"


class Attachments(DerivedKind):
    table = "pictures"
    lines = (Line("picture", Picture, "id media_type data"),)
    restored_in_part = True

    async def lose(self, tx: Queries, loss: Loss) -> None:
        await tx.run("DELETE FROM pictures WHERE (person, id) = (?, ?)", [loss.person, loss.message])

    async def scrub(self, tx: Queries, person: str, erasure: Erasure) -> None:
        """A name goes if it holds the erased text, or if nothing else is left of its file."""
        rename = "UPDATE messages SET file = ? WHERE {} RETURNING id"
        rows = list(await tx.all(rename.format(_NAMED.format("holds")), [ERASED, person, erasure.pattern]))
        for attachment in {each.message.attachment for each in erasure.redactions} - {""}:
            parts, values = "person = ? AND id > ? AND id < ?", [person, f"{attachment}-", f"{attachment}."]
            if not await tx.value(f"SELECT 1 FROM messages WHERE {parts} AND text != ?", [*values, ERASED]):
                rows += await tx.all(rename.format(parts), [ERASED, *values])
        if rows:
            await touch(tx, person, [row[0] for row in rows])

    async def holding(self, read: Queries, person: str, text: str) -> list[str]:
        sql = f"SELECT DISTINCT file FROM messages WHERE {_NAMED.format('instr')}"
        return [row[0] for row in await read.all(sql, [person, literal(text)])]

    async def export(self, database: Database, person: str) -> AsyncGenerator[Record]:
        """One at a time, since each is large."""
        sql = """SELECT p.id FROM pictures AS p JOIN messages AS m ON (m.person, m.id) = (p.person, p.id)
            WHERE p.person = ? ORDER BY p.id"""
        for (id,) in await database.read.all(sql, [person]):
            for picture in await self.select(database.read, person, [id]):
                yield picture

    async def restore(self, to: Destination, record: Picture) -> None:
        """One that has been erased here stays erased."""
        sql = "SELECT 1 FROM messages WHERE person = ? AND id = ? AND text != ?"
        if await to.tx.value(sql, [to.person, record.id, ERASED]):
            await super().restore(to, record)
