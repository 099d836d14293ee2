"""A plan, and every way in which one changes. `now` is always in the person's zone."""

import hashlib
import heapq
from collections import deque
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import partial
from itertools import groupby
from typing import Literal

from ..language.schedule import SNOOZE, Schedule, after
from ..language.when.intentions import Kind
from ..language.when.timing import NO_DOUBT, Doubt
from .anchors import Anchor
from .corrections import Correction
from .errors import BadInput
from .journal import Span, storable

MAX_PLAN_CHARS = 500
MAX_PENDING = 500
MORNING = time(9)
"""When a reminder with a day but no time is given."""
THREAD_LAPSES = timedelta(days=30)
UNTIL_RESUMED = date.max

_MOMENT = timedelta(microseconds=1)

State = Literal["pending", "done", "dropped"]
Action = Literal[
    "made",
    "edited",
    "moved",
    "finished",
    "dropped",
    "reopened",
    "reminded",
    "raised",
    "asked",
    "skipped",
    "paused",
    "resumed",
    "undone",
]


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
    skipped: tuple[datetime, ...] = ()
    """Single occurrences of a series that are not to be given. Whole days are in the schedule."""
    added: tuple[datetime, ...] = ()
    """Where single occurrences were moved or snoozed to."""
    paused_until: date | None = None
    """The first day on which it is given again, or `UNTIL_RESUMED`."""
    anchor: Anchor | None = None

    @property
    def hangs_on(self) -> Anchor | None:
        """Its anchor, for as long as that gives it its time."""
        anchor = self.anchor
        return (
            anchor if anchor and anchor.start and anchor.due_at == self.due_at and not self.repeats else None
        )

    @property
    def repeats(self) -> bool:
        return bool(self.schedule and self.schedule.several)

    @property
    def all_day(self) -> bool:
        return bool(self.schedule and self.schedule.at is None and self.due_at != self.wake_at)

    def is_paused(self, now: datetime) -> bool:
        return self.state == "pending" and bool(self.paused_until and self.paused_until > now.date())

    def upcoming(self, zone: tzinfo, after: datetime | None = None) -> Iterator[datetime]:
        """Each time at which it is still to be given, with skips, moves and a pause taken into account."""
        if self.wake_at is None or self.kind == "thread":
            return
        if after is None or self.wake_at > after:
            yield self.wake_at
        if self.repeats:
            yield from _times(self, max(self.wake_at, after or self.wake_at), zone)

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
        plan = self.plan
        if plan.state != "pending" or plan.wake_at is None:
            return False
        return not plan.repeats or bool(set(plan.added) - set(self.change.after.added))


def plan_id(asked: Span, number: int = 0) -> str:
    return hashlib.sha256(f"{asked.message}:{asked.start}{'+' * number}".encode()).hexdigest()[:16]


def checked_words(text: str, what: str) -> str:
    text = " ".join(storable(text).split())
    if not 0 < len(text) <= MAX_PLAN_CHARS:
        raise BadInput(f"{what} must have 1 to {MAX_PLAN_CHARS} characters.")
    return text


def scheduled(plan: Plan, schedule: Schedule | None, now: datetime) -> Plan:
    """The plan on a new schedule. A series starts at its first occurrence still to come, if it has one."""
    plan = replace(plan, schedule=schedule, state="pending", reminded_at=None)
    plan = replace(plan, skipped=(), added=(), paused_until=None)
    if schedule is None:
        return _due(plan, None, now)
    zone = now.tzinfo or UTC
    since = now if schedule.at else datetime.combine(now.date(), time.min, zone).astimezone(UTC) - _MOMENT
    if coming := schedule.next_after(since, zone):
        return _due(plan, coming, now)
    last = deque(schedule.occurrences(zone), maxlen=1)
    plan = _due(plan, last[0] if last else None, now)
    return replace(plan, wake_at=None) if plan.repeats else plan


def moved(plan: Plan, to: Schedule, now: datetime, occurrence: datetime | None = None) -> Plan:
    """Snoozed or put off. Of a series, one occurrence moves: by default, the one in hand."""
    if not plan.repeats or to.several:
        return scheduled(replace(plan, kind="reminder", cue="") if plan.kind == "cue" else plan, to, now)
    plan = _anchored(plan, now)
    if occurrence is None and plan.reminded_at:
        plan = replace(plan, reminded_at=None)
    elif occurrence := occurrence or plan.wake_at:
        plan = _without(plan, [occurrence])
    then = scheduled(plan, to, now).wake_at or now
    plan = replace(plan, state="pending", added=tuple(sorted({*plan.added, then})))
    return _from(plan, min(then, plan.wake_at or then) - _MOMENT, now)


SNOOZES: dict[str, Callable[[datetime], Schedule]] = {
    "In 10 minutes": partial(after, timedelta(minutes=10)),
    "In an hour": partial(after, SNOOZE),
    "In 3 hours": partial(after, timedelta(hours=3)),
    "Tomorrow morning": lambda now: Schedule(now.date() + timedelta(days=1), MORNING),
}


def reminded(plan: Plan, now: datetime) -> Plan:
    """However many occurrences were missed, the next is in the future. The last awaits its answer."""
    plan = replace(plan, reminded_at=now.astimezone(UTC), doubt=NO_DOUBT)
    if not plan.repeats:
        return replace(plan, wake_at=None)
    return _from(plan, max(now.astimezone(UTC), plan.wake_at or now), now)


def finished(plan: Plan, now: datetime) -> Plan:
    """Of a series, only the occurrence in hand."""
    if plan.repeats and plan.wake_at and not plan.reminded_at:
        return _from(_without(plan, [plan.wake_at]), max(now.astimezone(UTC), plan.wake_at), now)
    if plan.repeats and (plan.wake_at or plan.paused_until == UNTIL_RESUMED):
        return replace(plan, reminded_at=None)
    return replace(plan, state="done", wake_at=None, doubt=NO_DOUBT)


def skipped(plan: Plan, now: datetime, times: Collection[datetime] = (), days: Collection[date] = ()) -> Plan:
    """A series without these occurrences or days, by default its next. It is done if that leaves none."""
    if not (plan.repeats and plan.schedule and plan.wake_at):
        raise BadInput("That plan has no repeat to skip.")
    schedule = replace(plan.schedule, except_on=tuple(sorted({*plan.schedule.except_on, *days})))
    after = replace(_anchored(plan, now), schedule=schedule, reminded_at=None)
    on_those_days = [each for each in after.added if each.astimezone(now.tzinfo).date() in days]
    after = _without(after, [*times, *on_those_days] if times or days else [plan.wake_at])
    return _from(after, plan.wake_at - _MOMENT, now)


def paused(plan: Plan, now: datetime, until: date = UNTIL_RESUMED) -> Plan:
    """What falls in a pause is not given, then or later."""
    if not (plan.repeats and plan.state == "pending"):
        raise BadInput("Only a pending plan that repeats can be paused.")
    return _from(replace(plan, paused_until=until, reminded_at=None), now, now)


def resumed(plan: Plan, now: datetime) -> Plan:
    if not plan.is_paused(now):
        raise BadInput("That plan is not paused.")
    return _from(replace(plan, paused_until=None), now, now)


def rezoned(plan: Plan, was: tzinfo, now: datetime) -> Plan:
    """A series goes on by the clock where its person now is, unless it keeps a zone of its own."""
    if not (plan.repeats and plan.schedule and plan.wake_at) or plan.schedule.zone or plan.wake_at <= now:
        return plan

    def here(moment: datetime) -> datetime:
        return moment.astimezone(was).replace(tzinfo=now.tzinfo).astimezone(UTC)

    regular = next(_times(replace(plan, added=()), plan.wake_at - _MOMENT, was), None)
    if regular is None:
        return plan
    plan = replace(plan, skipped=tuple(map(here, plan.skipped)))
    # What was given there before the move would come again here, if the clock has gone back.
    again = next(_times(replace(plan, added=()), now, now.tzinfo or UTC), None)
    if again and again < here(regular):
        plan = _without(plan, [again])
    return _from(plan, now, now)


def dropped(plan: Plan) -> Plan:
    return replace(plan, state="dropped", wake_at=None, doubt=NO_DOUBT)


def reopened(plan: Plan, now: datetime) -> Plan:
    """A reminder whose time has gone is pending again, but is not given again."""
    plan = scheduled(plan, plan.schedule, now)
    gone = plan.kind == "reminder" and plan.due_at and plan.due_at <= now and not plan.repeats
    return replace(plan, wake_at=None) if gone else plan


def _times(plan: Plan, after: datetime, zone: tzinfo) -> Iterator[datetime]:
    """When a series is given after a moment, in order."""
    regular: Iterator[datetime] = iter(())
    if plan.schedule and plan.paused_until != UNTIL_RESUMED:
        since = after
        if plan.paused_until:
            since = max(after, datetime.combine(plan.paused_until, time.min, zone).astimezone(UTC) - _MOMENT)
        timed = replace(plan.schedule, at=plan.schedule.at or MORNING)
        regular = (each for each in timed.occurrences(zone, since) if each not in plan.skipped)
    first_day = plan.paused_until or date.min
    added = (each for each in plan.added if each > after and each.astimezone(zone).date() >= first_day)
    return (each for each, _ in groupby(heapq.merge(regular, added)))


def _anchored(plan: Plan, now: datetime) -> Plan:
    """With the time in hand among those added, if the schedule does not give it."""
    wake_at = plan.wake_at
    if wake_at is None or next(_times(plan, wake_at - _MOMENT, now.tzinfo or UTC), None) == wake_at:
        return plan
    return replace(plan, added=tuple(sorted({*plan.added, wake_at})))


def _without(plan: Plan, occurrences: Collection[datetime]) -> Plan:
    added = tuple(each for each in plan.added if each not in occurrences)
    return replace(plan, added=added, skipped=tuple(sorted({*plan.skipped, *occurrences})))


def _from(plan: Plan, since: datetime, now: datetime) -> Plan:
    """A series with its first occurrence after `since` in hand. With none, it is done once answered."""
    zone, since = now.tzinfo or UTC, since.astimezone(UTC)
    gone = min(since, now.astimezone(UTC))
    plan = replace(
        plan,
        skipped=tuple(each for each in plan.skipped if each > gone),
        added=tuple(each for each in plan.added if each > gone),
        paused_until=plan.paused_until if plan.is_paused(now) else None,
        doubt=NO_DOUBT,
    )
    wake_at = due_at = next(_times(plan, since, zone), None)
    if wake_at is None and plan.paused_until == UNTIL_RESUMED:
        return replace(plan, due_at=None, wake_at=None)
    if wake_at is None:
        return replace(plan, wake_at=None, state=plan.state if plan.reminded_at else "done")
    if plan.schedule and plan.schedule.at is None and wake_at not in plan.added:
        due_at = datetime.combine(wake_at.astimezone(zone), time.min, zone).astimezone(UTC)
    return replace(plan, due_at=due_at, wake_at=wake_at)


def _due(plan: Plan, due_at: datetime | None, now: datetime) -> Plan:
    wake_at = due_at
    if due_at and plan.kind == "thread":
        wake_at = due_at + THREAD_LAPSES
    elif due_at and plan.schedule and plan.schedule.at is None:
        morning = datetime.combine(due_at.astimezone(now.tzinfo), MORNING, now.tzinfo)
        wake_at = morning.astimezone(UTC) if morning.astimezone(UTC) > now else now.astimezone(UTC) + SNOOZE
    return replace(plan, due_at=due_at, wake_at=wake_at, doubt=NO_DOUBT)
