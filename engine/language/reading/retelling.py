"""Requests to retell how a subject went.

People ask this in too many ways for a pattern, so fitted weights for words and pairs of words decide.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from .. import words
from .retelling_weights import IN_ORDER, KNOWN, OF_ASKING, RETELLS

_MAX_CHARS = 400
_WORD = re.compile(r"\w+|[?.,:;!]")
_APOSTROPHE = re.compile("['’]")
_OTHER, _NAME, _START, _END, _ALWAYS = "_", "N", "^", "$", "+"

Weights = Mapping[str, float]


@dataclass(frozen=True)
class Retelling:
    terms: Sequence[str]
    """Its subject's, without the words that only ask."""
    in_order: bool
    """Whether it wants only the order of events, and not what came of them."""


@dataclass(frozen=True)
class RetellingReader:
    known: Collection[str]
    """The stems that are cues. Any other word counts only as a name or not."""
    of_asking: Collection[str]
    """The terms that are common in such requests, and seldom part of their subjects."""
    retells: Weights
    in_order: Weights

    def read(self, message: str) -> Retelling | None:
        found = cues(message, self.known)
        if sum(self.retells.get(cue, 0) for cue in found) <= 0:
            return None
        terms = [term for term in words.terms(message) if term not in self.of_asking]
        return Retelling(terms, sum(self.in_order.get(cue, 0) for cue in found) > 0) if terms else None


def cues(message: str, known: Collection[str]) -> list[str]:
    shapes = [
        stem if stem in known else _NAME if place and word[0].isupper() else _OTHER
        for place, (word, stem) in enumerate(stemmed(message))
    ]
    return sorted({_ALWAYS, *shapes, *map("|".join, pairwise([_START, *shapes, _END]))}) if shapes else []


def stemmed(message: str) -> list[tuple[str, str]]:
    """Nothing of a long message or one of several lines, which brings its own text to sum up."""
    if len(message) > _MAX_CHARS or "\n" in message.strip():
        return []
    return [(word, words.stem(words.fold(word))) for word in _WORD.findall(_APOSTROPHE.sub("", message))]


def _weights(table: str) -> Weights:
    return {cue: float(weight) for cue, weight in (each.split("=") for each in table.split())}


FITTED = RetellingReader(set(KNOWN.split()), set(OF_ASKING.split()), _weights(RETELLS), _weights(IN_ORDER))
read_retelling = FITTED.read
