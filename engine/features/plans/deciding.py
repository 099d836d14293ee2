"""What one message does to a person's plans."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from ...language.sentences import Range
from ...language.when.intentions import Intention, intention
from ...model.journal import ERASED, Message, Span
from ...model.plans import MAX_PENDING, MAX_PLAN_CHARS, Plan, PlanChange, scheduled
from .orders import order

_LIVE = timedelta(minutes=1)
_STILL_MEANT = timedelta(days=7)


def decide(
    message: Message,
    sentences: Sequence[Range],
    pending: Sequence[Plan],
    in_hand: Sequence[Plan],
    now: datetime,
) -> list[PlanChange]:
    """`now` is when it was said, in the person's zone, and `sentences` are those said in earnest."""
    changes: dict[str, PlanChange] = {}
    for start, end in sentences:
        sentence = message.text[start:end]
        if ERASED in sentence or len(sentence) > MAX_PLAN_CHARS:
            continue
        found = order(sentence, pending, in_hand, now)
        room = MAX_PENDING - len(pending) - sum(each.before is None for each in changes.values())
        if not found and room > 0 and (meant := intention(sentence, now)):
            plan = _plan(message, Span(message.id, start, end), meant, now)
            known = any(_same(plan, other) for other in [*pending, *(c.after for c in changes.values())])
            found = [] if known else [PlanChange("made", None, plan)]
        for change in found:
            if made := changes.get(change.after.id):  # "I have an exam on Monday. Remind me at 8."
                change = replace(change, action=made.action, before=made.before)
            changes[change.after.id] = replace(change, source=message.id)
        in_hand = [change.after for change in found if change.after.kind != "thread"] or in_hand
    return list(changes.values())


def _plan(message: Message, source: Span, meant: Intention, now: datetime) -> Plan:
    id = hashlib.sha256(f"{source.message}:{source.start}".encode()).hexdigest()[:16]
    plan = Plan(message.person, id, meant.kind, meant.text, message.said_at, source, cue=meant.cue)
    return scheduled(plan, meant.schedule, now)


def _same(new: Plan, old: Plan) -> bool:
    if new.kind == old.kind == "thread" and new.schedule and old.schedule:
        return (new.cue, new.schedule.day) == (old.cue, old.schedule.day)
    return (new.text.lower(), new.cue, new.due_at) == (old.text.lower(), old.cue, old.due_at)


def still_stands(plan: Plan, heard_at: datetime) -> bool:
    """Old talk that is only now stored must not set off reminders whose time has gone."""
    age = heard_at - plan.made_at
    if plan.due_at and not plan.repeats:
        return age < _LIVE or plan.due_at > heard_at
    return age < _STILL_MEANT
