"""Plans, and each change to them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Unpack

from ...engine.model.corrections import Which
from ...engine.model.plans import Plan, PlanChange
from .database import Database, Queries, to_micros
from .logs import matching
from .people import touch
from .plan_rows import select_plan_changes, select_plans, to_json, write_plan

_REDRAWN = 3


@dataclass(frozen=True)
class SqlPlans:
    database: Database

    async def get(self, person: str, id: str) -> Plan | None:
        return next(iter(await select_plans(self.database.read, "person = ? AND id = ?", [person, id])), None)

    async def pending(self, person: str) -> list[Plan]:
        return await select_plans(
            self.database.read, "person = ? AND state = 'pending' ORDER BY last_change", [person]
        )

    async def closed(self, person: str, limit: int) -> list[Plan]:
        where = "person = ? AND state IN ('done', 'dropped') ORDER BY last_change DESC LIMIT ?"
        return await select_plans(self.database.read, where, [person, limit])

    async def waking(self, now: datetime, limit: int) -> list[Plan]:
        return await select_plans(
            self.database.read, "wake_at <= ? ORDER BY wake_at LIMIT ?", [to_micros(now), limit]
        )

    async def apply(self, change: PlanChange) -> bool:
        plan, before = change.after, change.before
        async with self.database.transaction(plan.person) as tx:
            found = await select_plans(tx, "person = ? AND id = ?", [plan.person, plan.id])
            replaced = await tx.value(
                "SELECT replaced_by FROM messages WHERE person = ? AND id = ?", [plan.person, change.source]
            )
            if replaced or [to_json(each) for each in found] != ([to_json(before)] if before else []):
                return False
            await write_plan(tx, plan)
            await log_plan_change(tx, change)
        return True

    async def log(self, person: str, **which: Unpack[Which]) -> dict[int, PlanChange]:
        return await select_plan_changes(self.database.read, *matching(person, "c.plan = ?", **which))


async def log_plan_change(tx: Queries, change: PlanChange) -> None:
    person, id = change.after.person, change.after.id
    key = await tx.value(
        "INSERT INTO plan_changes VALUES (NULL, ?, ?, ?, ?, ?, ?) RETURNING key",
        [
            person,
            id,
            change.action,
            change.source,
            change.before and to_json(change.before),
            to_json(change.after),
        ],
    )
    await tx.run("UPDATE plans SET last_change = ? WHERE person = ? AND id = ?", [key, person, id])
    noted = await tx.all(
        """SELECT source FROM plan_changes WHERE (person, plan) = (?, ?) AND source IS NOT NULL
        ORDER BY key DESC LIMIT ?""",
        [person, id, _REDRAWN],
    )
    await touch(tx, person, [row["source"] for row in noted])
