"""Reading a sentence for a new plan: a reminder, a cue, or something coming up."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from .. import dates, words
from ..patterns import one_of, pattern
from ..reading.requests import is_request, is_unreal
from ..schedule import Schedule
from ..sentences import asks
from .pieces import tidy
from .reminders import Lead, reminder
from .requests import request
from .spelling import respelt
from .timing import NO_DOUBT, Doubt, timing, without

Kind = Literal["reminder", "cue", "thread"]

_CUE = pattern(r"""
    \b(?:(?:the )?next time|whenever|when|if|every time) (?:i|we) (?:next |ever )?
    (?:mention|bring up|talk about|ask about|say(?: anything about)?)(?: the word)? (?P<said>[^,;:.!?]+?)
    (?: again| next)?(?=$|[,;:.!?]| (?:please |can you |could you )?(?:remind|tell|ask|to)\b)
    |\b(?:the )?next time (?:i|we)(?:'m|'re| am| are)? (?:see|meet|visit|call|go to|talk to|speak to|at|in)
    \s(?P<met>[^,;:.!?]+?)(?=$|[,;:.!?]| (?:please )?(?:remind|to)\b)
""")
_SNOOZES = pattern(r"\W*snooze\b")
_OPENS_A_TASK = pattern(r"^\W*(?:to|that|about|of) ")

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
    further: tuple[Schedule, ...] = ()
    """Each makes a plan of its own, in the same words."""
    doubt: Doubt = NO_DOUBT
    """If it says that the time is unusable, there is no schedule."""
    lead: Lead | None = None
    """In place of a schedule, where the event's own time was not given."""
    leans: bool = False
    """Whether its task or its time came from the sentence before."""


def intention(
    sentence: str, now: datetime, *, before: str = "", month_first: bool = False
) -> Intention | None:
    """`before` is the person's previous sentence, which "can you remind me?" leans on."""
    if (cue := _CUE.search(sentence)) and (
        cued := _by_cue(without(sentence, [cue.span()]), cue["said"] or cue["met"])
    ):
        return cued
    if asked := request(respelt(sentence)):
        meant = reminder(asked, now, respelt(before), month_first)
        if meant and (found := meant.timing):
            schedule = None if found.doubt.unusable else found.schedule
            return Intention(
                "reminder", meant.task, schedule, "", found.further, found.doubt, None, meant.leans
            )
        if meant or not asked["if_timed"]:
            return meant and Intention("reminder", meant.task, lead=meant.lead, leans=meant.leans)
    return _thread(sentence, now)


def request_start(sentence: str, now: datetime) -> int | None:
    """Where the words of a reminder or a cue begin. What comes before may be a statement in its own right."""
    if _SNOOZES.match(sentence):
        return 0
    spelt = respelt(sentence)
    starts = [match.start() for match in (_CUE.search(spelt), request(spelt)) if match]
    meant = intention(sentence, now) if starts else None
    if meant is None or meant.kind == "thread":
        return None
    lead = spelt[: min(starts)].split()
    return 0 if meant.text in " ".join(lead) else len(sentence) - len(sentence.split(None, len(lead))[-1])


def _by_cue(rest: str, cue: str) -> Intention | None:
    asked = request(rest)
    task = asked and tidy(_OPENS_A_TASK.sub("", rest[asked.end() :]))
    return Intention("cue", task, cue=cue.strip(" \"'“”")) if task and words.terms(cue) else None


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
    return Intention("thread", tidy(sentence), Schedule(named[0].first, at), event["event"].lower())
