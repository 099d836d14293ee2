"""Pending plans, arranged for the Plans page."""

from collections.abc import Sequence
from datetime import datetime

from ...engine.model.plans import Plan

_HEADINGS = {
    "due": "Due",
    "upcoming": "Upcoming",
    "paused": "Paused",
    "cued": "By cue",
    "threads": "Open threads",
    "untimed": "No time set",
}


def plan_groups(pending: Sequence[Plan], now: datetime) -> list[tuple[str, str, list[Plan]]]:
    """The name, heading and plans of each group that has any, the soonest first."""
    ordered = sorted(pending, key=lambda plan: (plan.reminded_at or plan.due_at or plan.made_at, plan.id))
    groups = [
        (name, heading, [plan for plan in ordered if _group(plan, now) == name])
        for name, heading in _HEADINGS.items()
    ]
    return [group for group in groups if group[2]]


def _group(plan: Plan, now: datetime) -> str:
    if plan.kind != "reminder":
        return "cued" if plan.kind == "cue" else "threads"
    if plan.is_paused(now):
        return "paused"
    if plan.due_at is None:
        return "untimed"
    return "due" if plan.reminded_at or plan.due_at <= now else "upcoming"
