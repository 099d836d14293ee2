"""Telling a reminder's task from its time, which may stand before, inside or after it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from .. import words
from ..patterns import pattern
from .hours import Bearings
from .phrases import phrases
from .terms import Clock, Count, Delay, Every, Impossible, Lasting, Offset, Part, Phrase, Term, Weekdays, Zone
from .timing import Timing, scheduled, without

_LINK = pattern(r"""
    \b(?:(?=not to )|(?P<word>to|that|about|abt|of|re|for|saying)\b:?\s?|(?=(?:so )?i(?:'m|'ve| need| have
    | must|m)\b))
    |(?<!\d):|\s[-–—]\s|(?<= )2 (?=[a-z])
""")
_A_QUESTION = pattern(r"""
    \W*(?:(?:again|please|of|about|later)\W+)*(?:what|whats|when(?! (?:i|it'?s)\b)|where|who|why|how|which
    |whether|if|is|are|was|did|do)\b
""")
_ABOUT_THE_TASK = pattern(r"""
    \b(?:for|about|of|since|to|my|our|his|her|their|an?|before|after|than|\w+'s|re)\s$
""")
_DESCRIBES = pattern(
    r"""'s\b|s'|[ -](?!(?:please|thanks|thx|ok|so|and|because|as|if|or|to|for|with|in|at|on|i|cheers|ta
    |when|before|after|but|until|lol)\b)[a-z]"""
)
_STATED = pattern(
    r"""\b(?:is|are|was|be|'s|it'?s|starts?|closes?|opens?|leaves?|ends?|expires?|comes?|coming|due|mov\w+
    |resched\w+|chang\w+|book|set|tell \w+|because|since)\b"""
)
_OF_TIME = pattern(r"""
    \b(?:(?:before|after|until|unless|except|when(?:ever)?|during|as soon as|every|each|once) [\w' ]{1,30}
    |[a-z]+ time(?=\W*$)|sunrise|sunset|dawn|dusk|payday|easter|christmas|\w*term|\w*holidays?)
""")
_MERELY_POLITE = pattern(r"""
    \b(?:please|again|me|up|for|too|also|and|then|just|ok|okay|thanks|thx|you|u|can|could|would|will|hey|hi
    |oh|so
    |yeah|um+|actually|about|it|that|this|them|of|to|on|at|set|mate|lol|btw|i|like|need|want|time)\b|'d|\W
""")
_COURTESY = pattern(r"""
    ^[\s,:;–—-]+|(?:[\s,;–—-]{1,9}+(?:please|thanks|thank you|thx|cheers|ta|ty|ok|will you|would you|so|and|oh
    |(?:can|could|will|would) (?:you|u)|on|at)){0,5}[\s,;:.!?–—-]{0,20}+$
""")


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


@dataclass(frozen=True)
class _Piece:
    """A stretch of the request, with its phrases of time."""

    text: str
    phrases: Sequence[Phrase]

    @property
    def terms(self) -> list[Term]:
        return [term for phrase in self.phrases for term in phrase.terms]

    def less(self, taken: Sequence[Phrase]) -> str:
        return without(self.text, [(each.start, each.end) for each in self.phrases if each in taken])

    @property
    def says_more(self) -> bool:
        return bool(_MERELY_POLITE.sub("", self.less(self.phrases)))


def reminder(request: re.Match[str], now: datetime, before: str, month_first: bool) -> Reminder | None:
    """A time said around "remind me" is when to remind. The task, and what came before, can add to it."""

    def piece(text: str, expected: bool = False) -> _Piece:
        return _Piece(text, phrases(text, now.date(), month_first=month_first, expected=expected))

    sentence, alarm = request.string, request["alarm"] or request["named"]
    rest = _for_as_at(sentence[request.end() :], timer="timer" in request[0].lower())
    if _A_QUESTION.match(rest):
        return None
    lead = piece(sentence[: request.start()], True)
    head, link, task = _split(piece(rest, True))
    head, task = piece(head, True), piece(task, not link)
    if (
        request["if_timed"]
        and not (head.phrases and not head.says_more and link in ("to", "that"))
        and "sure" not in request[0].lower()
    ):
        return None
    leans = not (task.says_more or lead.says_more or alarm) and bool(before)
    subject = task if task.says_more else piece(before) if leans else lead
    stated = link == "that" or subject is not task
    due = [
        *head.phrases,
        *(() if lead.says_more else lead.phrases),
        *(() if subject is task else task.phrases),
    ]
    if subject is task and lead.says_more:
        due += [
            each for each in lead.phrases if not _MERELY_POLITE.sub("", lead.text[each.end :]) and not due
        ]
    bearings = Bearings(now, f"{request[0]} {subject.text}")
    if any(each.has(Offset) for each in (*due, *task.phrases)):
        events = [each for each in (task, lead, piece(before)) if each.says_more or each is task]
        return _from_an_event(due, task, events, subject, bearings, leans)
    inner = _adding_to(due, subject, stated)
    terms = [term for phrase in (*due, *inner) for term in phrase.terms]
    text = (
        tidy(subject.less([] if (stated and link != "") or subject is not task else inner))
        if subject.says_more
        else ""
    )
    if not terms and (request["if_timed"] or alarm or (link in ("", "about", "of", "for") and not leans)):
        return None
    if link == "of" and not due:
        return None
    text = text or (
        ("Timer" if "timer" in request[0].lower() else "Wake up" if " me" in alarm.lower() else "Alarm")
        if alarm
        else ""
    )
    if not text:
        return None
    found = scheduled(terms, bearings) if terms else None
    return Reminder(
        text, found and _accounted(found, head, subject.less(inner) if subject is task else ""), leans=leans
    )


def tidy(text: str) -> str:
    return _COURTESY.sub("", " ".join(text.split()))


def _for_as_at(rest: str, *, timer: bool) -> str:
    """In "a reminder for 6" and "a timer for ten minutes", "for" opens the time and not the task."""
    return re.sub(
        r"(?i)^ for (?=\w+ ?(?:min|h|sec|an hour))",
        " in ",
        re.sub(r"(?i)^ (?=\d+ ?min\w*$)", " in ", rest) if timer else rest,
    )


def _split(rest: _Piece) -> tuple[str, str, str]:
    """What stands before the task, the word that opens it, and the task."""
    text = rest.text
    for match in _LINK.finditer(text):
        inside = any(each.start <= match.start() < each.end for each in rest.phrases)
        word = (match["word"] or "to").lower()
        opens_a_time = word in ("for", "about") and any(
            0 <= each.start - match.end() <= 1 for each in rest.phrases
        )
        head = _Piece(text[: match.start()], [each for each in rest.phrases if each.end <= match.start()])
        if not (inside or opens_a_time):
            if len(_MERELY_POLITE.sub(" ", head.less(head.phrases)).split()) > 1 and not _OF_TIME.search(
                head.text
            ):
                break
            return (
                head.text,
                {"abt": "about", "re": "about", "saying": "that"}.get(word, word),
                text[match.end() :],
            )
    first = rest.phrases[0] if rest.phrases else None
    end = first.end if first and not _MERELY_POLITE.sub("", text[: first.start]) else 0
    return text[:end], "", text[end:]


def _adding_to(due: Sequence[Phrase], task: _Piece, stated: bool) -> list[Phrase]:
    """The phrases in a task that say when to remind: they are no part of it, and say what is not yet said."""
    free = [each for each in task.phrases if not _belongs(each, task.text)]
    if not due and not free and stated:
        free = [each for each in task.phrases if each.has(Clock) or any(t.names_days for t in each.terms)]
    taken: list[Phrase] = []
    for phrase in reversed(free):
        have = [term for each in (*due, *taken) for term in each.terms]
        reported = bool(have) and (stated or bool(_STATED.search(task.text, 0, phrase.start)))
        fresh = _kinds(phrase.terms).isdisjoint(_kinds(have))
        if (
            stated
            and due
            and "day" not in _kinds(have)
            and "day" in _kinds(phrase.terms)
            and "repeat" not in _kinds(have)
        ):
            taken.append(
                replace(phrase, terms=tuple(t for t in phrase.terms if not isinstance(t.value, Clock)))
            )
        elif fresh and (not reported or (phrase.has(Every) and not stated) or (stated and not due)):
            taken.append(phrase)
    return taken[::-1]


def _kinds(terms: Sequence[Term]) -> set[str]:
    kinds: set[str] = set()
    for term in terms:
        if isinstance(term.value, Delay):
            kinds |= {"day", "time", "repeat"}
        elif isinstance(term.value, Every) or (isinstance(term.value, Weekdays) and term.value.habit):
            kinds.add("repeat")
        elif term.names_a_time:
            kinds.add("time")
        elif term.names_days and term.role == "":
            kinds.add("day")
    return kinds


def _belongs(phrase: Phrase, task: str) -> bool:
    """Whether a phrase is part of the task, as in "a table for Friday" or "the 6:30 class"."""
    if phrase.has(Impossible):
        return False
    opening = task[phrase.start : phrase.terms[0].start].lower().split()
    only = phrase.terms[0].value if len(phrase.terms) == 1 else None
    if isinstance(only, Lasting | Count | Zone):
        return True
    describes = _DESCRIBES.match(task, phrase.end)
    if (
        opening in (["the"], [])
        and describes
        and (opening or describes[0][0] in "'’s" or isinstance(only, Every | Part))
    ):
        return not (isinstance(only, Every) and phrase.terms[0].words.lower().startswith(("every", "each")))
    moved = opening[:1] == ["from"] and _STATED.search(task, 0, phrase.start) and not phrase.has(Every)
    return bool(
        moved
        or (
            opening in (["the"], [], ["this"])
            and _ABOUT_THE_TASK.search(task, 0, phrase.start)
            and not phrase.has(Every)
        )
    )


def _from_an_event(
    due: Sequence[Phrase],
    task: _Piece,
    events: Sequence[_Piece],
    subject: _Piece,
    bearings: Bearings,
    leans: bool,
) -> Reminder | None:
    """As in "an hour before". A time said with a lead of whole days is the reminder's own."""
    own = [*due, *(each for each in task.phrases if each.has(Offset) and each not in due)]
    said = [term for phrase in own for term in phrase.terms]
    others = ([t for each in event.phrases if each not in own for t in each.terms] for event in events)
    event = next(filter(None, others), list[Term]())
    text = tidy(subject.less(own))
    timings: list[Timing] = []
    offsets = [number for number, term in enumerate(said) if isinstance(term.value, Offset)]
    for first, end in zip([0, *offsets[1:]], [*offsets[1:], None], strict=True):
        [by] = [term.value.length for term in said[first:end] if isinstance(term.value, Offset)]
        beside = [term for term in said[first:end] if not isinstance(term.value, Offset)]
        whole_days = not by % timedelta(days=1)
        timed = whole_days and any(term.names_a_time for term in beside)
        terms = [*beside, *(term for term in event if not (timed and term.names_a_time))]
        if not any(
            t.names_days or isinstance(t.value, Every) if whole_days else t.names_a_time for t in terms
        ):
            return Reminder(text, None, Lead(-by, text), leans) if words.terms(text) else None
        timings.append(scheduled(terms, bearings, by=by))
    usable = [each for each in timings if not each.doubt.unusable] or timings[:1]
    found = replace(usable[0], further=(*usable[0].further, *(each.schedule for each in usable[1:])))
    return Reminder(text or "It is nearly time", found, leans=leans)


def _accounted(found: Timing, head: _Piece, task: str) -> Timing:
    """With what stood where a time belongs, or ends the task and sounds like one, and was not understood."""
    unread = [tidy(head.less(head.phrases))] if head.says_more else []
    unread += [
        match[0].strip()
        for match in _OF_TIME.finditer(task)
        if match[0].lower().startswith(("until", "unless", "except", "every", "each"))
    ]
    return replace(found, doubt=replace(found.doubt, unused=(*found.doubt.unused, *unread)))
