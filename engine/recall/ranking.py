"""Ordering candidates by a weighted sum of z-scores, and telling relevant from merely best.

Age and importance are left out on purpose: they bury the old fact that matters.
"""

from dataclasses import dataclass
from datetime import timedelta

import numpy as np

from ..ports.index import Candidates, Scores, Signal
from .query import Query

TOLD_WITHIN = timedelta(days=7)
"""People tell of things for about this long after they happen."""

WEIGHTS = {
    "similarity": 0.7,
    "keywords": 0.15,
    "speaker": 3.1,
    "role": 0.8,
    "only_asks": -0.6,
    "in_period": 3.7,
    "after_period": 3.0,
    "sitting_keywords": 0.5,
    "sitting_similarity": 0.07,
    "similarity_before": 0.1,
    "similarity_after": 0.06,
    "similarity_two_away": 0.04,
    "keywords_before": 0.08,
    "keywords_after": 0.04,
    "keywords_two_away": 0.04,
}

_MIN_SPREAD = {"similarity": 0.08, "keywords": 0.25}
"""In a short history the scores hardly vary, and chance differences would become large z-scores."""

_CLOSE, _NEAR = 0.42, 0.27
"""Cosines at which a message surely, and possibly, bears on the query."""
_MOST_TERMS, _SOME_TERMS = 0.5, 0.2


@dataclass(frozen=True)
class Hit:
    id: str
    score: float
    by_meaning: bool
    by_words: bool
    by_date: bool
    beside_a_match: bool
    sure: bool
    """Close enough to be offered as an answer, with no model to judge it."""
    only_asks: bool

    @property
    def matches(self) -> bool:
        return self.by_meaning or self.by_words or self.by_date

    @property
    def relevant(self) -> bool:
        return self.matches or self.beside_a_match


def rank(query: Query, found: Candidates, limit: int) -> list[Hit]:
    """The best candidates first. Z-scores always crown something, so each hit is judged by raw scores."""
    columns = features(query, found)
    scores = np.sum([WEIGHTS[name] * column for name, column in columns.items()], axis=0)
    cosines = np.nan_to_num(found.similarity.values)
    own, coverage = cosines[:, 0], found.coverage
    by_meaning = own >= _NEAR
    # A shared word is enough only while the meaning, where it is known, does not speak against it.
    unread = np.isnan(found.similarity.values[:, 0])
    by_words = (coverage >= _MOST_TERMS) | (coverage >= _SOME_TERMS) & (unread | (own >= _NEAR / 2))
    by_date = (columns["in_period"] + columns["after_period"] > 0) & query.asks_memory
    beside = (cosines[:, 1:].max(axis=1) >= _CLOSE) & query.asks
    sure = (own >= _CLOSE) | (coverage >= _MOST_TERMS) | by_words & (by_meaning | unread)
    flags = np.column_stack([by_meaning, by_words, by_date, beside, sure, found.only_asks])
    best: list[int] = np.lexsort((-found.said_at, -scores))[:limit].tolist()
    return [Hit(found.ids[row], float(scores[row]), *flags[row].tolist()) for row in best]


def features(query: Query, found: Candidates) -> dict[str, Scores]:
    """One column for each of `WEIGHTS`."""
    start, end = (time.timestamp() for time in query.period) if query.period else (np.inf, np.inf)
    columns = {
        "speaker": np.array([speaker in query.speakers for speaker in found.speakers]),
        "role": found.is_reply == (query.role == "assistant"),
        "only_asks": found.only_asks,
        "in_period": (start <= found.said_at) & (found.said_at < end),
        "after_period": (end <= found.said_at) & (found.said_at < end + TOLD_WITHIN.total_seconds()),
    }
    signals = {
        "similarity": (found.similarity, found.sitting_similarity),
        "keywords": (found.keywords, found.sitting_keywords),
    }
    for name, (message, sitting) in signals.items():
        own, two_before, before, after, two_after = _z_scores(message, _MIN_SPREAD[name]).T
        columns |= {
            name: own,
            f"{name}_before": before,
            f"{name}_after": after,
            f"{name}_two_away": two_before + two_after,
            f"sitting_{name}": _z_scores(sitting, _MIN_SPREAD[name]),
        }
    return {name: column.astype(np.float32) for name, column in columns.items()}


def _z_scores(signal: Signal, min_spread: float) -> Scores:
    return np.nan_to_num((signal.values - signal.mean) / max(signal.spread, min_spread)).astype(np.float32)
