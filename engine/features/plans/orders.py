"""Carrying out what a sentence orders of plans that exist, or saying why that cannot be done."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from ...language import words
from ...language.patterns import pattern
from ...language.sentences import asks
from ...model.errors import BadInput
from ...model.plans import Action, Plan, PlanChange, finished, paused, resumed, skipped
from .moving import Move, read_move
from .news import done_today, news
from .order_words import Force, Order, read_order
from .picking import Pick, read_pick
from .stopping import Stop, read_stop
from .wording import plan_line

_NOT_AN_ORDER = pattern(r"\b(?:is|are|was|were|has|can|will)\b")
_THEIR_OWN = pattern(r" ?(?:my|our) ")
"""What is cancelled in these words is more often a booking or a subscription than a reminder."""
_EXCEPT = pattern(r"\b(?:except|apart from|other than|but(?: not| keep)?(?= (?:the|my) ))\b")
_LIST = pattern(r",? (?:and|&) |, ")
_NOT_SPARED = "I could not tell what to leave out, so nothing has changed."
_FEW_WORDS = 3
_LISTED = 8


@dataclass(frozen=True)
class Outcome:
    changes: Sequence[PlanChange] = ()
    unmet: str = ""
    """A question, or why something was not changed. Markdown."""
    choices: Sequence[Plan] = ()
    """The plans that the question is about, as it lists them."""
    sure: bool = True
    """Whether the words were surely about a reminder."""


def order(
    sentence: str, pending: Sequence[Plan], in_hand: Sequence[Plan], now: datetime, month_first: bool = False
) -> list[PlanChange]:
    """`in_hand` are the plans that were just spoken of, and so are what "it" means."""
    said = read_order(sentence)
    outcome = obey(said, pending, in_hand, now, month_first) if said else Outcome()
    if outcome.changes or outcome.unmet:
        return list(outcome.changes)
    if asks(sentence):
        return []
    untimed = [plan for plan in in_hand if plan.kind == "reminder" and plan.schedule is None]
    answer = Order("remind", f" {sentence}", Force.PASSING)  # To "Tell me when".
    if untimed and (changes := obey(answer, untimed, untimed, now, month_first).changes):
        return list(changes)
    return news(sentence, pending, now)


def obey(
    order: Order,
    pending: Sequence[Plan],
    in_hand: Sequence[Plan],
    now: datetime,
    month_first: bool = False,
    chosen: Sequence[Plan] = (),
) -> Outcome:
    """`chosen` are the plans that the person named when asked which."""
    how: Move | Stop | None = None
    if order.verb in ("drop", "skip", "pause"):
        how = read_stop(order, now, month_first)
    elif order.verb not in ("finish", "resume") and not (how := read_move(order, now, month_first)):
        lacking = order.force == Force.SURE
        return Outcome(unmet="I changed nothing. Say which reminder to move, and to when." * lacking)
    named, *spared = _EXCEPT.split(how.named if how else order.rest, maxsplit=1)
    pick = read_pick(named, now, pending, month_first)
    if order.reason:
        pick = _in_the_light_of(read_pick(order.reason, now, pending, month_first), pick, pending, how)
    if not chosen:
        naming = replace(pick, days=()) if order.verb == "resume" else pick
        chosen, settled = _meant(order, naming, pending, in_hand, now)
        if not settled and order.force > Force.FAINT and len(each := _each_named(named, pending, now)) > 1:
            chosen, settled = each, True
        if spared:
            kept = _each_named(spared[0], pending, now)
            if not (kept and pick.every):
                return Outcome(unmet=_NOT_SPARED if chosen else "")
            chosen = [plan for plan in chosen if plan not in kept]
        if not settled:
            return ask(chosen, now) if chosen else _unmatched(order, pick, pending)
    changes: list[PlanChange] = []
    refusals: list[str] = []
    for plan in chosen:
        try:
            action, after = _changed(order, how, plan, pick, now)
            changes.append(PlanChange(action, plan, after))
        except BadInput as why:
            refusals.append(f"I left {plan_line(plan, now)} as it is. {why}")
    return Outcome(changes, "\n\n".join(refusals[:_LISTED]) if order.verb != "remind" else "")


def ask(plans: Sequence[Plan], now: datetime) -> Outcome:
    plans = sorted(plans, key=lambda plan: (plan.made_at, plan.source.start if plan.source else 0, plan.id))
    if len(plans) == 1:
        return Outcome(
            unmet=f"Do you mean {plan_line(plans[0], now)}? Nothing has changed yet.", choices=plans
        )
    listed = [plan_line(plan, now) for plan in plans[:_LISTED]]
    listed += [f"one of {len(plans) - _LISTED} more"] if len(plans) > _LISTED else []
    return Outcome(
        unmet=f"Which do you mean: {', or '.join(listed)}? Nothing has changed yet.", choices=plans
    )


def _meant(
    order: Order, pick: Pick, pending: Sequence[Plan], in_hand: Sequence[Plan], now: datetime
) -> tuple[Sequence[Plan], bool]:
    """The plans that may be meant, and whether they surely are."""
    sure = order.force == Force.SURE
    fitting = [plan for plan in pending if pick.fits(plan, now)]
    if not pick.terms:
        broad = pick.timed or (pick.every and order.verb in ("pause", "resume"))
        if not (pick.every and (sure or broad)) and (held := [p for p in in_hand if pick.fits(p, now)]):
            return held, True
        if not (sure or (broad and order.force >= Force.LIKELY) or (pick.timed and "one" in order.rest)):
            return [], False
        fitting = [plan for plan in fitting if plan.kind != "thread" or "plan" in order.rest]
    fitting = [plan for plan in fitting if _suits(order, plan, now)] or fitting
    if not fitting and pick.terms and order.force >= Force.LIKELY:
        named = [plan for plan in pending if pick.shared(plan) == len(pick.terms)]
        if len(named) == 1 and named[0].repeats and pick.days:
            return named, True  # To be told that it does not fall then.
        near = [plan for plan in pending if sure and 2 * pick.shared(plan) >= len(pick.terms)]
        return named or near, False
    if order.verb == "remind" and len(fitting) > 1:
        return [], False
    return fitting, bool(fitting) and order.force > Force.FAINT and (len(fitting) == 1 or pick.every)


def _in_the_light_of(reason: Pick, pick: Pick, pending: Sequence[Plan], how: Move | Stop | None) -> Pick:
    """The clause before an order can give the plan, and the days that it is not wanted."""
    if isinstance(how, Stop) and not pick.days:
        pick = replace(pick, days=reason.days)
    if pick.terms or pick.every:
        return pick
    known = {term for plan in pending for term in words.terms(f"{plan.text} {plan.cue}")}
    return replace(pick, terms=reason.terms & known)


def _each_named(text: str, pending: Sequence[Plan], now: datetime) -> list[Plan]:
    """Of a list such as "the gym and the bins". Nothing, unless each part names one plan."""
    picks = [replace(read_pick(part, now, pending), days=()) for part in _LIST.split(text)]
    found = [[plan for plan in pending if pick.terms and pick.fits(plan, now)] for pick in picks]
    return list({each[0].id: each[0] for each in found}.values()) if all(len(x) == 1 for x in found) else []


def _suits(order: Order, plan: Plan, now: datetime) -> bool:
    """Whether it is the kind of plan that such an order is usually about."""
    if order.verb == "resume":
        return plan.is_paused(now)
    if order.verb in ("skip", "pause"):
        return plan.repeats
    if order.verb in ("finish", "snooze"):
        return plan.reminded_at is not None
    return True


def _unmatched(order: Order, pick: Pick, pending: Sequence[Plan]) -> Outcome:
    sure = order.force == Force.SURE
    brief = len(pick.terms) <= _FEW_WORDS and not _NOT_AN_ORDER.search(order.rest)
    something_else = order.verb == "drop" and not pick.timed and _THEIR_OWN.match(order.rest)
    if not (sure or (order.force == Force.LIKELY and brief and not something_else)):
        return Outcome()
    if pending and not (pick.terms or pick.timed):
        return Outcome(unmet="I changed nothing. Say it again with the reminder's name.", sure=sure)
    return Outcome(unmet="I have no reminder that matches that, so nothing has changed.", sure=sure)


def _changed(
    order: Order, how: Move | Stop | None, plan: Plan, pick: Pick, now: datetime
) -> tuple[Action, Plan]:
    if isinstance(how, Move):
        return "moved", how.of(plan, pick, now)
    if how:
        return how.of(plan, pick, now)
    later = pick.days[0].first if pick.days and pick.days[0].first > now.date() else None
    if order.verb == "resume":
        return ("paused", paused(plan, now, later)) if later else ("resumed", resumed(plan, now))
    if plan.repeats and later and (occurrence := next(pick.occurrences(plan, now), None)):
        return "finished", skipped(plan, now, [occurrence])
    if plan.reminded_at and not pick.terms:
        return "finished", finished(plan, now)
    if done := done_today(plan, now, early=not pick.days):
        return "finished", done
    raise BadInput("Nothing of it is due now.")
