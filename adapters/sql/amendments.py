"""Corrections to topics and subjects, and their log."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Unpack

from ...engine.model.amendments import Amendment, Edit
from ...engine.model.corrections import Which
from ...engine.model.errors import BadInput
from .database import Database, Queries, Row, as_json, from_micros, to_micros
from .logs import matching
from .topics import forget_gists


@dataclass(frozen=True)
class SqlAmendments:
    database: Database

    async def apply(self, person: str, amendment: Amendment) -> int:
        async with self.database.transaction(person, lengthy=True) as tx:
            if not await _edit(tx, person, amendment, amendment.edits):
                raise BadInput("That has changed meanwhile, so nothing was done. Try again.")
            values = [amendment.by, amendment.reason, amendment.about, amendment.other]
            return await tx.value(
                "INSERT INTO amendments VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, FALSE) RETURNING key",
                [person, to_micros(amendment.at), *values, as_json(amendment.edits)],
            )

    async def revert(self, person: str, key: int) -> None:
        async with self.database.transaction(person, lengthy=True) as tx:
            sql = "SELECT * FROM amendments WHERE (person, key) = (?, ?) AND NOT undone"
            if (row := await tx.one(sql, [person, key])) is None:
                return
            amendment = amendment_from(row)
            if not await _edit(
                tx, person, amendment, [edit.reversed() for edit in reversed(amendment.edits)]
            ):
                raise BadInput("A later change rests on this one. Undo that first.")
            await tx.run("UPDATE amendments SET undone = TRUE WHERE (person, key) = (?, ?)", [person, key])

    async def log(self, person: str, **which: Unpack[Which]) -> list[Amendment]:
        where, parameters = matching(person, "? IN (c.about, c.other)", "NULL", **which)
        rows = await self.database.read.all(f"SELECT * FROM amendments AS c WHERE {where}", parameters)
        return [amendment_from(row) for row in rows]


async def _edit(tx: Queries, person: str, amendment: Amendment, edits: Sequence[Edit]) -> bool:
    """False if a field has neither value, or its target has gone. A record that has gone is passed over."""
    for record, id, field, old, new in edits:
        where = "WHERE (person, id) = (?, ?)"
        row = await tx.one(f"SELECT {field} FROM {record}s {where}", [person, id])
        if row and row[0] not in (old, new):
            return False
        if row and field == "topic":
            open_topic = f"SELECT 1 FROM topics {where} AND (merged_into IS NULL OR id = ?)"
            merged_here = amendment.other if amendment.edits[0].field == "merged_into" else ""
            if not await tx.value(open_topic, [person, new, merged_here]):
                return False
        await tx.run(f"UPDATE {record}s SET {field} = ? {where}", [new, person, id])
    if amendment.other:
        await forget_gists(tx, person, [amendment.about, amendment.other])
    return True


def amendment_from(row: Row) -> Amendment:
    return Amendment(
        about=row["about"],
        reason=row["reason"],
        edits=[Edit(*edit) for edit in json.loads(row["edits"])],
        at=from_micros(row["at"]),
        by=row["author"],
        other=row["other"],
        key=row["key"],
        undone=bool(row["undone"]),
    )
