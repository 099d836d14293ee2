"""Withholding messages on request, and putting them back."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ...engine.model.journal import Span
from ...engine.model.losses import Loss
from ...engine.ports.jobs import JobKind
from .database import IN_LIST, Database, as_json
from .jobs import enqueue
from .kinds.erase_requests import CITED_AS
from .kinds.summaries import Blocks
from .kinds.topics import Topics
from .message_rows import select_messages
from .people import touch
from .sources import cite_spans, uncite

_MADE_AGAIN = (Topics(), Blocks())
"""These word things in their own way, and are made again from what is in use."""


@dataclass(frozen=True)
class SqlWithheld:
    database: Database

    async def add(self, person: str, request: str, said: Sequence[Span], messages: Collection[str]) -> None:
        async with self.database.transaction(person, lengthy=True) as tx:
            await cite_spans(tx, person, CITED_AS, request, said)
            rows = await tx.all(
                f"""UPDATE messages SET withheld_by = ?
                WHERE person = ? AND id {IN_LIST} AND withheld_by IS NULL RETURNING key, id""",
                [request, person, as_json(list(messages))],
            )
            for key, id in rows:
                await tx.run("DELETE FROM passages WHERE message = ?", [key])
                for kind in _MADE_AGAIN:
                    await kind.lose(tx, Loss(person, id))
            await touch(tx, person, [row["id"] for row in rows])

    async def all(self, person: str) -> dict[str, str]:
        sql = "SELECT id, withheld_by FROM messages WHERE person = ? AND withheld_by IS NOT NULL"
        return {row[0]: row[1] for row in await self.database.read.all(sql, [person])}

    async def said(self, person: str, request: str) -> list[Span]:
        sql = "SELECT source_id, start, stop FROM sources WHERE (person, kind, id) = (?, ?, ?)"
        return sorted(Span(*row) for row in await self.database.read.all(sql, [person, CITED_AS, request]))

    async def release(self, person: str, request: str, notice: str, jobs: Sequence[JobKind]) -> None:
        async with self.database.transaction(person, lengthy=True) as tx:
            await uncite(tx, person, CITED_AS, request)
            sql = "UPDATE messages SET notice = ? WHERE person = ? AND reply_to = ? RETURNING id"
            replies = [row[0] for row in await tx.all(sql, [notice, person, request])]
            rows = await tx.all(
                f"""UPDATE messages SET withheld_by = NULL
                WHERE person = ? AND withheld_by = ? AND id NOT {IN_LIST} RETURNING id""",
                [person, request, as_json([request, *replies])],
            )
            ids = [row[0] for row in rows]
            await touch(tx, person, [*ids, *replies])
            where = f"m.person = ? AND id {IN_LIST} ORDER BY said_at, place"
            for message in await select_messages(tx, where, [person, as_json(ids)]):
                if message.recallable:
                    await enqueue(tx, person, message.id, ["index", "reindex"] if message.file else jobs)
