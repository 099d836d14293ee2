"""The numbers that a candidate is ranked by. Age and importance are not among them: they bury old facts."""

from datetime import timedelta
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ...language.common_words import COMMON_WORDS
from ...language.reading.traits import Trait
from ...ports.index import NEIGHBOURS, Hits, Scores, Signal
from .query import Query

Columns = dict[str, NDArray[np.generic]]
_Number = TypeVar("_Number", np.int32, np.float32)

TOLD_WITHIN = timedelta(days=7)
"""People tell of things for about this long after they happen."""

_COSINE_SPREAD, _BM25_SPREAD = 0.08, 0.25
"""The least that counts. In a short history scores hardly vary, and chance would make large z-scores."""
_LONG = 2_000
"""In characters."""
_PLACES = (0, *NEIGHBOURS)
_BACK, _ON = (
    [_PLACES.index(place) for place in sorted(_PLACES, key=abs) if place * way >= 0] for way in (-1, 1)
)


def features(query: Query, found: Hits, shares: Scores) -> dict[str, Scores]:
    """`shares` says, for each line, how likely it is to be the part of its message that is wanted."""
    turns = _turns(found)
    lengths = _greatest(found, found.lines.ends)  # Not in terms, of which Thai and CJK have many to a word.
    columns = _meaning(found, turns) | _words(query, found, turns) | _voice(query, found, turns, lengths)
    columns |= _wanted_part(query, found, shares) | _time(query, found) | _rivals(found, columns)
    columns |= _course(query, found, turns, lengths, columns)
    columns |= {name: np.full(len(found.ids), value) for name, value in _question(query).items()}
    return {name: np.asarray(column, np.float32) for name, column in columns.items()}


def line_features(query: Query, found: Hits) -> dict[str, Scores]:
    lines = found.lines
    opens = np.diff(lines.owners, prepend=-1) != 0
    closes = np.roll(opens, -1)
    spread = max(found.similarity.spread, _COSINE_SPREAD)
    behind_the_best = (lines.cosines - found.similarity.values[lines.owners, 0]) / spread
    unread = np.isnan(behind_the_best)
    near = np.where(np.bincount(lines.owners, unread)[lines.owners], 0, behind_the_best)  # All, or none.
    covered = coverage(lines.holds, found.rarities)
    most = _greatest(found, covered)[lines.owners]
    relative, reply = covered / np.maximum(most, 1e-6), found.is_reply[lines.owners]

    def has(trait: Trait) -> NDArray[np.bool_]:
        return lines.traits & trait.value != 0

    columns = {
        "similarity": near,
        "unread": unread,
        "coverage": covered,
        "coverage_rarest": coverage(lines.holds, _rarest(query, found)),
        "coverage_of_the_best": relative,
        "coverage_before": np.roll(relative, 1) * ~opens,
        "coverage_after": np.roll(relative, -1) * ~closes,
        "opens": opens & ~reply,
        "opens_a_reply": opens & reply,
        "closes": closes,
        "length": np.log(lines.ends - lines.starts + 1),
        "asks": has(Trait.ASKS),
        "deed": has(Trait.DEED),
        "first_person": has(Trait.FIRST_PERSON) & ~reply,
        "number": has(Trait.NUMBER),
        "name": has(Trait.NAME),
        "time": has(Trait.TIME),
        "sought": has(query.seeks),
    }
    return {name: np.asarray(column, np.float32) for name, column in columns.items()}


def has(found: Hits, trait: Trait) -> NDArray[np.bool_]:
    return found.traits[:, 0] & trait.value != 0


def coverage(holds: NDArray[np.uint64], weights: Scores) -> Scores:
    """The share of the terms' weight that each row has."""
    covered, some = np.zeros(len(holds), np.float32), np.flatnonzero(holds)
    bits = holds[some, None] >> np.arange(len(weights), dtype=np.uint64) & np.uint64(1)
    covered[some] = np.vecdot(bits.astype(np.float32), weights) / max(float(weights.sum()), 1e-9)
    return covered


def _turns(found: Hits) -> NDArray[np.intp]:
    """How many turns away each neighbour is. A burst of messages from one author is one turn."""
    turns = np.zeros_like(found.authors)
    for way, columns in ((-1, _BACK), (1, _ON)):
        turns[:, columns[1:]] = way * np.cumsum(np.diff(found.authors[:, columns]) != 0, axis=1)
    return np.where(found.authors < 0, len(_PLACES), turns)


def _meaning(found: Hits, turns: NDArray[np.intp]) -> Columns:
    scores = _z_scores(found.similarity, _COSINE_SPREAD)

    def best(turn: int) -> Scores:
        return np.where((turns == turn).any(axis=1), np.where(turns == turn, scores, -9).max(axis=1), 0)

    return {
        "similarity": scores[:, 0],
        "similarity_behind": scores[:, 0] - scores[:, 0].max(),
        "similarity_of_turn": best(0),
        "similarity_before": best(-1),
        "similarity_two_before": best(-2),
        "similarity_after": best(1),
        "sitting_similarity": _z_scores(found.sitting_similarity, _COSINE_SPREAD),
    }


def _words(query: Query, found: Hits, turns: NDArray[np.intp]) -> Columns:
    own, rarities = found.holds[:, 0], found.rarities
    turn, before, two_before, after = (_any(found.holds, turns == each) for each in (0, -1, -2, 1))
    terms = query.terms[: len(rarities)]
    named = np.array([term in query.names for term in terms], np.float32)
    keywords = np.log1p(np.maximum(_z_scores(found.keywords, _BM25_SPREAD)[:, 0], 0))
    return {
        "keywords": keywords,
        "keywords_behind": keywords - keywords.max(),
        "coverage": coverage(own, rarities),
        "coverage_of_turn": coverage(turn, rarities),
        "coverage_with_previous": coverage(turn | before, rarities),
        "coverage_with_next": coverage(turn | after, rarities),
        "coverage_around": coverage(turn | before | two_before | after, rarities),
        "coverage_rarest": coverage(own, _rarest(query, found)),
        "coverage_own_words": coverage(own, found.own_rarities),
        "coverage_telling": coverage(own, _telling(query, found)),
        "coverage_names": coverage(own, named),
        "coverage_names_before": coverage(before, named),
        "sitting_keywords": np.minimum(_z_scores(found.sitting_keywords, _BM25_SPREAD), 6) / 2,
    }


def _voice(query: Query, found: Hits, turns: NDArray[np.intp], lengths: NDArray[np.int32]) -> Columns:
    return {
        "speaker": np.array([speaker in query.speakers for speaker in found.speakers]),
        "reply": found.is_reply,
        "role": found.is_reply == (query.role == "assistant"),
        "length": np.log(np.minimum(lengths + 10, _LONG) / 200),
        "long_reply": found.is_reply & (lengths > _LONG / 3),
        "opens_sitting": ~(turns == -1).any(axis=1),
        "early_in_sitting": ~(turns == -2).any(axis=1),
        "in_a_burst": (turns[:, 1:] == 0).any(axis=1),
        "answers": _any(found.traits, turns == -1) & Trait.ASKS.value != 0,
        "only_asks": ~has(found, Trait.STATES),
        "ends_asking": found.ends_asking,
        "taste": has(found, Trait.TASTE | Trait.RULE),
        "deed": has(found, Trait.DEED),
        "number": has(found, Trait.NUMBER),
        "name": has(found, Trait.NAME),
        "time_sought": has(found, query.seeks & Trait.TIME),
        "number_sought": has(found, query.seeks & Trait.NUMBER),
        "name_sought": has(found, query.seeks & Trait.NAME),
    }


def _wanted_part(query: Query, found: Hits, shares: Scores) -> Columns:
    lines = found.lines

    def expected(values: NDArray[np.generic]) -> NDArray[np.generic]:
        return np.bincount(lines.owners, shares * values.astype(np.float32), len(found.ids))

    return {
        "line_coverage": _greatest(found, coverage(lines.holds, found.rarities)),
        "line_asks": expected(lines.traits & Trait.ASKS.value != 0),
        "line_first_person": expected(lines.traits & Trait.FIRST_PERSON.value != 0),
        "line_deed": expected(lines.traits & Trait.DEED.value != 0),
        "line_sought": expected(lines.traits & query.seeks.value != 0),
    }


def _time(query: Query, found: Hits) -> Columns:
    start, end = (time.timestamp() for time in query.period) if query.period else (np.inf, np.inf)
    during = (start <= found.said_at) & (found.said_at < end)
    after = (end <= found.said_at) & (found.said_at < end + TOLD_WITHIN.total_seconds())
    return {
        "in_period": during,
        "after_period": after,
        "tells_of_period": (start <= found.tells_of) & (found.tells_of < end),
        "dated_near_period": (during | after) & has(found, Trait.TIME),
    }


def _rivals(found: Hits, columns: Columns) -> Columns:
    """Its place by a plain match, among its side's messages and among those of its sitting."""
    plain = np.add(columns["similarity"], 1.5 * columns["keywords"].astype(np.float32))
    sides = found.is_reply.astype(np.intp)
    return {
        "place": np.log1p(_places(plain, sides)) - 3,
        "place_in_sitting": np.log1p(_places(plain, 2 * np.array(found.sittings) + sides)) - 1,
    }


def _course(
    query: Query, found: Hits, turns: NDArray[np.intp], lengths: NDArray[np.int32], columns: Columns
) -> Columns:
    """To retell a subject takes each time that it was opened. A reply goes by what it answered."""
    opener = np.where(found.is_reply, _any(found.traits, turns == -1), found.traits[:, 0].astype(np.uint64))
    telling: Columns = {
        "reply": found.is_reply & query.sums_up,
        "reply_to_an_order": found.is_reply & (not query.sums_up),
        "depth": np.log1p(found.places) - 3,
        "name": opener & np.uint64(Trait.NAME) != 0,
        "number": opener & np.uint64(Trait.NUMBER) != 0,
        "time": opener & np.uint64(Trait.TIME) != 0,
        "similarity": np.where(found.is_reply, columns["similarity_before"], columns["similarity"]),
        "place_in_sitting": columns["place_in_sitting"],
        "length": np.log1p(lengths / 10) * found.is_reply / 4,
    }
    return {f"course_{name}": np.multiply(column, query.traces) for name, column in telling.items()}


def _question(query: Query) -> dict[str, bool]:
    return {
        "question_traces": query.traces,
        "question_gathers": query.gathers,
        "question_of_memory": query.asks_memory,
        "question_of_self": query.personal,
        "question_for_advice": query.seeks_advice,
        "question_unread": query.vector is None,
    }


def _greatest(found: Hits, values: NDArray[_Number]) -> NDArray[_Number]:
    """For each message, the greatest of its lines' values."""
    return np.maximum.reduceat(values, np.flatnonzero(np.diff(found.lines.owners, prepend=-1)))


def _telling(query: Query, found: Hits) -> Scores:
    """The terms' rarities, with nothing for everyday words."""
    uncommon = [term not in COMMON_WORDS for term in query.terms[: len(found.rarities)]]
    return found.rarities * np.array(uncommon, np.float32)


def _rarest(query: Query, found: Hits) -> Scores:
    """Weights that go nearly all to the rarest of the terms that were ever used."""
    bits = np.arange(len(found.rarities), dtype=np.uint64)
    used = np.bitwise_or.reduce(found.holds[:, 0]) >> bits & np.uint64(1)
    return np.expm1(_telling(query, found)) * used.astype(np.float32)


def _places(scores: NDArray[np.generic], groups: NDArray[np.intp]) -> NDArray[np.intp]:
    order = np.lexsort((np.negative(scores), groups))
    places = np.empty(len(order), np.intp)
    places[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return places


def _any(bits: NDArray[np.integer], chosen: NDArray[np.bool_]) -> NDArray[np.uint64]:
    return np.bitwise_or.reduce(bits.astype(np.uint64) * chosen, axis=1)


def _z_scores(signal: Signal, min_spread: float) -> Scores:
    scores = (signal.values - np.float32(signal.mean)) / np.float32(max(signal.spread, min_spread))
    scores[np.isnan(scores)] = 0
    return scores
