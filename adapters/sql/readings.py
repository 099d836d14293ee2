"""How each message was read. No words are kept here."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from ...engine.model.journal import Message, Span
from ...engine.model.reading import MessageInContext, Statement
from .database import IN_LIST, Database, as_json


@dataclass(frozen=True)
class SqlReadings:
    database: Database

    async def save(self, person: str, said: Sequence[MessageInContext]) -> None:
        rows = [
            (_written(each.statements), person, each.message.id, each.message.text)
            for each in said
            if each.message.role == "user"
        ]
        if rows:
            async with self.database.transaction(person) as tx:
                await tx.run_many(
                    """INSERT INTO readings SELECT person, id, ? FROM messages
                    WHERE person = ? AND id = ? AND text = ? AND replaced_by IS NULL
                    ON CONFLICT (person, message) DO UPDATE SET statements = excluded.statements""",
                    rows,
                )

    async def of(self, person: str, messages: Sequence[Message]) -> list[MessageInContext]:
        sql = f"SELECT message, statements FROM readings WHERE person = ? AND message {IN_LIST}"
        rows = await self.database.read.all(sql, [person, as_json([each.id for each in messages])])
        found = {
            id: [
                Statement(Span(id, start, end), voice, kept)
                for start, end, voice, kept in json.loads(written)
            ]
            for id, written in rows
        }
        return [MessageInContext(each, statements=found.get(each.id, ())) for each in messages]


def _written(statements: Sequence[Statement]) -> str:
    return as_json([[each.span.start, each.span.end, each.voice, each.kept] for each in statements])
