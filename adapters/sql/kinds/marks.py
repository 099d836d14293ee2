"""Local-only marks. One outlives its words, to go on holding what drew on them."""

from collections.abc import AsyncGenerator

from ....engine.model.export import LocalOnlyMark, Record
from ..database import Database, Queries
from ..sources import cite
from .kind import DerivedKind, Destination, Line, fields_of, insert_row


class Marks(DerivedKind):
    table = "marks"
    words = ("topic",)
    lines = (Line("local_only", LocalOnlyMark, "id memory topic messages filed_under"),)
    ruling = "TRUE"
    restored_in_part = True

    async def holding(self, read: Queries, person: str, text: str) -> list[str]:
        """A topic is blanked with the rest of an erasure, but is not itself something to erase."""
        return []

    async def export(self, database: Database, person: str) -> AsyncGenerator[Record]:
        held = "SELECT id FROM sources WHERE (person, source_kind, source_id) = (?, 'mark', ?) ORDER BY id"
        sql = "SELECT id, memory, topic, filed_under FROM marks WHERE person = ?"
        for id, memory, topic, filed_under in await database.read.all(sql, [person]):
            messages = tuple(row[0] for row in await database.read.all(held, [person, id]))
            yield LocalOnlyMark(id, memory, topic, messages, filed_under)

    async def restore(self, to: Destination, record: LocalOnlyMark) -> None:
        """Where its topic of the map stayed out, it becomes a topic in words, and so goes on holding."""
        sql = "SELECT id FROM topics WHERE person = ? AND id = ?"
        topic = record.filed_under if to.whole else await to.tx.value(sql, [to.person, record.filed_under])
        row = fields_of(record, "id memory topic")
        await insert_row(to.tx, self.table, person=to.person, **row, swept=0, filed_under=topic)
        for message in record.messages:
            await cite(to.tx, to.person, "held", message, "mark", [record.id])
