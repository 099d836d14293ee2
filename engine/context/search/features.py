"""The numbers that a candidate is ranked by. Age and importance are not among them: they bury old facts."""

from datetime import timedelta

import numpy as np
from numpy.typing import NDArray

from ...language.reading.traits import Trait
from ...ports.index import Hits, Scores, Signal
from .query import Query

TOLD_WITHIN = timedelta(days=7)
"""People tell of things for about this long after they happen."""

_COSINE_SPREAD, _BM25_SPREAD = 0.08, 0.25
"""The least that counts. In a short history scores hardly vary, and chance would make large z-scores."""
_LONG = 60


def features(query: Query, found: Hits) -> dict[str, Scores]:
    """A column for each of `WEIGHTS`."""
    columns = _meaning(found) | _words(found) | _voice(query, found) | _time(query, found)
    return {name: np.asarray(column, np.float32) for name, column in columns.items()}


def has(found: Hits, trait: Trait) -> NDArray[np.bool_]:
    return found.traits[:, 0] & trait.value != 0


def _meaning(found: Hits) -> dict[str, NDArray[np.generic]]:
    own, two_before, before, after, _ = _z_scores(found.similarity, _COSINE_SPREAD).T
    answers = found.traits[:, 2] & Trait.ASKS.value != 0
    return {
        "similarity": own,
        "similarity_two_before": two_before,
        "similarity_before": before,
        "similarity_after": after,
        "answers_a_like_question": np.maximum(before, 0) * answers,
        "sitting_similarity": _z_scores(found.sitting_similarity, _COSINE_SPREAD),
    }


def _words(found: Hits) -> dict[str, NDArray[np.generic]]:
    own, two_before, before, after, _ = found.holds.T
    bits = np.arange(len(found.rarities), dtype=np.uint64)
    # The rarity of each term that a message has: alone, with the one before, and with all around it.
    masks = np.stack([own, own | before, own | before | two_before | after])
    held = (masks[..., None] >> bits & np.uint64(1)).astype(np.float32) * found.rarities
    alone, paired, around = held.sum(axis=2) / max(float(found.rarities.sum()), 1e-9)
    return {
        "keywords": np.log1p(np.maximum(_z_scores(found.keywords, _BM25_SPREAD)[:, 0], 0)),
        "rarest_term": held[0].max(axis=1, initial=0) / max(float(found.rarities.max(initial=0)), 1e-9),
        "coverage": alone,
        "coverage_with_previous": paired,
        "coverage_around": around,
        "sitting_keywords": np.minimum(_z_scores(found.sitting_keywords, _BM25_SPREAD), 6),
    }


def _voice(query: Query, found: Hits) -> dict[str, NDArray[np.generic]]:
    return {
        "speaker": np.array([speaker in query.speakers for speaker in found.speakers]),
        "role": found.is_reply == (query.role == "assistant"),
        "length": np.log(np.minimum(found.lengths, _LONG)),
        "opens_sitting": found.traits[:, 1] == 0,
        "only_asks": ~has(found, Trait.STATES),
        "ends_asking": found.ends_asking,
        "first_person": has(found, Trait.FIRST_PERSON),
        "deed": has(found, Trait.DEED),
        "number": has(found, Trait.NUMBER),
        "name": has(found, Trait.NAME),
        "time_sought": has(found, query.seeks & Trait.TIME),
        "number_sought": has(found, query.seeks & Trait.NUMBER),
        "name_sought": has(found, query.seeks & Trait.NAME),
    }


def _time(query: Query, found: Hits) -> dict[str, NDArray[np.generic]]:
    start, end = (time.timestamp() for time in query.period) if query.period else (np.inf, np.inf)
    during = (start <= found.said_at) & (found.said_at < end)
    after = (end <= found.said_at) & (found.said_at < end + TOLD_WITHIN.total_seconds())
    return {
        "in_period": during,
        "after_period": after,
        "tells_of_period": (start <= found.tells_of) & (found.tells_of < end),
        "dated_near_period": (during | after) & has(found, Trait.TIME),
    }


def _z_scores(signal: Signal, min_spread: float) -> Scores:
    scores = (signal.values - np.float32(signal.mean)) / np.float32(max(signal.spread, min_spread))
    scores[np.isnan(scores)] = 0
    return scores
