"""Workflows, with their parts."""

from collections import defaultdict
from collections.abc import AsyncGenerator

from ....engine.model.export import Record, TaughtPart, TaughtWorkflow
from ....engine.model.journal import Span
from ....engine.model.losses import Loss, empty_workflow_stays
from ..database import IN_LIST, Database, Queries, as_json, from_micros
from ..jobs import enqueue
from ..sources import cite, resting_on, uncite
from .kind import DerivedKind, Destination, Line, fields_of, insert_row

_COLUMNS = "id taught_at name wording corrected_at dismissed"
_AMONG = f"person = ? AND id {IN_LIST}"


class Workflows(DerivedKind):
    table = "workflows"
    words = ("name", "wording")
    lines = (Line("workflow", TaughtWorkflow, f"{_COLUMNS} parts"),)

    async def lose(self, tx: Queries, loss: Loss) -> None:
        """Parts are learnt again from what is left. A correction may repeat erased words, so it goes."""
        person = loss.person
        for cause in await resting_on(tx, person, "workflow", [loss.message]):
            parts = await tx.all(
                """DELETE FROM workflow_parts WHERE (person, cause) = (?, ?)
                RETURNING workflow, message, start, stop""",
                [person, cause],
            )
            await uncite(tx, person, "workflow", cause)
            cut = [id for id, *span in parts if not loss.is_edit and loss.takes(Span(*span))]
            await tx.run(
                f"UPDATE workflows SET name = '', wording = '' WHERE {_AMONG}", [person, as_json(cut)]
            )
            if cause != loss.message:
                await enqueue(tx, person, cause, ["learn"])
            empty = await tx.all(
                f"""SELECT id, dismissed, name, wording FROM workflows AS w WHERE {_AMONG} AND NOT EXISTS
                (SELECT 1 FROM workflow_parts AS p WHERE (p.person, workflow) = (w.person, w.id))""",
                [person, as_json([part[0] for part in parts])],
            )
            gone = [id for id, *ruled in empty if not empty_workflow_stays(loss, cause, ruled_on=any(ruled))]
            await tx.run(f"DELETE FROM workflows WHERE {_AMONG}", [person, as_json(gone)])

    async def export(self, database: Database, person: str) -> AsyncGenerator[Record]:
        parts = defaultdict[str, list[TaughtPart]](list)
        sql = "SELECT workflow, cause, role, message, start, stop FROM workflow_parts WHERE person = ?"
        for id, cause, role, *span in await database.read.all(sql, [person]):
            parts[id].append(TaughtPart(cause, role, Span(*span)))
        sql = f"SELECT {', '.join(_COLUMNS.split())} FROM workflows WHERE person = ?"
        for id, at, name, wording, corrected, dismissed in await database.read.all(sql, [person]):
            corrected = corrected and from_micros(corrected)
            yield TaughtWorkflow(
                id, from_micros(at), name, wording, corrected, bool(dismissed), (*parts[id],)
            )

    async def restore(self, to: Destination, record: TaughtWorkflow) -> None:
        await insert_row(to.tx, self.table, person=to.person, **fields_of(record, _COLUMNS))
        for part in record.parts:
            await to.tx.run(
                "INSERT INTO workflow_parts VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                [
                    to.person,
                    record.id,
                    part.cause,
                    part.role,
                    part.span.message,
                    part.span.start,
                    part.span.end,
                ],
            )
            await cite(to.tx, to.person, "workflow", part.cause, "message", {part.cause, part.span.message})
