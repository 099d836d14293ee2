"""Deciding which document, if any, some new text is a version of."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from ...language import document_talk as talk
from ...language.caches import cached
from ...language.words import index_terms
from ...model.documents import Edition, Part, counterpart
from ...model.journal import SITTING_GAP, Message
from .shelf import Opened

_MOST, _MUCH, _SOME = 0.6, 0.4, 0.2
_CLEARLY_CLOSER = 0.25


@dataclass(frozen=True)
class Arrival:
    message: Message
    parts: Sequence[Part]
    code: bool
    language: str = ""
    name: str = ""
    """What it is labelled or titled."""
    request: str = ""
    """The message that it answers."""


@dataclass(frozen=True)
class Match:
    opened: Opened
    partial: bool
    base: str = ""


def match(new: Arrival, candidates: Sequence[Opened]) -> Match | None:
    """Candidates come latest first, which settles a tie."""
    judged = [(found, each) for each in candidates if (found := _judged(new, each))]
    if not judged:
        return None
    (_, partial), opened = max(judged, key=lambda pair: pair[0][0])
    return Match(opened, partial, _base(new, opened) if partial else "")


def _judged(new: Arrival, opened: Opened) -> tuple[float, bool] | None:
    """How well it fits, and whether it is only a revision of some sections."""
    document, old = opened.document, opened.current.parts
    named = talk.same_name(new.name, document.name)
    if new.message.file:
        if named:
            return 10, False
        if document.latest.attached:
            return None
    languages = {each[:1] for each in (new.language, document.latest.language) if each}
    two_files = not named and all(talk.FILE_NAME.fullmatch(each) for each in (new.name, document.name))
    if not (old and new.parts) or new.code != document.latest.code or two_files or len(languages) > 1:
        return None

    ours, theirs = _pairs(new.parts), _pairs(old)
    shared = len(ours & theirs)
    drawn, kept = shared / max(1, len(ours)), shared / max(1, len(theirs))
    places = [counterpart(part, old) for part in new.parts]
    replaced = {place for place in places if place is not None}
    covered = _size([old[place] for place in replaced]) / _size(old)
    placed = _size([p for p, at in zip(new.parts, places, strict=True) if at is not None]) / _size(new.parts)
    at_hand = new.message.said_at - document.latest.said_at <= SITTING_GAP
    as_long = _size(new.parts) >= _MOST * _size(old)
    words = _words_shared(new.parts, old)
    score = kept + drawn + placed + 3 * named
    # A revision leaves the start out. A new version that drops sections keeps it.
    from_the_top = 0 in replaced and len(replaced) > 1

    if named and (at_hand or replaced or words >= _SOME):
        keyed = any(part.key for part in new.parts)
        whole = as_long or covered >= _MOST or not (keyed or replaced) or (from_the_top and not new.code)
        return score, not whole or (new.code and keyed and covered < _MOST and not from_the_top)
    if kept >= _MOST or (covered >= _MOST and drawn >= (_SOME if at_hand else _MUCH)):
        return score, bool(replaced) and 0 not in replaced and covered < 1 and any(p.key for p in old)
    reworded = at_hand and not new.code and talk.revises(new.request) and not talk.commissions(new.request)
    complete = len(new.parts) > 2 and (from_the_top or not any(part.key for part in new.parts))
    if reworded and complete and words >= _MUCH and _size(new.parts) >= _SOME * _size(old):
        return score, False
    if any(part.key and at is not None for part, at in zip(new.parts, places, strict=True)):
        revision = placed >= _MUCH and (drawn >= _MUCH or (at_hand and (drawn > 0 or not new.code)))
    else:
        revision = placed >= _MOST and drawn >= _MUCH and at_hand and talk.revises(new.request)
    return (score, True) if revision else None


def _base(new: Arrival, opened: Opened) -> str:
    """The version that was asked for, or else an earlier one that the revision is clearly closer to."""
    ours = _pairs(new.parts)

    def closeness(edition: Edition) -> float:
        return len(ours & _pairs(edition.parts)) / max(1, len(ours))

    asked = opened.counted(new.request)
    best = max(asked or reversed(opened.editions), key=closeness)
    clear = asked or closeness(best) >= closeness(opened.current) + _CLEARLY_CLOSER
    return best.version.id if clear and best is not opened.current else ""


def _size(parts: Sequence[Part]) -> int:
    return sum(len(part.text) for part in parts)


def _words_shared(new: Sequence[Part], old: Sequence[Part]) -> float:
    ours, theirs = ({term for part in parts for term in part.terms} for parts in (new, old))
    return len(ours & theirs) / max(1, min(len(ours), len(theirs)))


def _pairs(parts: Sequence[Part]) -> set[int]:
    return {pair for part in parts for pair in _word_pairs(part.text)}


@cached(2_048)
def _word_pairs(text: str) -> frozenset[int]:
    return frozenset(map(hash, pairwise(index_terms(text))))
