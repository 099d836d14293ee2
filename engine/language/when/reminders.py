"""Telling a reminder's task from its time, which may stand before, inside or after it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from .. import words
from ..patterns import pattern
from .hours import Bearings
from .phrases import phrases
from .pieces import Piece, is_empty, terms_of
from .terms import Clock, Delay, Every, Offset, Phrase, Term, Weekdays, only
from .timing import Timing, scheduled

_A_QUESTION = pattern(r"""
    \W*(?:(?:again|please|of|about|later)\W+){0,4}
    (?:what|whats|when(?! (?:i|it'?s)\b)|where|who|why|how|which|whether|if|is|are|was|did|do(?= (?:i|you
    |we)\b))\b
""")
_A_LENGTH = pattern(r"""^(?: in)?(?: for)? (?=(?:half )?\w+ ?(?:min|h(?:ou)?r|sec)\w*(?! (?:before|after
    |from)))""")
"""After "a timer for" or "a reminder for", a length is how long to wait."""
_A_CONDITION = pattern(r"\b(?:until|unless|except|every|each) [\w']{1,20}(?: [\w']{1,20}){0,4}")


@dataclass(frozen=True)
class Lead:
    by: timedelta
    event: str
    """The words that name what it comes before."""


@dataclass(frozen=True)
class Reminder:
    task: str
    timing: Timing | None
    lead: Lead | None = None
    """In place of a timing, where the event's own time was not given."""
    leans: bool = False
    """Whether its task or its time came from the sentence before."""


def reminder(request: re.Match[str], now: datetime, before: str, month_first: bool) -> Reminder | None:
    """A time said around "remind me" is when to remind. The task, and what came before, can add to it."""

    def piece(text: str, *, expected: bool = False) -> Piece:
        return Piece(text, phrases(text, now.date(), month_first=month_first, expected=expected))

    rest, alarm = request.string[request.end() :], _alarm(request)
    if _A_QUESTION.match(rest):
        return None
    rest = _A_LENGTH.sub(" in ", rest) if alarm or rest.startswith((" for", " in for")) else rest
    first, link, last = piece(rest, expected=True).cut()
    lead, head = piece(request.string[: request.start()], expected=True), piece(first, expected=True)
    task, earlier = piece(last, expected=not link), piece(before)
    if request["if_timed"] and not (head.phrases and not head.says_more and link in ("to", "that")):
        return None

    leans = bool(before) and not (task.says_more or lead.says_more or alarm)
    subject = task if task.says_more else earlier if leans else lead
    due = [*piece(request[0]).phrases, *head.phrases, *(() if subject is task else task.phrases)]
    if not lead.says_more:
        due += lead.phrases
    elif subject is task and not due:
        due += [each for each in lead.phrases if is_empty(lead.text[each.end :])]
    bearings = Bearings(now, f"{request[0]} {subject.text}")
    own = [*due, *(each for each in task.phrases if each.has(Offset) and each not in due)]
    if any(each.has(Offset) for each in own):
        found = _from_an_event(own, [task, lead, earlier], subject, bearings)
        return found and replace(found, leans=leans)

    stated = link == "that" or subject is not task
    inner = _adding_to(due, subject, stated=stated) if subject.says_more else []
    if subject is task and lead.says_more and _kinds(terms_of([*due, *inner])) == {"time"}:
        due += _adding_to([*due, *inner], lead, stated=True)  # "I work tonight, so remind me at 3 to eat."
    text = subject.less([] if stated else inner) if subject.says_more else alarm
    if not text or (link == "of" and subject is task and not due):  # "You remind me of Sundays."
        return None
    if not (due or inner):
        return Reminder(text, None, leans=leans) if not alarm and (leans or link in ("to", "that")) else None
    timing = scheduled(terms_of([*due, *inner]), bearings)
    unread = [head.less(head.phrases)] if head.says_more else []
    unread += [] if stated else _A_CONDITION.findall(text)
    doubt = replace(timing.doubt, unused=(*timing.doubt.unused, *unread))
    return Reminder(text, replace(timing, doubt=doubt), leans=leans)


def _alarm(request: re.Match[str]) -> str:
    """What to call a reminder that needs no task."""
    asked = (request["alarm"] or request["named"] or "").lower()
    return asked and ("Timer" if "timer" in asked else "Alarm" if "alarm" in asked else "Wake up")


def _adding_to(due: Sequence[Phrase], task: Piece, *, stated: bool) -> list[Phrase]:
    """The phrases in a task that say when to remind: they are no part of it, and say what is not yet said."""
    free = [each for each in task.phrases if not task.owns(each)]
    if stated and not (due or free):
        free = [each for each in task.phrases if _kinds(each.terms)]
    taken: list[Phrase] = []
    for phrase in reversed(free):
        have, has = _kinds(terms_of([*due, *taken])), _kinds(phrase.terms)
        if stated and due:  # "The match is on Friday at six, so remind me at three" is for Friday.
            if have == {"time"} and has - have:
                undated = only(Clock, phrase.terms)
                taken.append(replace(phrase, terms=tuple(t for t in phrase.terms if t not in undated)))
        elif have.isdisjoint(has) and (stated or not have or "repeat" in has or not task.reports(phrase)):
            taken.append(phrase)
    return taken[::-1]


def _kinds(terms: Sequence[Term]) -> set[str]:
    kinds: set[str] = set()
    for term in (each for each in terms if each.role in ("", "from")):
        if isinstance(term.value, Delay):
            kinds |= {"day", "time", "repeat"}
        elif isinstance(term.value, Every) or (isinstance(term.value, Weekdays) and term.value.habit):
            kinds.add("repeat")
        elif term.names_a_time:
            kinds.add("time")
        elif term.names_days and term.role == "":
            kinds.add("day")
    return kinds


def _from_an_event(
    own: Sequence[Phrase], pieces: Sequence[Piece], subject: Piece, bearings: Bearings
) -> Reminder | None:
    """As in "an hour before". A time said with a lead of whole days is the reminder's own."""
    elsewhere = (terms_of([each for each in piece.phrases if each not in own]) for piece in pieces)
    said, event, text = terms_of(own), next(filter(None, elsewhere), list[Term]()), subject.less(own)
    offsets = only(Offset, said)
    starts = [said.index(offset) for offset in offsets[1:]]
    timings: list[Timing] = []
    for offset, start, end in zip(offsets, [0, *starts], [*starts, None], strict=True):
        by, beside = offset.value.length, [term for term in said[start:end] if term is not offset]
        whole_days = not by % timedelta(days=1)
        timed = whole_days and any(term.names_a_time for term in beside)
        terms = [*beside, *(term for term in event if not (timed and term.names_a_time))]
        if not _kinds(terms) & ({"day", "repeat"} if whole_days else {"time"}):
            return Reminder(text, None, Lead(-by, text)) if words.terms(text) else None
        timings.append(scheduled(terms, bearings, by=by))
    first, *more = [each for each in timings if not each.doubt.unusable] or timings[:1]
    lost = [offset.words for offset, each in zip(offsets, timings, strict=True) if each not in (first, *more)]
    further = (*first.further, *(each.schedule for each in more))
    doubt = replace(first.doubt, unused=(*first.doubt.unused, *lost))
    return Reminder(text or "It is nearly time", replace(first, further=further, doubt=doubt))
