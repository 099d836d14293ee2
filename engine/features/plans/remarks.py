"""What is said unasked. It is worded here, by rule, so it needs no model and cannot invent."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import takewhile

from ...language.calendar_words import spell_duration
from ...language.markdown import literal
from ...model.journal import Message, Person
from ...model.plans import Plan, PlanChange, finished, reminded
from ...model.reach import Reach
from ...model.receipt import Item
from . import lane
from .wording import due, lead

CHECK_IN_GAP = timedelta(days=1)
"""The least time between two check-ins."""
NEWS_FOR = timedelta(days=1)
"""How long an unusual reading is worth a word: long enough to outlast quiet hours."""
_BRIEF_LAPSES = timedelta(hours=4)
_ABSENCE = timedelta(days=7)
_IN_CONVERSATION = timedelta(hours=1)
_LATE = timedelta(minutes=5)


@dataclass(frozen=True)
class Remark:
    id: str
    """The same for the same occasion, so that the journal refuses it a second time."""
    text: str
    """Markdown."""
    grounds: Item
    change: PlanChange | None = None


def reminder(plan: Plan, now: datetime) -> Remark:
    """One notice, however many times it fell due."""
    zone, wake_at = now.tzinfo or UTC, plan.wake_at or now
    id = f"reminder-{plan.id}-{int(wake_at.timestamp())}"
    text = f"Reminder: {literal(plan.text + lead(plan))}."
    since = sum(1 for _ in takewhile(lambda at: at <= now, plan.upcoming(zone, wake_at)))
    if since or now - wake_at > _LATE:
        again = f", and {'once' if since == 1 else f'{since} times'} since" if since else ""
        text += f"\n\nThis is late: it was due on {due(plan, zone)}{again}."
    return Remark(
        id, text, lane.item(plan, now, "It fell due"), PlanChange("reminded", plan, reminded(plan, now), id)
    )


def brief_is_due(reach: Reach, now: datetime) -> bool:
    if reach.brief_given_at is None or reach.is_quiet(now):
        return False
    late = now - datetime.combine(now.date(), reach.brief_given_at, now.tzinfo)
    return timedelta() <= late < _BRIEF_LAPSES


def brief_id(now: datetime) -> str:
    return f"brief-{now.date()}"


def may_check_in(reach: Reach, now: datetime) -> bool:
    rested = reach.checked_in_at is None or now - reach.checked_in_at >= CHECK_IN_GAP
    return reach.check_ins and rested and not reach.is_quiet(now)


def check_ins(
    person: Person, last: Message, pending: Sequence[Plan], news: Sequence[tuple[str, Item]], now: datetime
) -> list[Remark]:
    """What there is to say, the most pressing first. `last` is the person's latest message."""
    silence = now - last.said_at
    if silence < _IN_CONVERSATION:
        return []
    over = [plan for plan in pending if plan.kind == "thread" and (plan.days_past(now) or 0) > 0]
    remarks = [_follow_up(plan, now) for plan in over]
    remarks += [
        Remark(f"news-{id}", f"{literal(item.text)}\n\n{item.credit}".rstrip(), item) for id, item in news
    ]
    if silence >= _ABSENCE:
        hello, since = f"Hello, {literal(person.name)}." if person.name else "Hello.", spell_duration(silence)
        grounds = Item(
            "sense", f"The user last spoke {since} ago.", "You had been away, and check-ins are on"
        )
        remarks.append(
            Remark(f"greeting-{last.place}", f"{hello} It has been {since}. How are things?", grounds)
        )
    return remarks


def _follow_up(plan: Plan, now: datetime) -> Remark:
    id = f"follow-up-{plan.id}"
    asked = PlanChange("asked", plan, finished(plan, now), id)
    return Remark(id, lane.question(plan), lane.item(plan, now, lane.FOLLOW_UP), asked)
