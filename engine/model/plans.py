"""A plan, and every way in which one changes. `now` is always in the person's zone."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time, timedelta
from functools import partial
from typing import Literal

from ..language.schedule import SNOOZE, Schedule, after
from ..language.when.intentions import Kind
from ..language.when.timing import NO_DOUBT, Doubt
from .corrections import Correction
from .errors import BadInput
from .journal import Span, storable

MAX_PLAN_CHARS = 500
MAX_PENDING = 500
MORNING = time(9)
"""When a reminder with a day but no time is given."""
THREAD_LAPSES = timedelta(days=30)

State = Literal["pending", "done", "dropped"]
Action = Literal["made", "edited", "moved", "finished", "dropped", "reopened", "reminded", "raised", "asked"]


@dataclass(frozen=True)
class Plan:
    person: str
    id: str
    kind: Kind
    text: str
    made_at: datetime
    source: Span | None = None
    """The words that it was learnt from, unless it was made on the Plans page."""
    schedule: Schedule | None = None
    cue: str = ""
    """What calls it up when mentioned. For a thread, the name of the event."""
    state: State = "pending"
    due_at: datetime | None = None
    """The occurrence in hand: midnight, if it is due all day."""
    wake_at: datetime | None = None
    """When the tick must next act: to give a reminder, or to let a thread lapse."""
    reminded_at: datetime | None = None
    """When a reminder was given that the person has yet to answer."""
    doubt: Doubt = NO_DOUBT
    """What was unsure in the words that set its time. It lasts until the plan next changes."""

    @property
    def repeats(self) -> bool:
        return bool(self.schedule and self.schedule.several)

    @property
    def all_day(self) -> bool:
        return bool(self.schedule and self.schedule.at is None and self.due_at != self.wake_at)

    def days_past(self, now: datetime) -> int | None:
        """How many days ago it fell due: 0 on the day, and less before it."""
        return (now.date() - self.due_at.astimezone(now.tzinfo).date()).days if self.due_at else None


@dataclass(frozen=True)
class PlanChange:
    action: Action
    before: Plan | None
    after: Plan
    source: str | None = None
    """The message that caused it, or that it caused."""


@dataclass(frozen=True, kw_only=True)
class PlanEntry(Correction):
    """A change to a plan, as it was logged."""

    change: PlanChange
    plan: Plan
    """As it is now."""

    @property
    def undoable(self) -> bool:
        return self.plan == self.change.after

    @property
    def awaits_answer(self) -> bool:
        """Of several reminders of one plan, only the latest does."""
        if self.plan.state != "pending":
            return False
        if self.change.action == "raised":
            return self.plan.kind == "cue"
        return self.plan.reminded_at == self.change.after.reminded_at

    @property
    def put_off(self) -> bool:
        """Whether this reminder is to be given again."""
        plan, next_up = self.plan, self.change.after.due_at
        if plan.state != "pending" or plan.wake_at is None:
            return False
        return not plan.repeats or bool(next_up and plan.due_at and plan.due_at < next_up)


def checked_words(text: str, what: str) -> str:
    text = " ".join(storable(text).split())
    if not 0 < len(text) <= MAX_PLAN_CHARS:
        raise BadInput(f"{what} must have 1 to {MAX_PLAN_CHARS} characters.")
    return text


def scheduled(plan: Plan, schedule: Schedule | None, now: datetime) -> Plan:
    """The plan on a new schedule. One that repeats starts at its first occurrence still to come."""
    plan = replace(plan, schedule=schedule, state="pending", reminded_at=None)
    if schedule is None:
        return _due(plan, None, now)
    zone = now.tzinfo or UTC
    since = now if schedule.at else now - timedelta(days=1)
    return _due(plan, schedule.next_after(since, zone) or next(schedule.occurrences(zone)), now)


def moved(plan: Plan, to: Schedule, now: datetime) -> Plan:
    """Snoozed or put off. Of a plan that repeats, only this occurrence moves."""
    if plan.repeats and not to.repeat:
        once = scheduled(plan, to, now)
        return replace(once, schedule=plan.schedule, due_at=once.wake_at)
    return scheduled(replace(plan, kind="reminder", cue="") if plan.kind == "cue" else plan, to, now)


SNOOZES: dict[str, Callable[[datetime], Schedule]] = {
    "In 10 minutes": partial(after, timedelta(minutes=10)),
    "In an hour": partial(after, SNOOZE),
    "In 3 hours": partial(after, timedelta(hours=3)),
    "Tomorrow morning": lambda now: Schedule(now.date() + timedelta(days=1), MORNING),
}


def reminded(plan: Plan, now: datetime) -> Plan:
    """However many occurrences were missed, the next one is in the future."""
    plan = replace(plan, reminded_at=now.astimezone(UTC), doubt=NO_DOUBT)
    return _advanced(plan, now) if plan.repeats else replace(plan, wake_at=None)


def finished(plan: Plan, now: datetime) -> Plan:
    """Of a plan that repeats, only the occurrence in hand."""
    if not plan.repeats:
        return replace(plan, state="done", wake_at=None, doubt=NO_DOUBT)
    return replace(plan, reminded_at=None) if plan.reminded_at else _advanced(plan, now)


def dropped(plan: Plan) -> Plan:
    return replace(plan, state="dropped", wake_at=None, doubt=NO_DOUBT)


def reopened(plan: Plan, now: datetime) -> Plan:
    """A reminder whose time has gone is pending again, but is not given again."""
    plan = scheduled(plan, plan.schedule, now)
    gone = plan.kind == "reminder" and plan.due_at and plan.due_at <= now and not plan.repeats
    return replace(plan, wake_at=None) if gone else plan


def _advanced(plan: Plan, now: datetime) -> Plan:
    since = max(now, plan.due_at or now)
    return _due(plan, plan.schedule and plan.schedule.next_after(since, now.tzinfo or UTC), now)


def _due(plan: Plan, due_at: datetime | None, now: datetime) -> Plan:
    wake_at = due_at
    if due_at and plan.kind == "thread":
        wake_at = due_at + THREAD_LAPSES
    elif due_at and plan.schedule and plan.schedule.at is None:
        morning = datetime.combine(due_at.astimezone(now.tzinfo), MORNING, now.tzinfo)
        wake_at = morning.astimezone(UTC) if morning > now else now.astimezone(UTC) + SNOOZE
    return replace(plan, due_at=due_at, wake_at=wake_at, doubt=NO_DOUBT)
