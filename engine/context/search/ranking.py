"""Ordering candidates by a weighted sum of their features, and telling relevant from merely best."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...language.reading.traits import Trait
from ...ports.index import Hits, Scores
from .features import features, has
from .query import Query
from .weights import WEIGHTS

_CLOSE, _NEAR = 0.42, 0.27
"""Cosines at which a message surely, and possibly, bears on the query."""
_MOST_TERMS, _SOME_TERMS = 0.5, 0.2
_IN_THE_RUNNING = 6.0
"""How far below the best match a message may score and still be worth showing for its setting alone."""
_SHORT_ANSWER_TERMS = 5
_CROWDING = 0.7


class Hit(NamedTuple):
    id: str
    score: float
    answers: str | None
    """The question without which this short message would mean little."""
    by_meaning: bool
    by_words: bool
    by_date: bool
    by_setting: bool
    """Whether it is like the matches in who said it, when, and amid what."""
    sure: bool
    """Close enough to be offered as an answer, with no model to judge it."""
    only_asks: bool

    @property
    def matches(self) -> bool:
        return self.by_meaning or self.by_words or self.by_date

    @property
    def relevant(self) -> bool:
        return self.matches or self.by_setting


def rank(query: Query, found: Hits, limit: int) -> list[Hit]:
    """The best candidates first. A rank always crowns something, so each hit is judged by raw scores."""
    columns = features(query, found)
    scores = np.einsum("f,fn->n", list(WEIGHTS.values()), [columns[name] for name in WEIGHTS])
    own, coverage = found.similarity.values[:, 0], columns["coverage"]
    by_meaning = own >= _NEAR
    # A shared word is enough only while the meaning, where it is known, does not speak against it.
    unread = np.isnan(own) | found.is_reply
    by_words = (coverage >= _MOST_TERMS) | (coverage >= _SOME_TERMS) & (unread | (own >= _NEAR / 2))
    in_time = columns["in_period"] + columns["after_period"] + columns["tells_of_period"]
    by_date = (in_time > 0) & query.asks_memory
    sure = (own >= _CLOSE) | (coverage >= _MOST_TERMS) | by_words & (by_meaning | np.isnan(own))
    beside = (found.similarity.values[:, 1:] >= _CLOSE).any(axis=1) & query.asks
    bar = _bar(query, scores, sure, by_meaning | by_words)
    flags = np.column_stack(
        [by_meaning, by_words, by_date, beside | (scores >= bar), sure, ~has(found, Trait.STATES)]
    )
    short_answer = (found.lengths <= _SHORT_ANSWER_TERMS) & (found.traits[:, 2] & Trait.ASKS.value != 0)
    scores = _spread(scores, found.sittings) if query.gathers else scores
    best: list[int] = np.lexsort((-found.said_at, -scores))[:limit].tolist()
    values, shorts, marks = scores.tolist(), short_answer.tolist(), flags.tolist()
    return [Hit(found.ids[n], values[n], found.follows[n] if shorts[n] else None, *marks[n]) for n in best]


def _bar(query: Query, scores: Scores, sure: NDArray[np.bool_], likely: NDArray[np.bool_]) -> float:
    """The score from which a message is shown for its setting alone. Without any match, none is."""
    if not (query.asks_memory and likely.any()):
        return math.inf
    if sure.any():
        return float(scores[sure].max()) - _IN_THE_RUNNING * (1 + query.gathers)
    return float(scores[likely].max()) - _IN_THE_RUNNING / 3


def _spread(scores: Scores, sittings: Sequence[int]) -> Scores:
    """Each further message from a sitting counts for less, so that other sittings get their turn."""
    taken, spread = Counter[int](), scores.copy()
    order: list[int] = np.argsort(-scores).tolist()
    for row in order:
        spread[row] -= _CROWDING * math.log1p(taken[sittings[row]])
        taken[sittings[row]] += 1
    return spread
