"""Whether the plans that were stored are those that were wanted, and whether the reply had its doubts."""

import heapq
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, tzinfo
from enum import Enum
from itertools import islice

from ...engine.model.plans import MORNING, Plan
from .cases import Wanted
from .hearing import Heard

# A doubt counts only if it is said. One that is merely stored warns nobody.
_ASKS = re.compile(r"Tell me wh(?:en|at to remind)|When should it be|(?:If|Did) you mean")
_WARNS = re.compile(r"I did not use|I had to guess|No reminder was set|could not be set")


class Verdict(Enum):
    RIGHT = "set exactly right"
    WRONG_IN_SILENCE = "set wrongly, with no word of doubt"
    WRONG_WITH_DOUBT = "set wrongly, with a word of doubt"
    UNSET_IN_SILENCE = "not set, and no word"
    UNSET_WITH_DOUBT = "not set, and said so"


def verdict(heard: Heard, wanted: Wanted) -> Verdict:
    """Where nothing should be set, it is right only if the reply also says so."""
    doubted = doubts(heard)
    if not (made := [plan for plan in reminders(heard) if plan.wake_at or plan.cue]):
        if not doubted:
            return Verdict.UNSET_IN_SILENCE
        return Verdict.UNSET_WITH_DOUBT if wanted.due else Verdict.RIGHT
    if not fault(made, wanted, heard.case.now.tzinfo or UTC):
        return Verdict.RIGHT
    return Verdict.WRONG_WITH_DOUBT if doubted else Verdict.WRONG_IN_SILENCE


def reminders(heard: Heard) -> list[Plan]:
    """With cues. A follow-up thread reminds nobody."""
    return [plan for plan in heard.plans if plan.kind != "thread"]


def asks(heard: Heard) -> bool:
    """Whether the reply puts a question about the time, or offers another reading."""
    return bool(_ASKS.search(heard.reply))


def doubts(heard: Heard) -> bool:
    """Whether it asks, or says what it assumed or left out."""
    return asks(heard) or bool(_WARNS.search(heard.reply))


def fault(plans: Sequence[Plan], wanted: Wanted, zone: tzinfo) -> str:
    """The first way in which the plans, taken together, are not what was wanted."""
    if not wanted.due:
        return "nothing should be set"
    if not all(plan.wake_at for plan in plans):
        return "a plan has no time"
    enough = len(wanted.due) if wanted.total is None else wanted.total + 1
    given = list(islice(moments(plans, zone), enough))
    if len(given) < len(wanted.due):
        return "too few"
    if not all(window.holds(moment) for window, moment in zip(wanted.due, given, strict=False)):
        return "another time"
    if wanted.total is None and not any(map(_endless, plans)):
        return "it ends"
    if wanted.total is not None and len(given) != wanted.total:
        return "too few" if len(given) < wanted.total else "too many"
    if wanted.last and not wanted.last.holds(given[-1]):
        return "another last time"
    return "" if any(wanted.task.casefold() in plan.text.casefold() for plan in plans) else "the task is lost"


def moments(plans: Sequence[Plan], zone: tzinfo) -> Iterator[datetime]:
    """When the person will be reminded, on their own clock."""
    return (each.astimezone(zone) for each in heapq.merge(*(_given(plan, zone) for plan in plans)))


def _given(plan: Plan, zone: tzinfo) -> Iterator[datetime]:
    if plan.wake_at:
        yield plan.wake_at
        if schedule := plan.schedule:
            for each in schedule.occurrences(zone, plan.due_at):
                yield each if schedule.at else datetime.combine(each.astimezone(zone), MORNING, zone)


def _endless(plan: Plan) -> bool:
    repeat = plan.schedule and plan.schedule.repeat
    return bool(repeat and not repeat.count and not repeat.until)
