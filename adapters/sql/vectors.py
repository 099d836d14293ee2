"""Vectors in a byte a dimension, and searching many of them in memory."""

from collections.abc import Sequence
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...engine.model.embedding import Vector

_BLOCK = 256
_PAGE = 8_192
"""How many vectors lie together. One array of them all would be in memory twice whenever it grew."""
_EXACT = 2_048
"""How many vectors get an exact cosine. The rest keep an estimate from their signs alone."""

T = TypeVar("T", bound=np.generic)


def to_bytes(vector: Vector) -> bytes:
    return np.array(np.rint(vector * 127 / float(np.abs(vector).max())), np.int8).tobytes()


def from_bytes(data: bytes) -> Vector:
    vector = np.frombuffer(data, np.int8).astype(np.float32)
    return vector / np.float32(np.linalg.norm(vector))


class Column(Generic[T]):
    """An array that is cheap to append to."""

    def __init__(self, dtype: type[T]) -> None:
        self._data: NDArray[T] = np.empty(0, dtype)
        self._size = 0

    def __len__(self) -> int:
        return self._size

    @property
    def values(self) -> NDArray[T]:
        return self._data[: self._size]

    def extend(self, values: ArrayLike) -> None:
        new = np.asarray(values, self._data.dtype)
        end = self._size + len(new)
        if end > len(self._data):
            grown = np.empty((end + end // 4, *new.shape[1:]), self._data.dtype)
            if self._size:
                grown[: self._size] = self.values
            self._data = grown
        if len(new):
            self._data[self._size : end] = new
        self._size = end


class VectorTable:
    def __init__(self) -> None:
        self._pages: list[Column[np.int8]] = []
        self._lengths = Column(np.float32)
        self._signs: list[Column[np.uint64]] = []
        """A column for each 64 dimensions, which scans several times faster than a row for each vector."""

    def __len__(self) -> int:
        return len(self._lengths)

    @property
    def size(self) -> int:
        """Roughly how many bytes it takes, with the signs and room to grow."""
        return sum(page.values.nbytes for page in self._pages) * 4 // 3

    def extend(self, vectors: Sequence[bytes]) -> None:
        if vectors:
            rows = np.frombuffer(b"".join(vectors), np.int8).reshape(len(vectors), -1)
            self._store(rows)
            self._lengths.extend(np.sqrt(np.einsum("nd,nd->n", rows, rows, dtype=np.float32)))
            signs = _signs(rows).T
            self._signs = self._signs or [Column(np.uint64) for _ in signs]
            for column, words in zip(self._signs, signs, strict=True):
                column.extend(words)

    def cosines(self, query: Vector) -> NDArray[np.float32]:
        """The query's cosine with every vector, exact for at least the nearest."""
        if len(self) <= 2 * _EXACT:
            return self._exact(query, self._pages[0].values, self._lengths.values)
        differing = np.zeros(len(self), np.uint16)
        for column, word in zip(self._signs, _signs(query[None])[0], strict=True):
            differing += np.bitwise_count(column.values ^ word)
        estimates = np.cos(differing * np.float32(np.pi / len(query)))
        cut = np.partition(differing, _EXACT)[_EXACT]
        nearest = np.flatnonzero(differing <= cut)[-2 * _EXACT :]
        estimates[nearest] = self._exact(query, self._rows(nearest), self._lengths.values[nearest])
        return estimates

    def _store(self, rows: NDArray[np.int8]) -> None:
        while len(rows):
            if not self._pages or len(self._pages[-1]) == _PAGE:
                self._pages.append(Column(np.int8))
            room = _PAGE - len(self._pages[-1])
            self._pages[-1].extend(rows[:room])
            rows = rows[room:]

    def _rows(self, wanted: NDArray[np.intp]) -> NDArray[np.int8]:
        """`wanted` are in order."""
        cuts = np.searchsorted(wanted, np.arange(1, len(self._pages)) * _PAGE)
        parts = zip(self._pages, np.split(wanted % _PAGE, cuts), strict=True)
        return np.concatenate([page.values[rows] for page, rows in parts])

    @staticmethod
    def _exact(query: Vector, vectors: NDArray[np.int8], lengths: NDArray[np.float32]) -> NDArray[np.float32]:
        # In blocks that stay in the processor's cache, and without waking the threads of a matrix product.
        blocks = (vectors[at : at + _BLOCK].astype(np.float32) for at in range(0, len(vectors), _BLOCK))
        products = np.concatenate([np.vecdot(block, query) for block in blocks], dtype=np.float32)
        return np.divide(products, lengths, dtype=np.float32)


def _signs(rows: NDArray[np.int8] | Vector) -> NDArray[np.uint64]:
    bits = np.packbits(rows > 0, axis=1)
    return np.pad(bits, ((0, 0), (0, -bits.shape[1] % 8))).view(np.uint64)
