"""Raw scores for every message on a shelf, and the candidates that they put forward."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ...engine.ports.embedder import Vector
from ...engine.ports.index import NEIGHBOURS, Candidates, Scores, Search, Signal
from .shelf import NOWHERE, Shelf

Rows = NDArray[np.intp]

_K1, _B = 1.2, 0.75
_SEEDS = 20
"""How many of the best matches of each kind bring their neighbours along."""


def candidates(shelf: Shelf, search: Search, postings: Sequence[NDArray[np.int64]]) -> Candidates | None:
    """`postings` holds, for each search term, the keys of the passages that have it."""
    alive = shelf.alive.values.copy()
    alive[[shelf.row_of[id] for id in search.exclude if id in shelf.row_of]] = False
    if not alive.any():
        return None
    found = [rows[(rows != NOWHERE) & alive[rows]] for rows in map(shelf.messages_of, postings)]
    sittings = shelf.sittings.values

    keywords, coverage = _bm25(found, np.where(alive, shelf.lengths.values + 1, 0))
    sitting_lengths = np.bincount(sittings, np.where(alive, shelf.lengths.values + 1, 0))
    sitting_keywords, _ = _bm25([sittings[rows] for rows in found], sitting_lengths)
    similarity = _similarity(shelf, search.vector, alive)
    sitting_similarity = _best_of(similarity, sittings, shelf.sitting_count)

    rows = _put_forward(shelf, search, alive, np.nan_to_num(similarity, nan=-1), keywords)
    around = np.column_stack([rows, *(shelf.neighbours(rows, distance) for distance in NEIGHBOURS)])
    numbers: list[int] = rows.tolist()
    return Candidates(
        ids=[shelf.ids[row] for row in numbers],
        speakers=[shelf.speakers[row] for row in numbers],
        said_at=shelf.said_at.values[rows],
        is_reply=shelf.is_reply.values[rows],
        only_asks=shelf.only_asks.values[rows],
        coverage=coverage[rows],
        similarity=_signal(similarity, around),
        keywords=_signal(keywords, around),
        sitting_similarity=_signal(sitting_similarity, sittings[rows]),
        sitting_keywords=_signal(sitting_keywords, sittings[rows]),
    )


def _bm25(found: Sequence[Rows], lengths: NDArray[np.generic]) -> tuple[Scores, Scores]:
    """Scores and coverage, given the documents that hold each term. Length 0 means no document."""
    sizes = lengths.astype(np.float32)
    total = np.count_nonzero(sizes)
    average = sizes.sum() / total
    scores, matched, possible = np.zeros_like(sizes), np.zeros_like(sizes), 1e-9
    for occurrences in found:
        rows, counts = np.unique(occurrences, return_counts=True)
        # A term that is nowhere counts as one that is in one place, or it would outweigh all others.
        holders = max(1, len(rows))
        rarity = float(np.log(1 + (total - holders + 0.5) / (holders + 0.5)))
        scores[rows] += rarity * counts * (_K1 + 1) / (counts + _K1 * (1 - _B + _B * sizes[rows] / average))
        matched[rows] += rarity
        possible += rarity
    scores[sizes == 0] = np.nan
    return scores, matched / np.float32(possible)


def _similarity(shelf: Shelf, query: Vector | None, alive: NDArray[np.bool_]) -> Scores:
    if query is None or not len(shelf.vectors):
        return np.full(len(alive), np.nan, np.float32)
    best = _best_of(shelf.vectors.cosines(query), shelf.vector_messages.values, len(alive))
    best[~alive] = np.nan
    return best


def _best_of(scores: Scores, groups: Rows, count: int) -> Scores:
    best = np.full(count, -2, np.float32)
    np.maximum.at(best, groups, np.nan_to_num(scores, nan=-2))
    best[best == -2] = np.nan
    return best


def _put_forward(
    shelf: Shelf, search: Search, alive: NDArray[np.bool_], similarity: Scores, keywords: Scores
) -> Rows:
    lists = [_top(similarity, similarity > -1, search.limit), _top(keywords, keywords > 0, search.limit)]
    if search.period:
        start, end = (time.timestamp() for time in search.period)
        inside = alive & (start <= shelf.said_at.values) & (shelf.said_at.values < end)
        lists.append(_top(np.add(similarity, keywords / 20, dtype=np.float32), inside, search.limit))
    seeds = np.concatenate([rows[:_SEEDS] for rows in lists])
    rows = np.unique(np.concatenate([*lists, *(shelf.neighbours(seeds, by) for by in NEIGHBOURS)]))
    return rows[(rows != NOWHERE) & alive[rows]]


def _top(scores: Scores, eligible: NDArray[np.bool_], limit: int) -> Rows:
    rows = np.flatnonzero(eligible)
    if len(rows) > limit:
        rows = rows[np.argpartition(-scores[rows], limit)[:limit]]
    return rows[np.argsort(-scores[rows], kind="stable")]


def _signal(scores: Scores, rows: Rows) -> Signal:
    known = scores[~np.isnan(scores)]
    mean, spread = (float(known.mean()), float(known.std())) if len(known) else (0.0, 0.0)
    return Signal(np.where(rows == NOWHERE, np.float32("nan"), scores[rows]), mean, spread)
