"""Reading a sentence for a new plan: a reminder, a cue, or something coming up."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from .. import dates, words
from ..calendar_words import MONTH
from ..patterns import one_of, pattern
from ..schedule import Schedule
from ..sentences import asks
from .requests import is_request, is_unreal
from .timing import timing, without

Kind = Literal["reminder", "cue", "thread"]

_ASKS_TO_BE_REMINDED = pattern(r"""
    (?<!\bto )(?<!n't )(?<!\bnot )(?<!\bdont )(?<!\bnever )(?<!\bthey )(?<!\bdid you )(?<!\bthese )
    (?<!\bwhich )
    \b(?:(?:remind|ping|nudge|alert) (?:me|us)|(?:set|add|make|create|need
    |want) (?:me )?(?:up )?an? (?:\w+ )?reminder
    |(?:don'?t|do not) let me forget|make sure (?:that )?i (?:don'?t forget|remember))\b
    |\b(?:(?:like|want|need) you|remember|forget) to remind me\b|^reminder(?=:| to | for )
""")
_TASK_STARTS = pattern(rf"""
    (?<!\bquarter )(?<!\bten )\b(?:(?=not to )|(?:to|that|about|of) (?!\d)|(?=i (?:need|have|must)))
    |(?<!\d):|\s[-–—]\s
    |^ 2 (?!(?:{MONTH}|[ap]\.?m|o'?clock|min\w*|hours?|hrs?|days?|weeks?|months?|to)\b)(?=[a-z])
""")
_A_QUESTION = pattern(
    r"\W*(?:again\W+)?(?:what|when(?! i\b)|where|who|why|how|which|whether|if(?! i (?:mention|bring|talk)))\b"
)
_CUE = pattern(r"""
    \b(?:(?:the )?next time|whenever|when|if|every time) (?:i|we) (?:next |ever )?
    (?:mention|bring up|talk about|ask about|say(?: anything about)?)(?: the word)? (?P<said>[^,;:.!?]+?)
    (?: again| next)?(?=$|[,;:.!?]| (?:please |can you |could you )?(?:remind|tell|ask|to)\b)
    |\b(?:the )?next time (?:i|we)(?:'m|'re| am| are)? (?:see|meet|visit|call|go to|talk to|speak to|at|in)
    \s(?P<met>[^,;:.!?]+?)(?=$|[,;:.!?]| (?:please )?(?:remind|to)\b)
""")
_SNOOZES = pattern(r"\W*snooze\b")
_TELL_ME = pattern(r"^\W*(?:please )?(?:tell|ask) me\b")
_STRETCH, _OVERLAP = 4_000, 200
_COURTESY = pattern(
    r"^[\s,:;–—-]+|(?:[\s,;]{1,9}+(?:please|pls|plz|thanks|thank you|ok|will you|would you)){0,5}"
    r"[\s,;.!?]{0,20}+$"
)

_EVENT = one_of("""
    interview, exam, viva, audition, appointment, appt, surgery, operation, scan, biopsy, check-?up, dentist,
    driving test, test, presentation, pitch, demo, performance review, meeting, first date, date,
    wedding, funeral, flight, trip, race, marathon, match, recital, concert, gig, party, hearing, deadline,
    viewing, first day, speech, talk, defen[cs]e, graduation
""")
EVENT = pattern(rf"(?:^|\b(?:my|our|an?|the|\w+'s) )(?:[\w-]+ ){{0,2}}?(?P<event>{_EVENT})\b")
_THEIR_OWN = pattern(r"\b(?:my|our)\b")
_HAS_IT = pattern(r"\b(?:i|we|im|ive)\b|^\W*(?:got|have|big|\w+(?: \w+)? (?:is |on |next |tomorrow))")
_NOT_COMING = pattern(r"""
    \b(?:had|was|were|went|did|attended|missed|ago|last|yesterday|no|not|never|every|usually|cancell?ed|if
    |might
    |maybe|just (?:got back|came|finished))\b|n't\b
""")
_LONGEST_EVENT_DAYS = 2


@dataclass(frozen=True)
class Intention:
    kind: Kind
    text: str
    schedule: Schedule | None = None
    cue: str = ""


def intention(sentence: str, now: datetime) -> Intention | None:
    if (cue := _CUE.search(sentence)) and (
        cued := _by_cue(without(sentence, [cue.span()]), cue["said"] or cue["met"])
    ):
        return cued
    if request := _ASKS_TO_BE_REMINDED.search(sentence):
        return _by_time(sentence[: request.start()], sentence[request.end() :], now)
    return _thread(sentence, now)


def may_ask_for_reminders(text: str) -> bool:
    """Searched in overlapping stretches, as one long search would hold the GIL."""
    starts = range(0, len(text), _STRETCH)
    return any(_ASKS_TO_BE_REMINDED.search(text, start, start + _STRETCH + _OVERLAP) for start in starts)


def request_start(sentence: str, now: datetime) -> int | None:
    """Where the words of a reminder or a cue begin. What comes before may be a statement in its own right."""
    if _SNOOZES.match(sentence):
        return 0
    request = _CUE.search(sentence), _ASKS_TO_BE_REMINDED.search(sentence)
    starts = [match.start() for match in request if match]
    meant = intention(sentence, now) if starts else None
    if meant is None or meant.kind == "thread":
        return None
    return 0 if meant.text in " ".join(sentence[: min(starts)].split()) else min(starts)


def _by_cue(rest: str, cue: str) -> Intention | None:
    request = _ASKS_TO_BE_REMINDED.search(rest) or _TELL_ME.search(rest)
    if not (request and words.terms(cue)):
        return None
    _, _, task = _split(rest[request.end() :])
    task = _tidy(task or rest[request.end() :])
    return Intention("cue", task, cue=cue.strip(" \"'“”")) if task else None


def _by_time(lead: str, rest: str, now: datetime) -> Intention | None:
    """A time said around "remind me" is when to remind. Only failing that is the task searched for one."""
    if _A_QUESTION.match(rest):
        return None
    head, link, task = _split(rest)
    near = lead.rsplit(",", 2)[-2:] if link else []
    found = timing(head, now) or timing(" ".join(near), now)
    if not link:  # "The bins go out tonight, remind me at 8" or "remind me tomorrow call mum".
        task = without(rest, found.ranges) if found else ""
        task = task if words.terms(task.replace("again", "")) else lead
    elif found is None or found.schedule.at is None:
        inner = timing(task, now, within_a_task=True)
        if inner and found is None:
            found, task = inner, task if link == "that" else without(task, inner.ranges)
        elif inner and (both := timing(f"{' '.join(near)} {head} , {task}", now, within_a_task=True)):
            found = both
    if not words.terms(task) or (found is None and link in ("", "about", "of")):
        return None
    return Intention("reminder", _tidy(task), found and found.schedule)


def _split(rest: str) -> tuple[str, str, str]:
    """What stands before the task, the word that opens it, and the task."""
    for match in _TASK_STARTS.finditer(rest):
        if not (
            match[0].lower() == "of "
            and rest[: match.start()].rstrip().endswith(("st", "nd", "rd", "th", "end"))
        ):
            return rest[: match.start()], match[0].strip().lower() or "to", rest[match.end() :]
    return rest, "", ""


def _thread(sentence: str, now: datetime) -> Intention | None:
    event = EVENT.search(sentence)
    if event is None or _NOT_COMING.search(sentence) or is_unreal(sentence):
        return None
    stated = _HAS_IT.search(sentence) and not (asks(sentence) or is_request(sentence))
    if not (stated or _THEIR_OWN.search(event[0])):
        return None
    named = [each.days for each in dates.mentions(sentence, now.date(), ahead=True)]
    if (
        not named
        or named[0].first < now.date()
        or (named[0].last - named[0].first).days >= _LONGEST_EVENT_DAYS
    ):
        return None
    found = timing(sentence, now)
    at = found.schedule.at if found and found.schedule.day == named[0].first else None
    return Intention("thread", _tidy(sentence), Schedule(named[0].first, at), event["event"].lower())


def _tidy(text: str) -> str:
    return _COURTESY.sub("", " ".join(text.split()))
