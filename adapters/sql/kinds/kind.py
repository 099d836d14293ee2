"""A kind of thing that is derived from the journal, and all that the store must do for it."""

import json
from collections.abc import AsyncGenerator, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, partial
from typing import Any, NamedTuple, get_type_hints

from ....engine.language.caches import cached
from ....engine.model.erasure import Erasure, literal
from ....engine.model.export import Record
from ....engine.model.journal import Message, Span
from ....engine.model.losses import Loss
from ....engine.model.marks import Link
from ..database import IN_LIST, Database, Names, Queries, Values, as_json, decoded, from_micros, to_micros
from ..sources import cite_spans, resting_on, uncite

_SPANS = tuple[Span, ...]


class Line(NamedTuple):
    """A type of line in an export. Its fields are listed, so that a new one cannot carry a secret out."""

    name: str
    record: type
    fields: str


@dataclass(frozen=True)
class Destination:
    """Where an export is being restored."""

    tx: Queries
    person: str
    whole: bool
    """False if part of the history is here already, and only new messages are taken."""
    sittings: int
    """How many to count on from."""


class DerivedKind:
    """The defaults suit a table keyed by `(person, id)`, with a column for each field of its first line.

    A field of type `tuple[Span, ...]` has no column: it is what the row rests on, and is kept in `sources`.
    Local-only needs no more than that whatever offers a row to a model names the messages of those spans.
    """

    table: str
    cited_as: str = ""
    """Its `sources.kind`, if its rows have spans."""
    words: Sequence[str] = ()
    """The columns with text, which an erasure searches, shows and blanks."""
    lines: Sequence[Line] = ()
    order = "id"
    ruling: str | None = None
    """Which of its rows are the person's word on their `memory`, which a rebuild must then leave alone."""
    restored_in_part = False
    """Whether it comes in with the new messages of an export that is not restored whole."""

    # Edits and erasure.

    def after(self, record: Any, loss: Loss) -> Record | None:
        """What is left of a row that cites the message. Spans that stay are moved for it."""
        return None if any(map(loss.takes, self._spans(record))) else record

    async def lose(self, tx: Queries, loss: Loss) -> None:
        for record in await self._citing(tx, loss.person, [loss.message]):
            if (left := self.after(record, loss)) != record:
                await tx.run(
                    f"DELETE FROM {self.table} WHERE (person, id) = (?, ?)", [loss.person, record.id]
                )
                await uncite(tx, loss.person, self.cited_as, record.id)
                if left:
                    await self.insert(tx, loss.person, left)

    async def regain(self, tx: Queries, message: Message, at: datetime) -> None:
        """Put back in use whatever an edit left in place, now that its message is chosen again."""

    async def drop(self, tx: Queries, person: str, erasure: Erasure) -> None:
        """Delete the rows that an erasure names, before any message is cut."""

    async def scrub(self, tx: Queries, person: str, erasure: Erasure) -> None:
        """Leave the erased text nowhere, after the messages are cut."""
        for column in self.words if erasure.needle else ():
            sql = f"UPDATE {self.table} SET {column} = '' WHERE person = ? AND holds(literal({column}), ?)"
            await tx.run(sql, [person, erasure.pattern])

    async def holding(self, read: Queries, person: str, text: str) -> list[str]:
        """Its words that hold this text."""
        sql = "SELECT {0} FROM {1} WHERE person = ? AND instr(literal({0}), ?)"
        return [
            row[0]
            for column in self.words
            for row in await read.all(sql.format(column, self.table), [person, literal(text)])
        ]

    async def drawn_from(self, read: Queries, person: str, cuts: Sequence[Span]) -> list[str]:
        """Its words that rest on any of these."""
        records = await self._citing(read, person, [cut.message for cut in cuts])
        cut = [each for each in records if any(s.overlaps(c) for s in self._spans(each) for c in cuts)]
        return [getattr(record, column) for record in cut for column in self.words]

    # Local-only, for a kind by way of which one message can repeat another.

    async def following(self, read: Queries, person: str, messages: Collection[str]) -> list[str]:
        """The messages that might draw on these."""
        return []

    async def links(self, read: Queries, person: str, messages: Collection[str]) -> list[Link]:
        """What these messages do draw on."""
        return []

    # Export.

    async def export(self, database: Database, person: str) -> AsyncGenerator[Record]:
        for record in await self.select(database.read, person) if self.lines else ():
            yield record

    async def restore(self, to: Destination, record: Any) -> None:
        await self.insert(to.tx, to.person, record)

    # Rows.

    async def insert(self, tx: Queries, person: str, record: Any, **more: object) -> None:
        row = {name: getattr(record, name) for name, kind in self._fields.items() if kind != _SPANS}
        await insert_row(tx, self.table, person=person, **row, **more)
        await cite_spans(tx, person, self.cited_as, record.id, self._spans(record))

    async def select(self, read: Queries, person: str, ids: Sequence[str] | None = None) -> list[Any]:
        if ids is None:
            return await self.where(read, person, "TRUE", keep=False)
        return await self.where(read, person, f"id {IN_LIST}", as_json(ids))

    async def where(
        self, read: Queries, person: str, test: str, *values: object, keep: bool = True
    ) -> list[Any]:
        """With `keep`, the records are cached, as suits the few that are read at every turn."""
        spans = f""", (SELECT json_group_array(json_array(s.source_id, s.start, s.stop)) FROM sources AS s
            WHERE (s.person, s.kind, s.id) = (t.person, '{self.cited_as}', t.id)) AS cited"""
        sql = f"""SELECT t.* {spans if self.cited_as else ""} FROM {self.table} AS t
            WHERE person = ? AND {test} ORDER BY +{self.order}"""
        return decoded(await read.all(sql, [person, *values]), partial(_kept, self) if keep else self.decode)

    def decode(self, names: Names, values: Values) -> Any:
        row = dict(zip(names, values, strict=True))
        spans = tuple(Span(*each) for each in sorted(json.loads(row.get("cited", "[]"))))
        fields = self._fields.items()
        return self.lines[0].record(
            **{name: spans if kind == _SPANS else _read(kind, row[name]) for name, kind in fields}
        )

    @cached_property
    def _fields(self) -> dict[str, Any]:
        types = get_type_hints(self.lines[0].record)
        return {name: types[name] for name in self.lines[0].fields.split()}

    def _spans(self, record: Any) -> list[Span]:
        return [s for name, kind in self._fields.items() if kind == _SPANS for s in getattr(record, name)]

    async def _citing(self, read: Queries, person: str, messages: Sequence[str]) -> list[Any]:
        ids = self.cited_as and await resting_on(read, person, self.cited_as, messages)
        return await self.select(read, person, ids) if ids else []


_kept = cached(1_024)(DerivedKind.decode)


async def insert_row(tx: Queries, table: str, **row: object) -> None:
    """A row that is here already stays as it is."""
    await tx.run(
        f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))}) ON CONFLICT DO NOTHING",
        [to_micros(value) if isinstance(value, datetime) else value for value in row.values()],
    )


def fields_of(record: object, names: str) -> dict[str, object]:
    return {name: getattr(record, name) for name in names.split()}


def _read(kind: Any, value: Any) -> object:
    if value is not None and kind in (datetime, datetime | None):
        return from_micros(value)
    return bool(value) if kind is bool else value
