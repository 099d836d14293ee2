"""The textbook methods: the latest messages, BM25, and BM25 fused with vectors."""

import math
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np

from ....engine.language.words import index_terms, terms
from ....engine.model.embedding import Vector
from ....engine.ports.embedder import Embedder
from .interface import Document, Found

_K1, _B = 1.2, 0.75
_FUSION_K = 60
_FUSION_DEPTH = 200


class Ranker(Protocol):
    """Knows a text by its place in the order added."""

    async def add(self, texts: Sequence[str]) -> None: ...

    async def rank(self, text: str, limit: int) -> list[int]: ...


class PlainPeer:
    def __init__(self, new_ranker: Callable[[], Ranker]) -> None:
        self._new_ranker, self._ranker = new_ranker, new_ranker()
        self._ids: list[str] = []

    async def reset(self) -> None:
        self._ranker, self._ids = self._new_ranker(), []

    async def add(self, documents: Sequence[Document]) -> float:
        started = time.perf_counter()
        self._ids += [document.id for document in documents]
        await self._ranker.add([document.text for document in documents])
        return time.perf_counter() - started

    async def search(self, text: str, limit: int) -> Found:
        started = time.perf_counter()
        ids = [self._ids[place] for place in await self._ranker.rank(text, limit)]
        return Found(ids, (time.perf_counter() - started) * 1000)


class Latest:
    def __init__(self) -> None:
        self._count = 0

    async def add(self, texts: Sequence[str]) -> None:
        self._count += len(texts)

    async def rank(self, text: str, limit: int) -> list[int]:
        return list(range(self._count)[::-1][:limit])


class BM25:
    """With the engine's own stemming and stop words."""

    def __init__(self) -> None:
        self._postings: defaultdict[str, dict[int, int]] = defaultdict(dict)
        self._lengths: list[int] = []

    async def add(self, texts: Sequence[str]) -> None:
        for text in texts:
            counts = Counter(index_terms(text))
            for term, count in counts.items():
                self._postings[term][len(self._lengths)] = count
            self._lengths.append(counts.total())

    async def rank(self, text: str, limit: int) -> list[int]:
        total = len(self._lengths)
        usual = sum(self._lengths) / max(1, total)
        scores: defaultdict[int, float] = defaultdict(float)
        for postings in filter(None, map(self._postings.get, terms(text))):
            rarity = math.log(1 + (total - len(postings) + 0.5) / (len(postings) + 0.5))
            for place, count in postings.items():
                scores[place] += rarity * count / (count + _K1 * (1 - _B + _B * self._lengths[place] / usual))
        return _best(scores, limit)


class Cosine:
    """One vector for each message."""

    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._vectors: list[Vector | None] = []
        self._stacked: tuple[list[int], Vector] | None = None

    async def add(self, texts: Sequence[str]) -> None:
        self._vectors += await self._embedder.embed(texts)
        self._stacked = None

    async def rank(self, text: str, limit: int) -> list[int]:
        if self._stacked is None:
            readable = {place: vector for place, vector in enumerate(self._vectors) if vector is not None}
            self._stacked = list(readable), np.array(list(readable.values()), np.float32)
        places, matrix = self._stacked
        [query] = await self._embedder.embed([text])
        if query is None or not places:
            return []
        return [places[int(row)] for row in np.argsort(-(matrix @ query), kind="stable")[:limit]]


class Fusion:
    """Reciprocal rank fusion."""

    def __init__(self, *rankers: Ranker) -> None:
        self._rankers = rankers

    async def add(self, texts: Sequence[str]) -> None:
        for ranker in self._rankers:
            await ranker.add(texts)

    async def rank(self, text: str, limit: int) -> list[int]:
        scores: defaultdict[int, float] = defaultdict(float)
        for ranker in self._rankers:
            for rank, place in enumerate(await ranker.rank(text, max(limit, _FUSION_DEPTH)), 1):
                scores[place] += 1 / (_FUSION_K + rank)
        return _best(scores, limit)


def _best(scores: dict[int, float], limit: int) -> list[int]:
    return sorted(scores, key=lambda place: (-scores[place], place))[:limit]
