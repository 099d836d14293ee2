"""Raw scores for every message on a shelf, and the candidates that they put forward."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ...engine.ports.index import NEIGHBOURS, Hits, Lines, Scores, Search, Signal
from .index_cache import NOWHERE, IndexCache

Rows = NDArray[np.intp]
Cosines = tuple[Scores, NDArray[np.integer]]
"""The query's cosine with each vector, and the row of that vector's passage."""
T = TypeVar("T", bound=np.generic)

_K1, _B = 1.2, 0.75
_SEEDS = 20
"""How many of the best matches of each kind bring their neighbours along."""
_FAVOURED = 40
_SAMPLE = 4_096
"""How many scores a mean and a spread are taken from."""
_UNSCORED = np.float32(-2)


def candidates(
    shelf: IndexCache, search: Search, postings: Sequence[NDArray[np.int64]], cosines: Cosines | None
) -> Hits | None:
    """`postings` holds, for each search term, the keys of the passages that have it."""
    alive = shelf.alive.values.copy()
    alive[[shelf.row_of[id] for id in search.exclude if id in shelf.row_of]] = False
    if not alive.any():
        return None
    owners = shelf.passage_messages.values
    passages = [rows[(rows != NOWHERE) & alive[owners[rows]]] for rows in map(shelf.passages_of, postings)]
    found = [owners[rows].astype(np.intp) for rows in passages]
    holds = _bits(found, len(alive))

    sittings, lengths = shelf.sittings.values, (shelf.lengths.values + 1) * alive
    keywords, rarities = _bm25(found, lengths)
    sitting_lengths = np.bincount(sittings, lengths).astype(np.float32)
    sitting_keywords, _ = _bm25([sittings[rows] for rows in found], sitting_lengths)
    similarity = _similarity(cosines, owners, alive)
    sitting_similarity = _best_of(similarity, sittings, shelf.sitting_count)

    rows = _put_forward(shelf, search, alive, similarity, keywords)
    around = np.column_stack([rows, *(shelf.neighbours(rows, distance) for distance in NEIGHBOURS)])
    around[~alive[around]] = NOWHERE
    numbers: list[int] = rows.tolist()
    before: list[int] = around[:, 1 + NEIGHBOURS.index(-1)].tolist()
    return Hits(
        ids=[shelf.ids[row] for row in numbers],
        speakers=[shelf.speakers[row] for row in numbers],
        said_at=shelf.said_at.values[rows],
        tells_of=shelf.tells_of.values[rows],
        follows=[None if row == NOWHERE else shelf.ids[row] for row in before],
        sittings=sittings[rows].tolist(),
        places=shelf.places.values[rows],
        is_reply=shelf.is_reply.values[rows],
        lengths=lengths[rows],
        traits=_or_zero(shelf.traits.values, around),
        authors=np.where(around == NOWHERE, NOWHERE, shelf.authors.values[around]),
        ends_asking=shelf.ends_asking.values[rows],
        holds=_or_zero(holds, around),
        rarities=rarities,
        own_rarities=_own_rarities(found, alive & ~shelf.is_reply.values),
        similarity=_signal(similarity, around),
        keywords=_signal(keywords, around),
        sitting_similarity=_signal(sitting_similarity, sittings[rows]),
        sitting_keywords=_signal(sitting_keywords, sittings[rows]),
        favoured=_favoured(shelf, search, similarity),
        lines=_lines(shelf, rows, passages, cosines),
    )


def _bits(found: Sequence[Rows], size: int) -> NDArray[np.uint64]:
    holds = np.zeros(size, np.uint64)
    for bit, rows in enumerate(found):
        holds[rows] |= np.uint64(1 << bit)
    return holds


def _lines(shelf: IndexCache, rows: Rows, found: Sequence[Rows], cosines: Cosines | None) -> Lines:
    """`rows` are in order, and so their passages are."""
    counts = shelf.passage_counts.values[rows]
    owners = np.repeat(np.arange(len(rows)), counts)
    passages = (
        np.arange(len(owners)) + (shelf.first_passages.values[rows] - np.cumsum(counts) + counts)[owners]
    )
    places = np.full(shelf.passage_count, len(owners), np.int32)  # Any other goes to a spare row at the end.
    places[passages] = np.arange(len(owners))
    near = np.full(len(owners) + 1, np.nan, np.float32)
    if cosines:
        near[places[cosines[1]]] = cosines[0]
    return Lines(
        owners,
        shelf.passage_starts.values[passages],
        shelf.passage_ends.values[passages],
        shelf.passage_traits.values[passages].astype(np.int32),
        _bits([places[each].astype(np.intp) for each in found], len(near))[:-1],
        near[:-1],
    )


def _own_rarities(found: Sequence[Rows], own: NDArray[np.bool_]) -> Scores:
    holders = np.array([len(np.unique(rows[own[rows]])) for rows in found], np.float32)
    return np.log1p((own.sum() - holders + 0.5) / (holders + 0.5), dtype=np.float32) * (holders > 0)


def _bm25(found: Sequence[Rows], lengths: Scores) -> tuple[Scores, Scores]:
    """Scores and each term's rarity, given the documents that hold each. Length 0 means no document."""
    total = np.count_nonzero(lengths)
    average = lengths.sum() / total
    scores, rarities = np.where(lengths > 0, np.float32(0), _UNSCORED), np.zeros(len(found), np.float32)
    size = len(lengths)
    pairs = [rows + term * size for term, rows in enumerate(found)]
    keys, every_count = np.unique(np.concatenate([np.zeros(0, np.intp), *pairs]), return_counts=True)
    every_row = keys % size
    damped = every_count + _K1 * (1 - _B + _B * lengths[every_row] / average)
    bounds: list[int] = np.searchsorted(keys, np.arange(len(found) + 1) * size).tolist()
    for term, (start, end) in enumerate(pairwise(bounds)):
        rows, counts = every_row[start:end], every_count[start:end]
        # A term that is nowhere counts as one that is in one place, or it would outweigh all others.
        holders = max(1, len(rows))
        rarities[term] = np.log(1 + (total - holders + 0.5) / (holders + 0.5))
        scores[rows] += rarities[term] * counts * (_K1 + 1) / damped[start:end]
    return scores, rarities


def _similarity(cosines: Cosines | None, owners: NDArray[np.int32], alive: NDArray[np.bool_]) -> Scores:
    if cosines is None:
        return np.full(len(alive), _UNSCORED)
    best = _best_of(cosines[0], owners[cosines[1]], len(alive))
    best[~alive] = _UNSCORED
    return best


def _best_of(scores: Scores, groups: NDArray[np.integer], count: int) -> Scores:
    best = np.full(count, _UNSCORED)
    np.maximum.at(best, groups, scores)
    return best


def _put_forward(
    shelf: IndexCache, search: Search, alive: NDArray[np.bool_], similarity: Scores, keywords: Scores
) -> Rows:
    """The person's words and the entity's compete apart, or long replies would crowd out the rest."""
    replies, limit = shelf.is_reply.values, search.limit
    lists = [
        _top(scores, eligible & side, share)
        for scores, eligible in ((similarity, similarity > _UNSCORED), (keywords, keywords > 0))
        for side, share in ((~replies, limit), (replies, limit // 3))
    ]
    if search.period:
        start, end = (time.timestamp() for time in search.period)
        said, told = ((start <= at.values) & (at.values < end) for at in (shelf.said_at, shelf.tells_of))
        lists.append(_top(np.add(similarity, keywords / 20, dtype=np.float32), alive & (said | told), limit))
    seeds = np.concatenate([rows[:_SEEDS] for rows in lists])
    rows = np.unique(np.concatenate([*lists, *(shelf.neighbours(seeds, by) for by in (-2, -1, 1, 2))]))
    return rows[(rows != NOWHERE) & alive[rows]]


def _favoured(shelf: IndexCache, search: Search, similarity: Scores) -> list[str]:
    if not search.favoured:
        return []
    eligible = (
        (shelf.traits.values & search.favoured != 0) & ~shelf.is_reply.values & (similarity > _UNSCORED)
    )
    rows: list[int] = _top(similarity, eligible, _FAVOURED).tolist()
    return [shelf.ids[row] for row in rows]


def _top(scores: Scores, eligible: NDArray[np.bool_], limit: int) -> Rows:
    rows = np.flatnonzero(eligible)
    if len(rows) > limit:
        rows = rows[np.argpartition(-scores[rows], limit)[:limit]]
    return rows[np.argsort(-scores[rows], kind="stable")]


def _signal(scores: Scores, rows: Rows) -> Signal:
    sample = scores[:: 1 + len(scores) // _SAMPLE * 2]  # An odd step, since speakers take turns.
    known = sample[sample > _UNSCORED]
    mean, spread = (float(known.mean()), float(known.std())) if len(known) else (0.0, 0.0)
    values = scores[rows]
    values[(rows == NOWHERE) | (values == _UNSCORED)] = np.nan
    return Signal(values, mean, spread)


def _or_zero(column: NDArray[T], rows: Rows) -> NDArray[T]:
    values = column[rows]
    values[rows == NOWHERE] = 0
    return values
