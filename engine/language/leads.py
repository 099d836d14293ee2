"""A request for a reminder some time before an event whose own time is not given."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from . import words
from .patterns import pattern
from .when.intentions import intention
from .when.pieces import tidy

USUAL_MINUTES = 15

_BEFORE = pattern(r"\b(?:(?:just|shortly|right|a bit|a little) )?(?P<link>before|ahead of|prior to) ")
_AFTER = pattern(r"(?<!look )\bafter ")
_ENDS_THE_NAME = pattern(r"[,;!?]|[.:](?!\w)| (?:to|that|so|about|and|because|remind|starts?|begins?)\b|$")
_TASK_FOLLOWS = pattern(
    r"(?: (?:starts?|begins?))?(?:[^.!?]{0,40}?\bremind me)?,? (?:to|that|about) (?P<task>.+)"
)
_A_CLAUSE = pattern(r"(?:i|we|you|it|they|he|she|that|then|too)\b")


@dataclass(frozen=True)
class LeadRequest:
    task: str
    minutes: int
    event: str
    assumed: bool
    """Whether they did not say how long before."""


def lead_request(sentence: str, now: datetime, before: str = "") -> LeadRequest | None:
    ahead, behind = _BEFORE.search(sentence), _AFTER.search(sentence)
    if not (ahead or behind):
        return None
    meant, assumed = intention(sentence, now, before=before), False
    if ahead and (meant is None or not (meant.lead or meant.schedule or meant.cue or meant.doubt.unusable)):
        timed = f"{sentence[: ahead.start()]}{USUAL_MINUTES} minutes before {sentence[ahead.end() :]}"
        meant, assumed = intention(timed, now), True
    if not (meant and meant.lead and (link := behind if meant.lead.by < timedelta() else ahead)):
        return None
    event = tidy(_ENDS_THE_NAME.split(sentence[link.end() :], 1)[0])
    if _A_CLAUSE.match(event) or not words.terms(event):
        return None
    follows = _TASK_FOLLOWS.match(sentence[link.end() :].lstrip().removeprefix(event))
    task = tidy(follows["task"] if follows else _said_in(sentence[: link.start()], meant.text))
    return LeadRequest(task or event, meant.lead.by // timedelta(minutes=1), event, assumed)


def _said_in(opening: str, task: str) -> str:
    """As much of a task as comes before the lead. The rest of it is the event's name."""
    parts = task.split()
    starts = (" ".join(parts[:count]) for count in range(len(parts), 0, -1))
    return next(
        (each for each in starts if f" {each} " in f" {opening.replace(',', ' ')} " and words.terms(each)), ""
    )
