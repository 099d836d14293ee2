"""One person's index as arrays in memory, kept up to date by appending."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from ...engine.recall.traits import Trait
from .database import Row
from .vectors import Column, VectorTable

NOWHERE = -1


class Shelf:
    def __init__(self, model: str) -> None:
        self.model = model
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
        self.previous = Column(np.intp)
        self.next = Column(np.intp)
        self._sitting_numbers: dict[int, int] = {}
        self._last_in_sitting: dict[int, int] = {}

        # A row for each passage, and one for each vector.
        self._passage_keys = Column(np.int64)
        self._passage_messages = Column(np.intp)
        self.vectors = VectorTable()
        self.vector_messages = Column(np.intp)

    @property
    def sitting_count(self) -> int:
        return len(self._sitting_numbers)

    def add_passages(self, rows: Sequence[Row]) -> None:
        """Rows must come in order of key, with all the passages of each message."""
        messages = [list(run) for _, run in groupby(rows, key=lambda row: row["id"])]
        first = len(self.ids)
        heads = [passages[0] for passages in messages]
        numbers = self._sitting_numbers
        self.ids += [head["id"] for head in heads]
        self.speakers += [head["speaker"] for head in heads]
        self.said_at.extend([head["said_at"] / 1e6 for head in heads])
        self.is_reply.extend([head["role"] == "assistant" for head in heads])
        self.sittings.extend([numbers.setdefault(head["sitting"], len(numbers)) for head in heads])
        self.traits.extend([_traits(passages) for passages in messages])
        self.ends_asking.extend([passages[-1]["traits"] & Trait.ASKS.value for passages in messages])
        self.tells_of.extend([_tells_of(passages) for passages in messages])
        self.lengths.extend([sum(row["terms"] for row in passages) for passages in messages])
        self.alive.extend([True] * len(heads))
        self._passage_keys.extend([row["key"] for row in rows])
        self._passage_messages.extend([n for n, passages in enumerate(messages, first) for _ in passages])
        self._chain(heads, first)

    def add_vectors(self, rows: Sequence[Row]) -> None:
        messages = self.messages_of(np.array([row["passage"] for row in rows], np.int64))
        self.vectors.extend([row["vector"] for row, at in zip(rows, messages, strict=True) if at != NOWHERE])
        self.vector_messages.extend(messages[messages != NOWHERE])

    def drop(self, rows: Sequence[Row]) -> None:
        messages = self.messages_of(np.array([row["passage"] for row in rows], np.int64))
        self.alive.values[messages[messages != NOWHERE]] = False

    def messages_of(self, passages: NDArray[np.int64]) -> NDArray[np.intp]:
        """The message row of each passage key, or `NOWHERE` for one that is not here."""
        keys = self._passage_keys.values
        if not len(keys):
            return np.full(len(passages), NOWHERE)
        places = np.minimum(np.searchsorted(keys, passages), len(keys) - 1)
        return np.where(keys[places] == passages, self._passage_messages.values[places], NOWHERE)

    def neighbours(self, rows: NDArray[np.intp], distance: int) -> NDArray[np.intp]:
        """The row so many places on (or back) in each row's sitting, or `NOWHERE`."""
        links = (self.next if distance > 0 else self.previous).values
        for _ in range(abs(distance)):
            rows = np.where(rows == NOWHERE, NOWHERE, links[rows])
        return rows

    def _chain(self, heads: Sequence[Row], first: int) -> None:
        self.previous.extend([NOWHERE] * len(heads))
        self.next.extend([NOWHERE] * len(heads))
        previous, following = self.previous.values, self.next.values
        for row, head in enumerate(heads, first):
            self.row_of[head["id"]] = row
            if (last := self._last_in_sitting.get(head["sitting"])) is not None:
                previous[row], following[last] = last, row
            self._last_in_sitting[head["sitting"]] = row


def _traits(passages: Sequence[Row]) -> int:
    traits = 0
    for row in passages:
        traits |= row["traits"]
    return traits


def _tells_of(passages: Sequence[Row]) -> float:
    return next((row["tells_of"] for row in passages if row["tells_of"]), np.nan)
