"""A plan's time or cue, as the pages put it."""

from dataclasses import replace
from datetime import datetime

from ...engine.features.plans.wording import departures, lead, rule
from ...engine.model.plans import Plan
from .wording import Calendar

_NEAR_DAYS = {-1: "yesterday", 0: "today", 1: "tomorrow"}


def when(plan: Plan, calendar: Calendar) -> str:
    """As it was understood. It names the date, so it stays true under an old message."""
    if plan.kind == "cue":
        return f"when you mention {plan.cue}"
    if plan.repeats and (unusual := departures(plan, calendar.zone)):
        return _repeat(plan) + unusual
    if plan.schedule is None or plan.due_at is None:
        return "no time set"
    if plan.schedule.repeat:
        return f"{_repeat(plan)}, from {_date(plan.due_at, calendar)}"
    if plan.repeats:
        return _repeat(plan)
    return _date(plan.due_at, calendar) + _clock(plan, calendar) + lead(plan)


def standing(plan: Plan, calendar: Calendar) -> str:
    """Where it stands today."""
    return _standing(plan, calendar) + (departures(plan, calendar.zone) if plan.state == "pending" else "")


def _standing(plan: Plan, calendar: Calendar) -> str:
    if plan.due_at is None or (plan.repeats and plan.state != "pending"):
        return _repeat(plan) if plan.repeats else when(plan, calendar)
    due = _near(plan.due_at, calendar) + _clock(plan, calendar)
    if not plan.repeats:
        return due + lead(plan)
    if plan.reminded_at:
        return f"reminded {_near(plan.reminded_at, calendar)} · {_repeat(plan)}"
    assert plan.schedule
    plain = plan.schedule.repeat and not (plan.schedule.also_at or plan.schedule.zone)
    return f"{due} · {rule(replace(plan.schedule, at=None) if plain else plan.schedule)}"


def _repeat(plan: Plan) -> str:
    assert plan.schedule
    return rule(plan.schedule)


def _clock(plan: Plan, calendar: Calendar) -> str:
    return "" if plan.all_day or plan.due_at is None else f", {calendar.clock(plan.due_at)}"


def _date(time: datetime, calendar: Calendar) -> str:
    return f"{time.astimezone(calendar.zone):%a} {calendar.short_day(time)}"


def _near(time: datetime, calendar: Calendar) -> str:
    days = (time.astimezone(calendar.zone).date() - calendar.now.astimezone(calendar.zone).date()).days
    return _NEAR_DAYS.get(days) or _date(time, calendar)
