"""Plans, with their changes."""

from collections.abc import AsyncGenerator

from ....engine.model.erasure import Erasure
from ....engine.model.export import Record
from ....engine.model.losses import Loss, plans_put_back
from ....engine.model.plans import Plan, PlanChange
from ..database import IN_LIST, Database, Queries, as_json
from ..people import touch
from ..plan_rows import select_plan_changes, select_plans, write_plan
from ..plans import SqlPlans, log_plan_change
from ..sources import resting_on
from .kind import DerivedKind, Destination, Line

_AMONG = f"person = ? AND id {IN_LIST}"
_ALL = 2**31


class Plans(DerivedKind):
    table = "plans"
    lines = (
        Line(
            "plan",
            Plan,
            "id kind text made_at source schedule cue anchor state due_at wake_at reminded_at"
            " doubt skipped added paused_until",
        ),
        Line("plan_change", PlanChange, "action before after source"),
    )

    async def lose(self, tx: Queries, loss: Loss) -> None:
        if not loss.is_edit:
            return
        person, caused = loss.person, "(person, source) = (?, ?)"
        made = await resting_on(tx, person, "plan", [loss.message])
        changes = await _changes(tx, caused, [person, loss.message])
        made = [*made, *(each.after.id for each in changes if each.before is None)]
        await tx.run(f"DELETE FROM plans WHERE {_AMONG}", [person, as_json(made)])
        current = await select_plans(tx, _AMONG, [person, as_json([each.after.id for each in changes])])
        for plan in plans_put_back(changes, current):
            await write_plan(tx, plan)
        await tx.run(f"DELETE FROM plan_changes WHERE {caused}", [person, loss.message])

    async def drop(self, tx: Queries, person: str, erasure: Erasure) -> None:
        values = [person, as_json([plan.id for plan in erasure.plans])]
        noted = await tx.all(f"SELECT source FROM plan_changes WHERE person = ? AND plan {IN_LIST}", values)
        await touch(tx, person, [row["source"] for row in noted if row["source"]])
        await tx.run(f"DELETE FROM plans WHERE {_AMONG}", values)

    async def export(self, database: Database, person: str) -> AsyncGenerator[Record]:
        plans = SqlPlans(database)
        changes = await _changes(database.read, "person = ?", [person])
        for record in (*await plans.pending(person), *await plans.closed(person, _ALL), *changes):
            yield record

    async def restore(self, to: Destination, record: Plan | PlanChange) -> None:
        await (write_plan(to.tx, record) if isinstance(record, Plan) else log_plan_change(to.tx, record))


async def _changes(read: Queries, where: str, values: list[str]) -> list[PlanChange]:
    return list((await select_plan_changes(read, f"{where} ORDER BY +key", values)).values())
