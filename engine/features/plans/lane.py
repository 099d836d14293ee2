"""The plan lane: what is due, cued, just changed or asked about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from ...context.offers import ContextRequest, Offer
from ...language import words
from ...language.calendar_words import spell_time
from ...language.markdown import literal
from ...language.tokens import shorten
from ...model.plans import Plan, PlanChange
from ...model.receipt import Item
from .agenda_question import asking
from .shortfalls import shortfall
from .wording import VERBS, doubts, next_few, plan_line, when

CUED, FOLLOW_UP = "You mentioned its cue", "Its day has passed, so it is asked about once"

_NO_TIME = "No time is set. Tell me when, and I'll remind you."
_TIMED_BY_TALK = ("made", "moved")
_NAGS_FOR = timedelta(days=3)
_THREAD_TOKENS = 45
_PASSED_OVER_SHOWN = 5
_ITEM = re.compile(r'[^"]*"(?P<text>.*)" \((?P<when>.*)\)\.', re.DOTALL)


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
    if not caused and (wanted := asking(request)):
        listed = wanted.lists(others, request.now)
        others = [plan for plan in others if plan.id not in listed]
    terms = set(words.terms(request.text))
    cases = [_just_changed(change, request.now) for change in caused]
    cases += [case for plan in others if (case := _case(plan, request, terms))]
    for extra in [case for case in cases if case.reason == FOLLOW_UP][:-1]:  # One question at a time.
        cases.remove(extra)
    answer = "\n".join(case.said for case in cases if case.answers)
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
    said = filter(None, (_guess(change, now) for change in caused))
    untimed = any(change.action == "made" and _untimed(change.after) for change in caused)
    return " ".join([*dict.fromkeys(said), *[_NO_TIME] * untimed])


def _guess(change: PlanChange, now: datetime) -> str:
    """Recall mode says it in the notice's own words, so that the page shows it once."""
    plan = change.after
    if not (plan.doubt and change.action in _TIMED_BY_TALK):
        return ""
    return f"Set for {when(plan, now.tzinfo or UTC)}. {doubts(plan)}"


def _untimed(plan: Plan) -> bool:
    return plan.kind == "reminder" and plan.schedule is None and plan.state == "pending"


def item(plan: Plan, now: datetime, reason: str, told: str = "", *, at: str = "") -> Item:
    """`at` is one occurrence, in place of the whole schedule."""
    what = f"The user said on {spell_time(plan.made_at)}" if plan.kind == "thread" else "The user's plan"
    said = shorten(plan.text, _THREAD_TOKENS) if plan.kind == "thread" else plan.text
    text = f'{what}: "{said}" ({at or when(plan, now.tzinfo or UTC)}). {told}'.rstrip()
    return Item("plan", text, reason, sources=(plan.source.message,) if plan.source else (), plan=plan.id)


def as_shown(item: Item) -> str:
    """An item's plan and time, without the words that are there for a model."""
    match = _ITEM.match(item.text)
    return f"{match['text']} ({match['when']})" if match else item.text


def _just_changed(change: PlanChange, now: datetime) -> _Case:
    plan, verb = change.after, VERBS[change.action]
    if plan.kind == "thread":
        return _Case(plan, "You just spoke of it", "" if plan.state == "pending" else f"{verb}.")
    said = f"{verb}: {plan_line(plan, now)}" if plan.state == "pending" else f"{verb}: {literal(plan.text)}"
    ahead = next_few(plan, now.tzinfo or UTC) if plan.state == "pending" else ""
    more = _NO_TIME if _untimed(plan) else f"{ahead} {doubts(plan)}".strip()
    told = f"{verb} just now: confirm exactly this, even if they asked for something else."
    told += f" Tell them: {more}" if more else ""
    if plan.schedule and (guess := _guess(change, now)):
        said, more = f"{verb}: {literal(plan.text)}", f"{guess} {ahead}"
    return _Case(
        plan, "Your message changed it", told, f"{said}. {literal(more)}".strip() + "\n", answers=True
    )


def _case(plan: Plan, request: ContextRequest, terms: set[str]) -> _Case | None:
    now, days_past = request.now, plan.days_past(request.now)
    if plan.kind == "cue" and set(words.terms(plan.cue)) <= terms:
        return _Case(
            plan, CUED, "Remind them of it now.", f"You asked me to remind you: {literal(plan.text)}."
        )
    if plan.kind == "thread" and days_past is not None and days_past >= 0:
        if days_past == 0:
            return _Case(plan, "It is today", "That is today.")
        # It can wait, and would take room from the answer to a look-up.
        if terms.isdisjoint(words.terms(plan.cue)) and not request.query.searches:
            return _Case(plan, FOLLOW_UP, "Ask how it went.", question(plan))
    elif plan.reminded_at and now - plan.reminded_at < (timedelta(hours=12) if plan.repeats else _NAGS_FOR):
        given = spell_time(plan.reminded_at.astimezone(now.tzinfo))
        return _Case(plan, "Due, and not yet done", f"You reminded them on {given}.")
    elif plan.due_at and plan.due_at <= now and (plan.wake_at or days_past == 0):
        return _Case(plan, "Due", "It is due now.")
    named = terms & set(words.terms(plan.cue if plan.kind == "thread" else f"{plan.text} {plan.cue}"))
    if request.query.asks and named and 2 * len(named) >= len(set(request.query.terms)):
        return _Case(plan, "You asked about it", "", f"Planned: {plan_line(plan, now)}.")
    return None


def question(thread: Plan) -> str:
    return f"How did the {literal(thread.cue)} go?"


def _soonest(plan: Plan) -> tuple[bool, datetime]:
    return plan.due_at is not None, plan.due_at or plan.made_at
