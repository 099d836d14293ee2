"""Ordering candidates by their features, and telling relevant from merely best."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from ...language.reading.traits import Trait
from ...ports.index import NEIGHBOURS, Hits, Scores
from .features import features, has, line_features
from .network import Network
from .query import Query
from .weights import LINES, MESSAGES

_CLOSE, _NEAR = 0.42, 0.27
"""Cosines at which a message surely, and possibly, bears on the query."""
_MOST_TERMS, _SOME_TERMS = 0.5, 0.2
_IN_THE_RUNNING = 8.0
"""How far below the best match a message may score and still be worth showing for its setting alone."""
_SHORT_ANSWER_TERMS = 5
_BEFORE, *_ = _BESIDE = [1 + NEIGHBOURS.index(place) for place in (-1, -2, 1, 2)]
_BEST, _MANY_LINES, _LINES = 6, 80, 8


class Ranker(NamedTuple):
    messages: Network
    lines: Network


FITTED = Ranker(Network.of(MESSAGES), Network.of(LINES))


class Line(NamedTuple):
    start: int
    end: int
    share: float


_as_line = cast("Callable[[Sequence[float]], Line]", partial(cast("Any", tuple).__new__, Line))
"""Twice as quick as its constructor, and a search makes a thousand."""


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
    lines: Sequence[Line] = ()
    """Its sentences, the likeliest to be wanted first. Of a long message, only the best."""

    @property
    def matches(self) -> bool:
        return self.by_meaning or self.by_words or self.by_date

    @property
    def relevant(self) -> bool:
        return self.matches or self.by_setting


def rank(query: Query, found: Hits, limit: int, ranker: Ranker = FITTED) -> list[Hit]:
    """The best candidates first. A rank always crowns something, so each hit is judged by raw scores."""
    if not found.ids:
        return []
    chances = shares(ranker.lines, query, found)
    columns = features(query, found, chances)
    scores = ranker.messages.score(columns)
    own, coverage = found.similarity.values[:, 0], columns["coverage"]
    by_meaning = own >= _NEAR
    # A shared word is enough only while the meaning, where it is known, does not speak against it.
    unread = np.isnan(own) | found.is_reply
    by_words = (coverage >= _MOST_TERMS) | (coverage >= _SOME_TERMS) & (unread | (own >= _NEAR / 2))
    in_time = columns["in_period"] + columns["after_period"] + columns["tells_of_period"]
    by_date = (in_time > 0) & (query.asks_memory or (query.searches and query.about_past))
    sure = (own >= _CLOSE) | (coverage >= _MOST_TERMS) | by_words & (by_meaning | np.isnan(own))
    beside = (found.similarity.values[:, _BESIDE] >= _CLOSE).any(axis=1) & query.asks
    # A question that is not about the person may share a word with their history by chance.
    bar = _bar(query, scores, sure & (by_meaning | query.asks_memory), by_meaning | by_words)
    flags = np.column_stack(
        [by_meaning, by_words, by_date, beside | (scores >= bar), sure, ~has(found, Trait.STATES)]
    )
    short_answer = (found.lengths <= _SHORT_ANSWER_TERMS) & (found.traits[:, _BEFORE] & Trait.ASKS.value != 0)
    best: list[int] = np.lexsort((-found.said_at, -scores))[:limit].tolist()
    values, shorts, marks = scores.tolist(), short_answer.tolist(), flags.tolist()
    return [
        Hit(found.ids[n], values[n], found.follows[n] if shorts[n] else None, *marks[n], lines=lines)
        for n, lines in zip(best, _best_lines(found, chances, best), strict=True)
    ]


def _bar(query: Query, scores: Scores, sure: NDArray[np.bool_], likely: NDArray[np.bool_]) -> float:
    """The score from which a message is shown for its setting alone. Without any match, none is."""
    if sure.any():
        reach = 2 if query.gathers and query.asks_memory else 1 if query.searches else 0.5
        return float(scores[sure].max()) - _IN_THE_RUNNING * reach
    if query.asks_memory and likely.any():
        return float(scores[likely].max()) - _IN_THE_RUNNING / 2
    return math.inf


def shares(network: Network, query: Query, found: Hits) -> Scores:
    """For each line, the chance that it is the one wanted of its message."""
    odds = np.exp(network.score(line_features(query, found)))
    return (odds / np.bincount(found.lines.owners, odds)[found.lines.owners]).astype(np.float32)


def _best_lines(found: Hits, chances: Scores, rows: Sequence[int]) -> list[list[Line]]:
    lines = found.lines
    # One key sorts several times faster than two, and positive floats are in the order of their bits.
    order = np.argsort((lines.owners.astype(np.int64) << 32) - chances.view(np.int32), kind="stable")
    bounds: list[int] = np.searchsorted(lines.owners, np.arange(len(found.ids) + 1)).tolist()
    short: list[bool] = (found.lengths <= _MANY_LINES).tolist()
    most = [_MANY_LINES if place < _BEST or short[row] else _LINES for place, row in enumerate(rows)]
    kept = [order[bounds[row] : bounds[row + 1]][:count] for row, count in zip(rows, most, strict=True)]
    every = np.concatenate(kept)
    columns = (each[every].tolist() for each in (lines.starts, lines.ends, chances))
    made = map(_as_line, zip(*columns, strict=True))
    return [list(islice(made, len(each))) for each in kept]
