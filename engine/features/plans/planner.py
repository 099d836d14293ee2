"""Keeping a person's plans: learning them from talk, offering them to the context, and changing them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, tzinfo
from itertools import takewhile
from typing import Unpack

from ...context.offers import ContextRequest, Offer
from ...language import words
from ...language.schedule import Schedule
from ...language.when.timing import NO_DOUBT
from ...memory.corrections import Correctable
from ...model import plans as model
from ...model.corrections import Which
from ...model.errors import BadInput, NotFound
from ...model.journal import Message, Person, checked_time, new_id
from ...model.plans import MAX_PENDING, Action, Plan, PlanChange, PlanEntry, checked_words
from ...model.receipt import Receipt
from ...ports.broadcast import Broadcast
from ...ports.clock import Clock
from ...ports.plans import Plans
from ...ports.sensed import Sensed
from ...ports.store import Journal, People
from ...tick.step import Event
from . import lane
from .anchoring import Anchoring
from .deciding import decide, still_stands
from .exchanges import Exchange, told
from .hearing import just_before
from .wording import VERBS

_LAST_EXCHANGE, _LAST_TURNS, _LOOK_AHEAD = 2, 6, 100
_CLOSED_SHOWN = 10
_ALL = 2**31


@dataclass(frozen=True)
class Planner(Correctable[PlanEntry]):
    plans: Plans
    journal: Journal
    people: People
    clock: Clock
    broadcast: Broadcast
    sensed: Sensed

    async def learn(self, event: Event) -> None:
        """Only from the person's own messages: what others said to each other sets no reminder."""
        person, theirs = event.person, [each for each in event.own if not each.message.imported]
        whose = await self.people.get(person) if theirs else None
        for said in theirs:
            message = said.message
            if whose and not await self._caused_by(person, [message]):
                pending = [p for p in await self.plans.pending(person) if p.made_at <= message.said_at]
                in_hand = await self._in_hand(message, pending) if pending else []
                said_at = message.said_at.astimezone(whose.tz)
                earlier = await self.journal.before(person, message, _LAST_TURNS)
                exchange = await self._exchange(message, earlier, pending, whose)
                if outcome := exchange.reply(message.text) if said.earnest else None:
                    for change in outcome.changes:
                        await self._apply(replace(change, source=message.id))
                    continue
                anchoring = Anchoring(await self.sensed.channels(person), pending, said_at)
                anchored, others = anchoring.decide(message, said.earnest, in_hand)
                changes = anchored + decide(
                    message,
                    others,
                    pending,
                    in_hand,
                    said_at,
                    earlier=earlier,
                    month_first=whose.month_first,
                )
                for change in changes:
                    if change.before or still_stands(change.after, await self._heard_at(message)):
                        await self._apply(change)

    async def offer(self, request: ContextRequest) -> Offer:
        person, stored = request.person.id, request.stored
        caused = _in_sum(await self._caused_by(person, [stored])) if stored else []
        pending = await self.plans.pending(person)
        channels = await self.sensed.channels(person) if caused else []
        offer = Anchoring(channels, pending, request.now).asking(lane.offer(request, pending, caused), caused)
        if stored is None or any(change.action == "undone" for change in caused):
            return offer
        as_it_was = {plan.id: plan for plan in pending} | {c.after.id: c.before or c.after for c in caused}
        pending = [plan for plan in as_it_was.values() if plan.made_at <= stored.said_at]
        earlier = await self.journal.before(person, stored, _LAST_TURNS)
        exchange = await self._exchange(stored, earlier, pending, request.person)
        in_hand = await self._in_hand(stored, pending) if pending else []
        return told(offer, exchange.outcomes(stored, in_hand, caused), changed=bool(caused))

    async def note_reply(self, reply: Message, receipt: Receipt) -> None:
        """A thread that a reply was told to ask about is closed, so that it is asked about once."""
        for item in receipt.used:
            if item.plan and (plan := await self.plans.get(reply.person, item.plan)):
                if item.reason == lane.FOLLOW_UP:
                    await self._apply(
                        PlanChange("asked", plan, model.finished(plan, reply.said_at), reply.id)
                    )
                elif item.reason == lane.CUED:
                    await self._apply(PlanChange("raised", plan, plan, reply.id))

    async def get(self, person: Person, id: str) -> Plan:
        if plan := await self.plans.get(person.id, id):
            return plan
        raise NotFound("That plan no longer exists.")

    async def pending(self, person: Person) -> list[Plan]:
        return await self.plans.pending(person.id)

    async def closed(self, person: Person) -> list[Plan]:
        """The few last finished or dropped, the latest first."""
        return await self.plans.closed(person.id, _CLOSED_SHOWN)

    async def log(self, person: Person, **which: Unpack[Which]) -> list[PlanEntry]:
        changes = await self.plans.log(person.id, **which)
        ids = {change.after.id for change in changes.values()}
        plans = {id: await self.plans.get(person.id, id) for id in ids}
        return [_entry(key, each, plan) for key, each in changes.items() if (plan := plans[each.after.id])]

    async def make(self, person: Person, text: str, schedule: Schedule | None = None, cue: str = "") -> Plan:
        if len(await self.plans.pending(person.id)) >= MAX_PENDING:
            raise BadInput(f"You have {MAX_PENDING} pending plans, which is the limit. Finish or drop some.")
        now = self._now(person)
        plan = _rewritten(Plan(person.id, new_id(), "reminder", text, now), text, schedule, cue, now)
        await self._apply(PlanChange("made", None, plan))
        return plan

    async def edit(
        self, person: Person, id: str, text: str, schedule: Schedule | None, cue: str = ""
    ) -> Plan:
        return await self._change(
            person, id, "edited", lambda plan, now: _rewritten(plan, text, schedule, cue, now)
        )

    async def snooze(self, person: Person, id: str, until: str = "") -> Plan:
        """`until` is one of `SNOOZES`, by default an hour."""
        to = model.SNOOZES.get(until or "In an hour")
        if to is None:
            raise BadInput("Choose one of the times offered, or edit the plan.")
        return await self._change(person, id, "moved", lambda plan, now: model.moved(plan, to(now), now))

    async def take_other(self, person: Person, id: str) -> Plan:
        """Set it by the other reading of the words that timed it."""

        def reread(plan: Plan, now: datetime) -> Plan:
            if plan.doubt.other is None:
                raise BadInput("That plan has no other reading. Edit it on the Plans page.")
            return _rewritten(plan, plan.text, plan.doubt.other, "", now)

        return await self._change(person, id, "moved", reread)

    async def finish(self, person: Person, id: str) -> Plan:
        return await self._change(person, id, "finished", model.finished)

    async def drop(self, person: Person, id: str) -> Plan:
        return await self._change(person, id, "dropped", lambda plan, _: model.dropped(plan))

    async def reopen(self, person: Person, id: str) -> Plan:
        return await self._change(person, id, "reopened", model.reopened)

    async def skip(self, person: Person, id: str) -> Plan:
        """Leave out the next occurrence of a plan that repeats."""
        return await self._change(person, id, "skipped", model.skipped)

    async def pause(self, person: Person, id: str, until: date = model.UNTIL_RESUMED) -> Plan:
        return await self._change(person, id, "paused", lambda plan, now: model.paused(plan, now, until))

    async def resume(self, person: Person, id: str) -> Plan:
        return await self._change(person, id, "resumed", model.resumed)

    async def follow_zone(self, person: Person, was: tzinfo | None = None) -> None:
        """What repeats at 8 goes on at 8 where the person now is. A single reminder keeps its instant."""
        for plan in await self.plans.pending(person.id):
            if (after := model.rezoned(plan, was or person.tz, self._now(person))) != plan:
                await self._apply(PlanChange("moved", plan, after))

    async def _revert(self, person: Person, entry: PlanEntry) -> None:
        if before := entry.change.before:
            await self._change(person, entry.about, "reopened", lambda _plan, _now: before)
        else:
            await self.drop(person, entry.about)

    async def _caused_by(self, person: str, messages: Sequence[Message]) -> list[PlanChange]:
        """Oldest first."""
        log = await self.plans.log(person, sources=[each.id for each in messages], limit=_ALL)
        return list(reversed(log.values()))

    async def _exchange(
        self, message: Message, earlier: Sequence[Message], pending: Sequence[Plan], person: Person
    ) -> Exchange:
        own = [each for each in earlier if each.role == "user" and not each.speaker]
        changes = await self._caused_by(person.id, own) if own else []
        acted = {change.source for change in changes}
        since = list(takewhile(lambda each: each.id not in acted, reversed(own)))[::-1]
        last = [change for change in changes if change.source == own[-1].id]
        return Exchange(
            pending,
            [sentence.text for sentence in just_before(message, since)],
            [(each, plan) for each in last if (plan := await self.plans.get(person.id, each.after.id))],
            message.said_at.astimezone(person.tz),
            person.month_first,
        )

    async def _heard_at(self, message: Message) -> datetime:
        """When it came in. Whatever the clock said, that was after all that was stored before it."""
        later = await self.journal.after(message.person, message, _LOOK_AHEAD)
        return max([message.stored_at, *(each.said_at for each in later if each.place < message.place)])

    async def _in_hand(self, message: Message, pending: Sequence[Plan]) -> list[Plan]:
        """The plans that the last exchange made or brought up."""
        last = await self.journal.before(message.person, message, _LAST_TURNS)
        own = max((number for number, each in enumerate(last) if each.role == "user"), default=0)
        last = last[max(0, min(own, len(last) - _LAST_EXCHANGE)) :]
        changes = await self._caused_by(message.person, last)
        latest = {change.after.id for change in changes if change.source == changes[-1].source}
        return [plan for plan in pending if plan.id in latest and plan.kind != "thread"]

    async def _change(
        self, person: Person, id: str, action: Action, change: Callable[[Plan, datetime], Plan]
    ) -> Plan:
        plan = await self.get(person, id)
        after = change(plan, self._now(person))
        if not await self._apply(PlanChange(action, plan, after)):
            raise BadInput("That plan has just changed. Look at it again.")
        return after

    async def _apply(self, change: PlanChange) -> bool:
        applied = await self.plans.apply(change)
        self.broadcast.publish(change.after.person)
        return applied

    def _now(self, person: Person) -> datetime:
        return self.clock.now().astimezone(person.tz)


def _in_sum(changes: Sequence[PlanChange]) -> list[PlanChange]:
    """One for each plan: a model may have read again what the grammar made."""
    summed: dict[str, PlanChange] = {}
    for change in changes:
        summed[change.after.id] = replace(summed.get(change.after.id, change), after=change.after)
    return list(summed.values())


def _entry(key: int, change: PlanChange, plan: Plan) -> PlanEntry:
    """A change counts as undone when its plan is again as it was before."""
    return PlanEntry(
        key=key,
        about=plan.id,
        reason=VERBS[change.action],
        by=None,
        source=change.source,
        undone=plan == change.before != change.after,
        change=change,
        plan=plan,
    )


def _rewritten(plan: Plan, text: str, schedule: Schedule | None, cue: str, now: datetime) -> Plan:
    if schedule and cue.strip():
        raise BadInput("Give a plan a time or a cue, not both.")
    plan = replace(plan, text=checked_words(text, "A plan"), doubt=NO_DOUBT)
    if cue.strip():
        if not words.terms(cue):
            raise BadInput("That cue is too common to listen for. Use a name or a more telling word.")
        return model.scheduled(replace(plan, kind="cue", cue=checked_words(cue, "A cue")), None, now)
    if schedule and schedule == plan.schedule:
        return plan
    if schedule:
        checked_time(datetime.combine(schedule.day, datetime.min.time()))
    if not (plan.kind == "thread" and schedule and not schedule.repeat):
        plan = replace(plan, kind="reminder", cue="")
    plan = model.scheduled(plan, schedule, now)
    if plan.due_at and ((plan.days_past(now) or 0) > 0 or (plan.due_at < now and not plan.all_day)):
        raise BadInput("That time has passed. Choose one in the future.")
    return plan
