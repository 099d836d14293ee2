"""What a plain statement says of a plan, such as "I paid the rent" or "the interview is off"."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

from ...language import words
from ...language.dates import mentions
from ...language.patterns import pattern
from ...language.when.timing import timing
from ...model.plans import Plan, PlanChange, dropped, finished, moved

_UNDONE = pattern(r"""
    \b(?:not|never|no|need|have to|should|will|must|going to|forgot|yet|if|tried)\b|n't\b|'ll\b|\b(?:hav
    |did)e?nt\b
""")
_IRREGULAR = {
    **{"pay": "paid", "buy": "bought", "take": "took taken", "send": "sent", "feed": "fed", "put": "put"},
    **{"ring": "rang rung", "get": "got", "make": "made", "give": "gave given", "bring": "brought"},
    **{"see": "saw seen", "do": "did done", "tell": "told", "speak": "spoke spoken", "sell": "sold"},
    **{"write": "wrote written", "go": "went been"},
}
_THEIRS = ("i", "i've", "i’ve", "ive", "just", "we", "ok", "already")
_CALLED_OFF = pattern(r"\b(?:cancell?ed|called off|is off|not happening|fell through)\b")
_PUT_OFF = pattern(r"\b(?:moved|postponed|rescheduled|pushed|changed|brought forward|is now|is actually)\b")
_REPORTED = pattern(r"\b(?:went|was|had|passed|failed|aced|nailed|bombed|is over|back from)\b")
_LONG_AGO = pattern(r"""
    \b(?:(?:days|weeks?|months?|years?|ages|while|long) (?:ago|back)|last (?:time|term|christmas)|once|used to
    |the other (?:day|week|night)|when i was|as a (?:kid|child)|back (?:in|then|when))\b
""")
_SOON = timedelta(hours=3)


def news(sentence: str, pending: Sequence[Plan], now: datetime) -> list[PlanChange]:
    changes = [
        each for plan in pending if plan.kind == "thread" and (each := _of_thread(sentence, plan, now))
    ]
    alike: dict[frozenset[str], list[Plan]] = {}
    for plan in pending:
        if plan.kind != "thread" and _says_done(sentence, plan):
            alike.setdefault(frozenset(words.terms(plan.text)), []).append(plan)
    for plans in alike.values():  # One deed finishes one of the plans for it.
        plan, then = min(plans, key=lambda each: _distance(each, now)), _past_day(sentence, now)
        if then:
            since = plan.reminded_at or (None if plan.repeats else plan.due_at or plan.made_at)
            done = finished(plan, now) if since and since.astimezone(now.tzinfo).date() <= then else None
        elif len(plans) > 1 and plan.repeats and not plan.reminded_at and _distance(plan, now) > _SOON:
            done = None
        else:
            done = done_today(plan, now)
        changes += [PlanChange("finished", plan, done)] if done else []
    return changes


def done_today(plan: Plan, now: datetime, *, early: bool = False) -> Plan | None:
    """None if a series has nothing left that can be meant. With `early`, one of a later day can be."""
    if plan.repeats and _next_is_meant(plan, now, early):
        return finished(replace(plan, reminded_at=None), now)
    return finished(plan, now) if plan.reminded_at or not (plan.repeats and plan.wake_at) else None


def _next_is_meant(plan: Plan, now: datetime, early: bool) -> bool:
    """It must be nearer than the one before it, and much nearer if that was today too."""
    if not (plan.schedule and plan.wake_at and plan.due_at):
        return False
    wait, today = plan.wake_at - now, (plan.days_past(now) or 0) >= 0
    repeat = plan.schedule.repeat
    if not (
        today or (early and repeat and repeat.unit in ("week", "month", "year") and len(repeat.weekdays) < 2)
    ):
        return False
    if plan.wake_at in plan.added or wait <= timedelta(0):
        return True
    since = min(now - wait, max(now - 3 * wait, datetime.combine(now.date(), time.min, now.tzinfo)))
    first = plan.schedule.next_after(since, now.tzinfo or UTC)
    return first is None or first >= plan.due_at


def _distance(plan: Plan, now: datetime) -> timedelta:
    moments = [plan.due_at, plan.reminded_at]
    if plan.schedule and plan.repeats:
        moments.append(plan.schedule.next_after(now - timedelta(hours=12), now.tzinfo or UTC))
    return min((abs(each - now) for each in moments if each), default=timedelta.max)


def _past_day(sentence: str, now: datetime) -> date | None:
    """The latest day that it can be speaking of, if that is before today."""
    if named := mentions(sentence, now.date()):
        last = max(each.days.last for each in named)
        return last if last < now.date() else None
    return date.min if _LONG_AGO.search(sentence) else None


def _of_thread(sentence: str, plan: Plan, now: datetime) -> PlanChange | None:
    if not set(words.terms(plan.cue)) <= set(words.terms(sentence)):
        return None
    if (put_off := _PUT_OFF.search(sentence)) and plan.schedule:
        rest = sentence[put_off.end() :]
        found = timing(rest[rest.rfind(" to ") :] if " to " in rest else rest, now, like=plan.schedule)
        if found is None or found.doubt.unusable:
            return None
        return PlanChange("moved", plan, moved(replace(plan, text=sentence), found.schedule, now))
    then = _past_day(sentence, now) or now.date()
    if _CALLED_OFF.search(sentence):
        earlier = _LONG_AGO.search(sentence) or (plan.made_at.date() - then).days > 7
        return None if earlier else PlanChange("dropped", plan, dropped(plan))
    over = (plan.days_past(now) or 0) >= (now.date() - then).days and _REPORTED.search(sentence)
    return PlanChange("finished", plan, finished(plan, now)) if over else None


def _says_done(sentence: str, plan: Plan) -> bool:
    verb, _, rest = plan.text.lower().partition(" ")
    past = {
        *_IRREGULAR.get(verb, "").split(),
        f"{verb}d",
        f"{verb}ed",
        f"{verb}{verb[-1]}ed",
        f"{verb[:-1]}ied",
    }
    objects = set(words.terms(rest))
    said = sentence.lower().split()[:4]
    return bool(
        said
        and (said[0] in past or said[0] in _THEIRS)
        and past & set(said)
        and objects
        and objects <= set(words.terms(sentence))
        and not _UNDONE.search(sentence)
    )
