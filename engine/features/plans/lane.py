"""The plan lane: what is due, cued, just changed or asked about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from ...context.offers import ContextRequest, Offer
from ...language import words
from ...language.calendar_words import spell_time
from ...language.dates import mentions
from ...language.markdown import literal
from ...language.patterns import pattern
from ...model.plans import Plan, PlanChange
from ...model.receipt import Item
from .shortfalls import shortfall
from .wording import VERBS, doubts, next_few, when

CUED, FOLLOW_UP = "You mentioned its cue", "Its day has passed, so it is asked about once"

_NO_TIME = "No time is set. Tell me when, and I'll remind you."
_TIMED_BY_TALK = ("made", "moved")
_NAGS_FOR = timedelta(days=3)
_PASSED_OVER_SHOWN = 5
_ITEM = re.compile(r'[^"]*"(?P<text>.*)" \((?P<when>.*)\)\.', re.DOTALL)
_ASKS_FOR_REMINDERS = pattern(
    r"\b(?:reminders|to-?dos?|to.do list)\b|\bdid i ask you to remind me\b|\banything (?:over)?due\b"
)
_ASKS_FOR_PLANS = pattern(r"""
    \bmy (?:plans|agenda|schedule)\b|\b(?:any|what) plans\b|\bcoming up\b|\bwhat(?:'?s| is) (?:on|due
    |planned|happening)\b
    |\bwhat (?:do|have) i (?:have|got|need)(?: to do| on| planned)?(?:\W*$| (?:to\w+|this|next|on)\b)
    |\bwhat am i (?:doing|forgetting)\b
""")


@dataclass(frozen=True)
class _Case:
    """Why a plan belongs in this context, and what the model and recall mode are to make of it."""

    plan: Plan
    reason: str
    told: str
    said: str = ""
    answers: bool = False


def offer(request: ContextRequest, pending: Sequence[Plan], caused: Sequence[PlanChange]) -> Offer:
    """`caused` is what the message itself has just done to plans."""
    changed = {change.after.id for change in caused}
    others = sorted(
        (plan for plan in pending if plan.made_at <= request.now and plan.id not in changed), key=_soonest
    )
    listed = _listed(request, others)
    terms = set(words.terms(request.text))
    cases = [_just_changed(change, request.now) for change in caused]
    cases += [case for plan in others if (case := _case(plan, request, terms, plan in listed))]
    for extra in [case for case in cases if case.reason == FOLLOW_UP][:-1]:  # One question at a time.
        cases.remove(extra)
    answer = "\n".join(case.said for case in cases if case.answers)
    if listed:
        answer = f"Your plans:\n\n{answer}"
    if not answer and request.query.requests and _ASKS_FOR_REMINDERS.search(request.text):
        answer = "I have no reminders for that."
    notice = shortfall(request, pending, caused)
    if notice and answer:
        answer = f"{answer}\n{literal(notice)}"
    chosen = {case.plan.id for case in cases}
    waiting = [plan for plan in others if plan.id not in chosen][:_PASSED_OVER_SHOWN]
    own = (request.stored.id,) if request.stored else ()
    return Offer(
        items=[
            *(
                [Item("sense", f"Tell the user: {notice}", "Some reminders were not kept", sources=own)]
                if notice
                else []
            ),
            *(item(case.plan, request.now, case.reason, case.told) for case in cases),
        ],
        notice=f"{_unsure(caused, request.now)} {notice}".strip(),
        passed_over=[item(plan, request.now, "Not due, cued or asked about") for plan in waiting],
        answer=answer,
        aside="\n\n".join(case.said for case in cases if case.said and not case.answers),
    )


def _unsure(caused: Sequence[PlanChange], now: datetime) -> str:
    """What was set on a guess, or with no time. A model may not pass that on, so it is a notice too."""
    plans = [change.after for change in caused if change.after.doubt and change.action in _TIMED_BY_TALK]
    said = [f"Set for {when(plan, now.tzinfo or UTC)}. {doubts(plan)}" for plan in plans]
    untimed = any(change.action == "made" and _untimed(change.after) for change in caused)
    return " ".join([*dict.fromkeys(said), *[_NO_TIME] * untimed])


def _untimed(plan: Plan) -> bool:
    return plan.kind == "reminder" and plan.schedule is None and plan.state == "pending"


def item(plan: Plan, now: datetime, reason: str, told: str = "") -> Item:
    what = f"The user said on {spell_time(plan.made_at)}" if plan.kind == "thread" else "The user's plan"
    text = f'{what}: "{plan.text}" ({when(plan, now.tzinfo or UTC)}). {told}'.rstrip()
    return Item("plan", text, reason, sources=(plan.source.message,) if plan.source else (), plan=plan.id)


def as_shown(item: Item) -> str:
    """An item's plan and time, without the words that are there for a model."""
    match = _ITEM.match(item.text)
    return f"{match['text']} ({match['when']})" if match else item.text


def _just_changed(change: PlanChange, now: datetime) -> _Case:
    plan, verb = change.after, VERBS[change.action]
    if plan.kind == "thread":
        return _Case(plan, "You just spoke of it", "" if plan.state == "pending" else f"{verb}.")
    said = f"{verb}: {_line(plan, now)}" if plan.state == "pending" else f"{verb}: {literal(plan.text)}"
    ahead = next_few(plan, now.tzinfo or UTC) if plan.state == "pending" else ""
    more = _NO_TIME if _untimed(plan) else f"{ahead} {doubts(plan)}".strip()
    told = f"{verb} just now: confirm exactly this, even if they asked for something else."
    told += f" Tell them: {more}" if more else ""
    return _Case(
        plan, "Your message changed it", told, f"{said}. {literal(more)}".strip() + "\n", answers=True
    )


def _case(plan: Plan, request: ContextRequest, terms: set[str], listed: bool) -> _Case | None:
    now, days_past = request.now, plan.days_past(request.now)
    if listed:
        return _Case(plan, "You asked about your plans", "", f"- {_line(plan, now)}", answers=True)
    if plan.kind == "cue" and set(words.terms(plan.cue)) <= terms:
        return _Case(
            plan, CUED, "Remind them of it now.", f"You asked me to remind you: {literal(plan.text)}."
        )
    if plan.kind == "thread" and days_past is not None and days_past >= 0:
        if days_past == 0:
            return _Case(plan, "It is today", "That is today.")
        if terms.isdisjoint(words.terms(plan.cue)):
            return _Case(plan, FOLLOW_UP, "Ask how it went.", question(plan))
    elif plan.reminded_at and now - plan.reminded_at < (timedelta(hours=12) if plan.repeats else _NAGS_FOR):
        given = spell_time(plan.reminded_at.astimezone(now.tzinfo))
        return _Case(plan, "Due, and not yet done", f"You reminded them on {given}.")
    elif plan.due_at and plan.due_at <= now and (plan.wake_at or days_past == 0):
        return _Case(plan, "Due", "It is due now.")
    named = terms & set(words.terms(plan.cue if plan.kind == "thread" else f"{plan.text} {plan.cue}"))
    if request.query.asks and named and 2 * len(named) >= len(set(request.query.terms)):
        return _Case(plan, "You asked about it", "", f"Planned: {_line(plan, now)}.")
    return None


def question(thread: Plan) -> str:
    return f"How did the {literal(thread.cue)} go?"


def _listed(request: ContextRequest, plans: Sequence[Plan]) -> Sequence[Plan]:
    """The plans that "what's on tomorrow?" asks for."""
    text, now = request.text, request.now
    if not (request.query.requests or len(text.split()) <= 3):
        return []
    if not (_ASKS_FOR_REMINDERS.search(text) or _ASKS_FOR_PLANS.search(text)):
        return []
    named = mentions(text, now.date(), ahead=True)
    if not named:
        return [plan for plan in plans if plan.kind != "thread" or (plan.days_past(now) or 0) <= 0]
    days, zone = named[0].days, now.tzinfo or UTC
    eve = datetime.combine(days.first, datetime.min.time(), zone) - timedelta(seconds=1)

    def falls_then(plan: Plan) -> bool:
        times = [plan.due_at, plan.schedule and plan.schedule.next_after(eve, zone)]
        return any(each and days.first <= each.astimezone(zone).date() <= days.last for each in times)

    return [plan for plan in plans if falls_then(plan)]


def _line(plan: Plan, now: datetime) -> str:
    return literal(f"{plan.text} ({when(plan, now.tzinfo or UTC)})")


def _soonest(plan: Plan) -> tuple[bool, datetime]:
    return plan.due_at is not None, plan.due_at or plan.made_at
