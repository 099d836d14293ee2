"""Reading a sentence for what it does to a plan that exists: finishes, moves or drops it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from ...language import words
from ...language.patterns import pattern
from ...language.schedule import SNOOZE, after
from ...language.sentences import asks
from ...language.when.timing import timing
from ...model.plans import Plan, PlanChange, dropped, finished, moved

_OPENING = r"^\W*(?:(?:ok(?:ay)?|yes|yep|yeah|thanks|actually|oh|no|sorry|please|can you|could you|just)\W+)*"
_FINISH = pattern(rf"""
    {_OPENING}(?:(?:(?:it|that)(?:'s| is) |all |already |i(?:'ve| have)? (?:already )?)?
    (?:done|did|finished|sorted)(?: it| that)?(?:\W+(?:now|already|thanks|thank you|thx|ty|ta|cheers))*\W*$
    |(?:mark|tick|check|cross)(?: off)? (?P<what>.+?) (?:as )?(?:done|off|finished|completed?)\b
    |(?:done|finished)(?: with|:) (?P<with>.+))
""")
_DROP = pattern(rf"""
    {_OPENING}(?:(?:(?:cancel|drop|delete|remove|scrap) (?:it|that|this)(?: one)?|never ?mind|nvm)
    (?: please)?\W*$
    |(?:cancel|drop|delete|remove|scrap|forget|stop|turn off) (?P<what>.*\b(?:reminder|plan)s?\b.*)
    |(?:stop reminding|(?:don'?t|do not|no need to) remind) me(?P<with>.*))
""")
_MOVE = pattern(rf"""
    {_OPENING}(?:(?P<snooze>snooze|(?:remind|ask|ping) me (?:again|later)|(?:later|not now)\W*$)
    |(?:remind|ask|ping) me|postpone|(?:move|push|change|reschedule|make)(?= (?:it|that|the|my)\b))
""")
_FILLER = frozenset(words.terms("reminder plan again later instead back please more anymore one minutes"))
_UNDONE = pattern(r"""
    \b(?:not|never|no|need|have to|should|will|must|going to|forgot|yet|if|tried)\b|n't\b|'ll\b|\b(?:hav
    |did)e?nt\b
""")
_IRREGULAR = {
    **{"pay": "paid", "buy": "bought", "take": "took", "send": "sent", "feed": "fed", "write": "wrote"},
    **{"ring": "rang", "get": "got", "make": "made", "give": "gave", "bring": "brought", "go": "went"},
    **{"see": "saw", "do": "did", "tell": "told", "speak": "spoke", "sell": "sold", "put": "put"},
}
_CALLED_OFF = pattern(r"\b(?:cancell?ed|called off|is off|not happening|fell through)\b")
_PUT_OFF = pattern(r"\b(?:moved|postponed|rescheduled|pushed|changed|brought forward|is now|is actually)\b")
_REPORTED = pattern(r"\b(?:went|was|had|passed|failed|aced|nailed|bombed|is over|back from)\b")


def order(sentence: str, pending: Sequence[Plan], in_hand: Sequence[Plan], now: datetime) -> list[PlanChange]:
    """`in_hand` are the plans that were just spoken of, and so are what "it" means."""
    if match := _FINISH.match(sentence):
        meant = _meant(match["what"] or match["with"] or "", pending, in_hand)
        return [PlanChange("finished", plan, finished(plan, now)) for plan in meant]
    if match := _DROP.match(sentence):
        meant = _meant(match["what"] or match["with"] or "", pending, in_hand)
        return [PlanChange("dropped", plan, dropped(plan)) for plan in meant]
    if (match := _MOVE.match(sentence)) and (
        changes := _move(sentence[match.end() :], bool(match["snooze"]), pending, in_hand, now)
    ):
        return changes
    if untimed := [plan for plan in in_hand if plan.kind == "reminder" and plan.schedule is None]:
        return _move(sentence, False, [], untimed, now)  # The answer to "Tell me when".
    return [] if asks(sentence) else [change for plan in pending if (change := _news(sentence, plan, now))]


def _move(
    rest: str, snooze: bool, pending: Sequence[Plan], in_hand: Sequence[Plan], now: datetime
) -> list[PlanChange]:
    rest = re.sub(r"^(?: for)? (?=\d\d?\W*$)", " in ", rest) if snooze else rest
    readings = (rest.replace(" for ", " in "), f"in{rest}") if snooze else (rest, f"in{rest}")
    rest = next((each for each in readings if timing(each, now)), rest)
    found = timing(rest, now)
    if found is None and not snooze:
        return []
    named = found.rest if found else rest
    changes: list[PlanChange] = []
    for plan in _meant(named, pending, in_hand):
        to = found.schedule if found else after(SNOOZE, now)
        if found and plan.schedule and not (snooze or plan.reminded_at):
            to = (timing(rest, now, like=plan.schedule) or found).schedule
        changes.append(PlanChange("moved", plan, moved(plan, to, now)))
    return changes


def _meant(named: str, pending: Sequence[Plan], in_hand: Sequence[Plan]) -> Sequence[Plan]:
    """The one plan that has all of these words. Where several do, none is touched."""
    terms = set(words.terms(named)) - _FILLER
    if not terms:
        return in_hand
    for pool in (in_hand, pending):
        if len(found := [plan for plan in pool if terms <= set(words.terms(f"{plan.text} {plan.cue}"))]) == 1:
            return found
    return []


def _news(sentence: str, plan: Plan, now: datetime) -> PlanChange | None:
    """What a plain statement says of a plan, such as "I paid the rent" or "the interview is off"."""
    if plan.kind != "thread":
        return PlanChange("finished", plan, finished(plan, now)) if _says_done(sentence, plan) else None
    if not set(words.terms(plan.cue)) <= set(words.terms(sentence)):
        return None
    if (put_off := _PUT_OFF.search(sentence)) and plan.schedule:
        rest = sentence[put_off.end() :]
        found = timing(rest[rest.rfind(" to ") :] if " to " in rest else rest, now, like=plan.schedule)
        return found and PlanChange("moved", plan, moved(replace(plan, text=sentence), found.schedule, now))
    if _CALLED_OFF.search(sentence):
        return PlanChange("dropped", plan, dropped(plan))
    over = (plan.days_past(now) or 0) >= 0 and _REPORTED.search(sentence)
    return PlanChange("finished", plan, finished(plan, now)) if over else None


def _says_done(sentence: str, plan: Plan) -> bool:
    verb, _, rest = plan.text.lower().partition(" ")
    past = {_IRREGULAR.get(verb), f"{verb}d", f"{verb}ed", f"{verb}{verb[-1]}ed", f"{verb[:-1]}ied"}
    objects = set(words.terms(rest))
    said = sentence.lower().split()[:4]
    theirs = said[:1] and (
        said[0] in past or said[0] in ("i", "i've", "i’ve", "ive", "just", "we", "ok", "already")
    )
    return bool(
        theirs
        and past & set(said)
        and objects
        and objects <= set(words.terms(sentence))
        and not _UNDONE.search(sentence)
    )
