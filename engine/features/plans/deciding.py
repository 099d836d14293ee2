"""What one message does to a person's plans."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from ...language.patterns import pattern
from ...language.sentences import Range
from ...language.when.intentions import Intention
from ...language.when.timing import NO_DOUBT, timing
from ...model.journal import Message, Span
from ...model.plans import MAX_PENDING, Plan, PlanChange, plan_id, scheduled
from .hearing import Hearing, Sentence, just_before, sentences_of
from .orders import order

_LIVE = timedelta(minutes=1)
_STILL_MEANT = timedelta(days=7)
_CORRECTS = pattern(r"^\W*(?:no|nope|actually|sorry|wait|oops)\b|\b(?:instead|rather|i meant?)\b")
_ADDS = pattern(r"\b(?:also|too|as well|again|another)\b|^\W*and\b")


def decide(
    message: Message,
    sentences: Sequence[Range],
    pending: Sequence[Plan],
    in_hand: Sequence[Plan],
    now: datetime,
    *,
    earlier: Sequence[Message] = (),
    month_first: bool = False,
) -> list[PlanChange]:
    """`now` is when it was said, in the person's zone, and `sentences` are those said in earnest."""
    changes: dict[str, PlanChange] = {}
    hearing, before = Hearing(now, month_first), just_before(message, earlier)
    for sentence in sentences_of(message, sentences):
        known = {plan.id: plan for plan in (*pending, *(each.after for each in changes.values()))}
        found = _settled(sentence, in_hand, hearing) if before else None
        if found is None:
            found = order(sentence.text, pending, in_hand, now, month_first)
            meant = hearing.meant(sentence, before)
            if meant and (not found or _is_new(sentence, *meant, found, now)):
                room = MAX_PENDING - len(known)
                found = _made(message, sentence, *meant, list(known.values()), room, now)
        for change in found:
            if made := changes.get(change.after.id):  # "I have an exam on Monday. Remind me at 8."
                change = replace(change, action=made.action, before=made.before)
            changes[change.after.id] = replace(change, source=message.id)
        in_hand = [change.after for change in found if change.after.kind != "thread"] or in_hand
        before = [*before[-3:], sentence]
    return list(changes.values())


def _settled(sentence: Sentence, in_hand: Sequence[Plan], hearing: Hearing) -> list[PlanChange] | None:
    """None unless the sentence answers what the last confirmation left open."""
    answers = [(plan, found) for plan in in_hand if (found := hearing.settles(sentence.text, plan))]
    if not answers:
        return None
    return [
        PlanChange("moved", plan, replace(scheduled(plan, found.schedule, hearing.now), doubt=found.doubt))
        for plan, found in answers
        if not found.doubt.unusable
    ]


def _is_new(
    sentence: Sentence, meant: Intention, task: Sentence, found: Sequence[PlanChange], now: datetime
) -> bool:
    """Whether what could be read as a move asks for one more reminder."""
    old = [change.before for change in found if change.action == "moved" and change.before]
    if meant.kind != "reminder" or not old or _CORRECTS.search(sentence.text):
        return False
    if any(plan.reminded_at and not plan.repeats for plan in old):
        return False
    if task is sentence:
        return all(plan.schedule and plan.kind == "reminder" for plan in old) and not (
            meant.schedule is None and not meant.doubt.unusable
        )
    if any(plan.source == task.span for plan in old):
        return bool(_ADDS.search(sentence.text))
    return task.span.message == sentence.span.message and timing(task.text, now) is not None


def _made(
    message: Message,
    sentence: Sentence,
    meant: Intention,
    task: Sentence,
    known: Sequence[Plan],
    room: int,
    now: datetime,
) -> list[PlanChange]:
    """A request that leans on a sentence takes the place of the plan that the sentence made."""
    if meant.doubt.unusable:
        return []
    leant_on = [p for p in known if task is not sentence and p.source == task.span and p.state == "pending"]
    old = next((p for p in leant_on if p.kind == "thread" or not _ADDS.search(sentence.text)), None)
    readings = [meant, *(replace(meant, schedule=each, doubt=NO_DOUBT) for each in meant.further)]
    changes: list[PlanChange] = []
    for number, reading in enumerate(readings):
        plan = new_plan(message, sentence.span, task.span, reading, number, now)
        if any(same(plan, other) for other in known):
            continue
        if old:
            changes.append(PlanChange("made", old, replace(plan, id=old.id)))
            old = None
        elif room > 0:
            changes.append(PlanChange("made", None, plan))
            room -= 1
    return changes


def new_plan(
    message: Message, asked: Span, source: Span, meant: Intention, number: int, now: datetime
) -> Plan:
    """`number` tells apart the plans that one request makes."""
    return replace(_plan(message, source, meant, now), id=plan_id(asked, number), doubt=meant.doubt)


def _plan(message: Message, source: Span, meant: Intention, now: datetime) -> Plan:
    id = plan_id(source)
    plan = Plan(message.person, id, meant.kind, meant.text, message.said_at, source, cue=meant.cue)
    return scheduled(plan, meant.schedule, now)


def same(new: Plan, old: Plan) -> bool:
    if new.kind == old.kind == "thread" and new.schedule and old.schedule:
        return (new.cue, new.schedule.day) == (old.cue, old.schedule.day)
    rules = [p.schedule and replace(p.schedule, day=new.made_at.date()) for p in (new, old) if p.repeats]
    same_rule = new.repeats == old.repeats and len(set(rules)) <= 1
    return same_rule and (new.text.lower(), new.cue, new.due_at) == (old.text.lower(), old.cue, old.due_at)


def still_stands(plan: Plan, heard_at: datetime) -> bool:
    """Old talk that is only now stored must not set off reminders whose time has gone."""
    age = heard_at - plan.made_at
    if plan.due_at and not plan.repeats:
        return age < _LIVE or plan.due_at > heard_at
    return age < _STILL_MEANT
