"""Plans as rows."""

import json
from dataclasses import asdict
from datetime import date, datetime, time
from typing import Any

from ...engine.language.repeats import Repeat
from ...engine.language.schedule import Schedule
from ...engine.language.when.timing import Doubt
from ...engine.model.anchors import Anchor
from ...engine.model.journal import Span
from ...engine.model.plans import Plan, PlanChange
from .database import Parameters, Queries, to_micros
from .sources import cite

_INSTANTS = ("made_at", "due_at", "wake_at", "reminded_at")


def to_json(plan: Plan) -> str:
    return json.dumps(asdict(plan), ensure_ascii=False, default=lambda value: value.isoformat())


def from_json(text: str) -> Plan:
    values = json.loads(text)
    values |= {name: values[name] and datetime.fromisoformat(values[name]) for name in _INSTANTS}
    values |= {
        name: tuple(map(datetime.fromisoformat, values.get(name, ()))) for name in ("skipped", "added")
    }
    values["paused_until"] = values.get("paused_until") and date.fromisoformat(values["paused_until"])
    values["source"] = values["source"] and Span(**values["source"])
    values["schedule"] = values["schedule"] and _schedule(values["schedule"])
    values["doubt"] = _doubt(values.get("doubt", {}))
    values["anchor"] = values.get("anchor") and _anchor(values["anchor"])
    return Plan(**values)


def _anchor(values: dict[str, Any]) -> Anchor:
    values |= {name: values[name] and datetime.fromisoformat(values[name]) for name in ("start", "due_at")}
    return Anchor(**values)


def _doubt(values: dict[str, Any]) -> Doubt:
    other = _schedule(values["other"]) if values.get("other") else None
    return Doubt(other, tuple(values.get("unused", ())), tuple(values.get("assumed", ())))


def _schedule(values: dict[str, Any]) -> Schedule:
    """What the first release did not store takes its default."""
    return Schedule(
        date.fromisoformat(values["day"]),
        values["at"] and time.fromisoformat(values["at"]),
        values["repeat"] and _repeat(values["repeat"]),
        tuple(map(time.fromisoformat, values.get("also_at", ()))),
        tuple(map(date.fromisoformat, values.get("also_on", ()))),
        tuple(map(date.fromisoformat, values.get("except_on", ()))),
        values.get("zone", ""),
    )


def _repeat(values: dict[str, Any]) -> Repeat:
    lists = {name: tuple(values.get(name, ())) for name in ("weekdays", "nth", "monthdays", "months")}
    until = values.get("until") and date.fromisoformat(values["until"])
    return Repeat(values["unit"], values["every"], **lists, count=values.get("count"), until=until)


async def select_plans(queries: Queries, where: str, parameters: Parameters) -> list[Plan]:
    return [
        from_json(row["plan"])
        for row in await queries.all(f"SELECT plan FROM plans WHERE {where}", parameters)
    ]


async def select_plan_changes(queries: Queries, where: str, parameters: Parameters) -> dict[int, PlanChange]:
    sql = f"SELECT key, action, before, after, source FROM plan_changes AS c WHERE {where}"
    return {
        key: PlanChange(action, before and from_json(before), from_json(after), source)
        for key, action, before, after, source in await queries.all(sql, parameters)
    }


async def write_plan(tx: Queries, plan: Plan) -> None:
    await tx.run(
        """INSERT INTO plans (person, id, state, wake_at, plan) VALUES (?1, ?2, ?3, ?4, ?5)
        ON CONFLICT (person, id) DO UPDATE SET state = ?3, wake_at = ?4, plan = ?5""",
        [plan.person, plan.id, plan.state, plan.wake_at and to_micros(plan.wake_at), to_json(plan)],
    )
    await cite(tx, plan.person, "plan", plan.id, "message", [plan.source.message] if plan.source else [])
