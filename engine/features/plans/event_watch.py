"""Keeping reminders with the events that they hang on, each time a calendar is read."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from ...language.markdown import literal
from ...model.anchors import Anchor
from ...model.journal import Person
from ...model.plans import Plan, PlanChange, dropped, reminded
from ...model.senses import MAX_EVENTS, Channel
from ...ports.clock import Clock
from ...ports.plans import Plans
from ...ports.store import People
from . import lane
from .anchoring import Occasion, events_in, hung
from .remarks import Remark
from .wording import due

_OURS = "event-"
_LOOK_BACK = 100
_NEARBY = timedelta(days=7)


@dataclass(frozen=True)
class EventWatch:
    plans: Plans
    people: People
    clock: Clock
    say: Callable[[Person, Remark], Awaitable[object]]

    async def follow(self, was: Channel, channel: Channel) -> None:
        """Only after a poll that succeeded. What one call fails to do, the next does."""
        if not (channel.person and (person := await self.people.get(channel.person))):
            return
        now = self.clock.now().astimezone(person.tz)
        earlier, events = events_in([was], now), events_in([channel], now)
        lost = [p for p in await self.plans.closed(person.id, _LOOK_BACK) if p.state == "dropped"]
        for plan in (*await self.plans.pending(person.id), *lost):
            anchor = plan.hangs_on
            if not anchor or anchor.calendar != channel.id or anchor.gone != (plan.state == "dropped"):
                continue
            if not (found := _followed(plan, anchor, earlier, events, now)):
                continue
            change, text = found
            log = await self.plans.log(person.id, about=plan.id, limit=_LOOK_BACK)
            if _was_undone(change, list(log.values())):
                continue
            if text:
                start = change.after.anchor and change.after.anchor.start
                id = (
                    f"{_OURS}{plan.id}-{max(log, default=0)}-{change.action}-{(start or now).timestamp():.0f}"
                )
                grounds = lane.item(change.after, now, "Its event changed in your calendar")
                await self.say(person, Remark(id, text, grounds, replace(change, source=id)))
            else:
                await self.plans.apply(change)


def _followed(
    plan: Plan, anchor: Anchor, earlier: Sequence[Occasion], events: Sequence[Occasion], now: datetime
) -> tuple[PlanChange, str] | None:
    """The change, and what to say of it."""
    assert anchor.start
    event, task = _found(anchor, anchor.start, earlier, events), literal(plan.text)
    if event is None:
        unread = len(events) >= MAX_EVENTS and anchor.start >= events[-1].start
        if anchor.gone or unread or anchor.start <= now:
            return None
        return (
            PlanChange("dropped", plan, dropped(replace(plan, anchor=replace(anchor, gone=True)))),
            f"“{literal(anchor.title)}” is no longer in your calendar: it was cancelled, or moved far off. "
            f"I have dropped its reminder: {task}.",
        )
    if event.start.astimezone(UTC) == anchor.start and not anchor.gone:
        relabelled = replace(plan, anchor=replace(anchor, uid=event.uid))
        return (PlanChange("edited", plan, relabelled), "") if relabelled != plan else None
    after = hung(plan, anchor, event, now)
    what = "is back in your calendar, on" if anchor.gone else "has moved to"
    news = f"“{literal(event.title)}” {what} {event.when}."
    if after.wake_at and after.wake_at <= now:
        return PlanChange("reminded", plan, reminded(after, now)), f"{news} Reminder: {task}."
    return PlanChange(
        "moved", plan, after
    ), f"{news} Its reminder is now on {due(after, now.tzinfo or UTC)}: {task}."


def _found(
    anchor: Anchor, start: datetime, earlier: Sequence[Occasion], events: Sequence[Occasion]
) -> Occasion | None:
    """Ids change when a whole series is moved, and in some calendars at every reading."""
    if same := [each for each in events if each.uid == anchor.uid]:
        return same[0]
    old, series = {each.uid for each in earlier}, anchor.uid.partition("/")[0]
    alike = [each for each in events if each.series == series or each.title == anchor.title]
    others = {each.start for each in earlier if each.title == anchor.title} - {start}
    new = [e for e in alike if e.start == start or (e.uid not in old and e.start not in others)]
    near = [each for each in new if abs(each.start - start) < _NEARBY]
    return min(near, key=lambda each: abs(each.start - start), default=None)


def _was_undone(change: PlanChange, log: Sequence[PlanChange]) -> bool:
    """Whether the person has taken this very change back. `log` is newest first."""
    last = next((each for each in log if each.before and each.before.anchor != each.after.anchor), None)
    if not (last and last.before) or (last.source or "").startswith(_OURS):
        return False
    return last.before.anchor == change.after.anchor
