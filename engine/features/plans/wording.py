"""Plans in words, for prompts, replies and pages alike."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, tzinfo
from itertools import islice

from ...language.calendar_words import spell_date, spell_time
from ...language.markdown import literal
from ...language.repeats import listed
from ...language.schedule import Schedule
from ...model.plans import UNTIL_RESUMED, Action, Plan

_MINUTES = {"day": 1_440, "hour": 60, "minute": 1}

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

_SHOWN, _SOUGHT = 2, 1_000


def due(plan: Plan, zone: tzinfo) -> str:
    """The occurrence in hand, such as "Fri 6 Mar 2026, 17:00"."""
    if plan.due_at is None:
        return ""
    return (spell_date if plan.all_day else spell_time)(plan.due_at.astimezone(zone))


def lead(plan: Plan) -> str:
    """Such as ", 30 minutes before “Dentist”", if it hangs on an event."""
    if not (anchor := plan.hangs_on):
        return ""
    minutes = abs(anchor.minutes)
    count, unit = next((minutes // size, unit) for unit, size in _MINUTES.items() if minutes % size == 0)
    side = "after" if anchor.minutes < 0 else "before"
    return f", {count} {unit}{'s' * (count != 1)} {side} “{anchor.title or anchor.words}”"


def when(plan: Plan, zone: tzinfo) -> str:
    """The time or the cue, as it was understood."""
    if plan.kind == "cue":
        return f"at the next mention of {plan.cue}"
    if plan.schedule is None:
        return "no time set"
    if not plan.repeats:
        return due(plan, zone) + lead(plan)
    said = rule(plan.schedule) + departures(plan, zone)
    return f"{said}, next on {due(plan, zone)}" if plan.wake_at else said


def departures(plan: Plan, zone: tzinfo) -> str:
    """How a series departs from its rule, each after a comma."""

    def spelt(moments: Sequence[datetime]) -> str:
        more = [f"{len(moments) - _SHOWN} more"] if len(moments) > _SHOWN else []
        return listed([*(spell_time(each.astimezone(zone)) for each in moments[:_SHOWN]), *more])

    said = ""
    if until := plan.paused_until:
        said += f", paused until {'you resume it' if until == UNTIL_RESUMED else spell_date(until)}"
    if left_out := [each for each in plan.skipped if each not in plan.added]:
        said += f", not on {spelt(left_out)}"
    return said + (f", once on {spelt(plan.added)}" if plan.added else "")


def rule(schedule: Schedule) -> str:
    """All that it holds: the days, each time, the zone, the end and the exceptions."""
    repeat, days = schedule.repeat, [spell_date(day) for day in sorted(schedule.also_on)]
    first = str(replace(repeat, count=None, until=None)) if repeat else spell_date(schedule.day)
    times = listed([f"{each:%H:%M}" for each in schedule.times])
    said = listed([first, *days])
    if times:
        said += f" {'from' if repeat and repeat.within_a_day else 'at'} {times}"
    if schedule.zone:
        said += f" {schedule.zone.rpartition('/')[2].replace('_', ' ')} time"
    if repeat and repeat.count:
        said += f", on {repeat.count} days" if schedule.also_at else f", {repeat.count} times"
    elif repeat and repeat.until:
        said += f" until {spell_date(repeat.until)}"
    if schedule.except_on:
        said += f", except {listed([spell_date(day) for day in sorted(schedule.except_on)])}"
    return said


def next_few(plan: Plan, zone: tzinfo) -> str:
    """Of a plan that repeats: the few occurrences after the one in hand, and its end."""
    schedule = plan.schedule
    if not (schedule and schedule.several and plan.wake_at):
        return ""
    ends = not schedule.repeat or schedule.repeat.count or schedule.repeat.until
    later = list(islice(plan.upcoming(zone, plan.wake_at), _SOUGHT if ends else _SHOWN))
    if not later:
        return "That is the last."
    spell = spell_time if schedule.at else spell_date
    then = "; ".join(spell(each.astimezone(zone)) for each in later[:_SHOWN])
    if not ends:
        return f"Then {then}, and so on with no end."
    if len(later) <= _SHOWN:
        return f"Then {then}, which is the last."
    if len(later) == _SOUGHT:
        return f"Then {then}, and so on."
    return f"Then {then}. The last is on {spell(later[-1].astimezone(zone))}."


def doubts(plan: Plan) -> str:
    """What the person must hear of how their words were read. Only those words are in quotation marks."""
    doubt, said = plan.doubt, list[str]()
    if doubt.unused:
        said.append(f"I did not use {_quoted(doubt.unused)}.")
    if doubt.assumed:
        said.append(f"I had to guess at {_quoted(doubt.assumed)}.")
    if doubt.other:
        said.append(f'If you meant {other_reading(plan)}, say "the other one".')
    return " ".join(said)


def other_reading(plan: Plan) -> str:
    """With its first day, if nothing else sets it apart."""
    other = plan.doubt.other
    if other is None:
        return ""
    alike = plan.schedule and rule(plan.schedule) == rule(other)
    return f"{rule(other)}, from {spell_date(other.day)}" if alike else rule(other)


def _quoted(phrases: Sequence[str]) -> str:
    return listed([f"“{each.replace('”', '')}”" for each in phrases])


def plan_line(plan: Plan, now: datetime) -> str:
    """Its words and its time, as Markdown."""
    return literal(f"{plan.text} ({when(plan, now.tzinfo or UTC)})")
