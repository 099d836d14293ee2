"""Which hand-off, if any, a message should be given."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from ...context.offers import ContextRequest
from ...language import words
from ...language.sentences import asks
from ...model.handoffs import Handoff
from ...model.journal import Message
from .subject import content, has_code, is_bare, is_opaque, names, speaks_of_the_course, specific

FIRST_TURNS = 3
_GREETED_WITHIN = timedelta(days=14)
_STRONG, _MATCH_CHARS = 0.4, 4_000
_PLAINLY = 2
"""So many content words of its own open another subject."""


@dataclass(frozen=True)
class Work:
    handoff: Handoff
    terms: frozenset[str]
    """What it can be named by."""


@dataclass(frozen=True)
class Choice:
    handoff: Handoff
    asked_for: bool = False
    """Whether taking the work up is all that the message does."""
    bare: bool = False
    """Whether the message has no subject, so that words in common with it mean nothing."""


def may_want(request: ContextRequest, turns: Sequence[str]) -> bool:
    """False where `choose` would find nothing, whatever the hand-offs, so that none need be read."""
    text, query = request.text, request.query
    if query.asks_overview or query.speakers:
        return False
    if len(turns) < FIRST_TURNS and (not query.asks_memory or is_bare(text)):
        return True
    return speaks_of_the_course(text) and not query.tells and content(text) == specific(text)


def choose(
    request: ContextRequest, turns: Sequence[str], works: Sequence[Work], matched: Sequence[Message]
) -> Choice | None:
    """`turns` are the person's so far in this sitting, `works` the latest first, and `matched` sure hits."""
    text, query = request.text, request.query
    early = len(turns) < FIRST_TURNS
    if query.asks_overview or query.speakers:
        return None
    if not is_bare(text) and (named := _named(text, works)):
        resumes = content(text) <= named.terms and speaks_of_the_course(text) and not query.tells
        fresh = early or (resumes and specific(text).isdisjoint(specific(" ".join(turns))))
        # A question about some detail is for recall to answer.
        return Choice(named.handoff, resumes) if fresh and (resumes or not query.asks_memory) else None
    if not early or has_code(text):
        return None
    work = _meant(request, works)
    for turn in (turn for turn in turns if not is_bare(turn)):
        work = _named(turn, works) or (work if _says_little(turn) else None)
    if work is None:
        return None
    if is_bare(text):
        long_ago = request.now - work.handoff.ended_at > _GREETED_WITHIN
        greets = query.small_talk and not query.asks
        return None if greets and long_ago else Choice(work.handoff, not greets, bare=True)
    strong = [message for message in matched if _is_strong(request, message)]
    if (strong and not work.handoff.covers(strong[0].said_at)) or query.asks_memory or not _says_little(text):
        return None
    look_up = text.isascii() and len(text.split()) <= _PLAINLY  # It may as well be English.
    return Choice(work.handoff, asked_for=is_opaque(text) and not (strong or look_up))


def _is_strong(request: ContextRequest, match: Message) -> bool:
    """With no vector to judge by, a few pieces of words in common are chance."""
    terms = set(request.query.terms)
    shared = terms.intersection(words.index_terms(match.text[:_MATCH_CHARS]))
    return request.query.vector is not None or len(shared) >= _STRONG * len(terms)


def _says_little(text: str) -> bool:
    if is_opaque(text):
        return not (names(text) and asks(text))
    return len(content(text)) < _PLAINLY and not names(text)


def _meant(request: ContextRequest, works: Sequence[Work]) -> Work | None:
    """The latest, of the time that the message names if that is past."""
    period = request.query.period
    if period and period[1] <= request.now:
        works = [
            each for each in works if each.handoff.began_at < period[1] and period[0] <= each.handoff.ended_at
        ]
    return next(iter(works), None)


def _named(text: str, works: Sequence[Work]) -> Work | None:
    """The latest that shares a name with it, or else the most of its specific words, and at least half."""
    own, proper = specific(text), names(text)

    def fit(work: Work) -> tuple[int, int]:
        shared, named = len(own & work.terms), len(proper & work.terms)
        return named, 0 if named or 2 * shared < len(own) else shared

    best = max(works, key=fit, default=None)
    return best if best and any(fit(best)) else None
