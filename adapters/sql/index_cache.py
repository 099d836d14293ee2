"""One person's index as arrays in memory, kept up to date by appending."""

import sys
from collections.abc import Sequence
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from ...engine.language.reading.traits import Trait
from .database import Row
from .vectors import Column, VectorTable

NOWHERE = -1


class IndexCache:
    def __init__(self, model: str, history: int = 0) -> None:
        self.model = model
        self.history = history
        """Tells a history from an earlier one, since removed, of a person with the same id."""
        self.seen = {"passages": 0, "vectors": 0, "dropped_passages": 0}
        """The last key read from each table."""

        # A row for each message.
        self.ids: list[str] = []
        self.speakers: list[str] = []
        self.row_of: dict[str, int] = {}
        self.said_at = Column(np.float64)
        self.is_reply = Column(np.bool_)
        self.tells_of = Column(np.float64)
        self.traits = Column(np.int32)
        self.ends_asking = Column(np.bool_)
        self.alive = Column(np.bool_)
        self.lengths = Column(np.float32)
        self.sittings = Column(np.intp)
        self.authors = Column(np.intp)
        self.first_passages = Column(np.intp)
        self.passage_counts = Column(np.intp)
        self.places = Column(np.int32)
        self.previous = Column(np.intp)
        self.next = Column(np.intp)
        self._sitting_numbers: dict[int, int] = {}
        self._author_numbers: dict[tuple[str, str], int] = {}
        self._last_in_sitting: dict[int, int] = {}

        # A row for each passage, and one for each vector.
        self._passage_keys = Column(np.int64)
        self.passage_messages = Column(np.int32)
        self.passage_starts = Column(np.int32)
        self.passage_ends = Column(np.int32)
        self.passage_traits = Column(np.int16)
        self.vectors = VectorTable()
        self.vector_passages = Column(np.int32)

    @property
    def sitting_count(self) -> int:
        return len(self._sitting_numbers)

    @property
    def passage_count(self) -> int:
        return len(self._passage_keys)

    @property
    def size(self) -> int:
        """Roughly how many bytes it takes."""
        return 5_000 + 280 * len(self.ids) + 35 * self.passage_count + self.vectors.size

    def add_passages(self, rows: Sequence[Row]) -> None:
        """Rows must come in order of key, with all the passages of each message."""
        keys, owners, terms, traits, tells_of, begins, ends = np.array([row[:7] for row in rows], np.int64).T
        opens = np.diff(owners, prepend=NOWHERE) != 0
        starts, first = np.flatnonzero(opens), len(self.ids)
        heads = list(compress(rows, opens.tolist()))
        numbers = self._sitting_numbers
        self.ids += [head["id"] for head in heads]
        self.speakers += [sys.intern(head["speaker"]) for head in heads]
        self.said_at.extend([head["said_at"] / 1e6 for head in heads])
        self.is_reply.extend([head["role"] == "assistant" for head in heads])
        self.sittings.extend([numbers.setdefault(head["sitting"], len(numbers)) for head in heads])
        self.traits.extend(np.bitwise_or.reduceat(traits, starts))
        self.ends_asking.extend(traits[np.append(starts[1:], len(keys)) - 1] & Trait.ASKS.value)
        latest = np.maximum.reduceat(tells_of, starts)
        self.tells_of.extend(np.where(latest == 0, np.nan, latest))
        self.lengths.extend(np.add.reduceat(terms, starts))
        self.alive.extend([True] * len(heads))
        known = self._author_numbers
        self.authors.extend([known.setdefault((head["role"], head["speaker"]), len(known)) for head in heads])
        self.first_passages.extend(self.passage_count + starts)
        self.passage_counts.extend(np.diff(starts, append=len(keys)))
        self._passage_keys.extend(keys)
        self.passage_messages.extend(first + np.cumsum(opens) - 1)
        self.passage_starts.extend(begins)
        self.passage_ends.extend(ends)
        self.passage_traits.extend(traits)
        self._chain(heads, first)

    def add_vectors(self, rows: Sequence[Row]) -> None:
        passages = self.passages_of(np.array([row[0] for row in rows], np.int64))
        here: list[bool] = (passages != NOWHERE).tolist()
        self.vectors.extend([row[1] for row in compress(rows, here)])
        self.vector_passages.extend(passages[here])

    def drop(self, rows: Sequence[Row]) -> None:
        passages = self.passages_of(np.array([row["passage"] for row in rows], np.int64))
        self.alive.values[self.passage_messages.values[passages[passages != NOWHERE]]] = False

    def passages_of(self, wanted: NDArray[np.int64]) -> NDArray[np.intp]:
        """The row of each passage key, or `NOWHERE` for one that is not here."""
        keys = self._passage_keys.values
        if not len(keys):
            return np.full(len(wanted), NOWHERE)
        places = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
        return np.where(keys[places] == wanted, places, NOWHERE)

    def neighbours(self, rows: NDArray[np.intp], distance: int) -> NDArray[np.intp]:
        """The row so many places on (or back) in each row's sitting, or `NOWHERE`."""
        links = (self.next if distance > 0 else self.previous).values
        for _ in range(abs(distance)):
            rows = np.where(rows == NOWHERE, NOWHERE, links[rows])
        return rows

    def _chain(self, heads: Sequence[Row], first: int) -> None:
        self.previous.extend([NOWHERE] * len(heads))
        self.next.extend([NOWHERE] * len(heads))
        self.places.extend([0] * len(heads))
        previous, following, places = self.previous.values, self.next.values, self.places.values
        for row, head in enumerate(heads, first):
            self.row_of[head["id"]] = row
            if (last := self._last_in_sitting.get(head["sitting"])) is not None:
                previous[row], following[last], places[row] = last, row, places[last] + 1
            self._last_in_sitting[head["sitting"]] = row
