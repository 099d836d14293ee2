"""Plans in words, for prompts, replies and pages alike."""

from datetime import tzinfo

from ...language.calendar_words import spell_date, spell_time
from ...model.plans import Action, Plan

VERBS: dict[Action, str] = {
    "made": "Planned",
    "edited": "Changed",
    "moved": "Moved",
    "finished": "Done",
    "dropped": "Dropped",
    "reopened": "Pending again",
    "reminded": "Reminder",
    "raised": "You asked to be reminded",
    "asked": "Asked about",
    "skipped": "Skipped",
    "paused": "Paused",
    "resumed": "Resumed",
    "undone": "Undone",
}


def due(plan: Plan, zone: tzinfo) -> str:
    """The occurrence in hand, such as "Fri 6 Mar 2026, 17:00"."""
    if plan.due_at is None:
        return ""
    return (spell_date if plan.all_day else spell_time)(plan.due_at.astimezone(zone))


def when(plan: Plan, zone: tzinfo) -> str:
    """The time or the cue, as it was understood."""
    if plan.kind == "cue":
        return f"at the next mention of {plan.cue}"
    if plan.schedule is None:
        return "no time set"
    if plan.schedule.repeat is None:
        return due(plan, zone)
    at = f" at {plan.schedule.at:%H:%M}" if plan.schedule.at else ""
    return f"{plan.schedule.repeat}{at}, next on {due(plan, zone)}"
