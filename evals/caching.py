"""Models that read each text once, since scenarios and benchmarks say the same things many times."""

import hashlib
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np

from ..engine.model.embedding import Vector
from ..engine.ports.embedder import Embedder, EmbedderStatus, Loadable
from ..engine.ports.reranker import Reranker

Model = TypeVar("Model", bound=Loadable)


class _Caching(Generic[Model]):
    _inner: Model

    @property
    def name(self) -> str:
        return self._inner.name

    @property
    def status(self) -> EmbedderStatus:
        return self._inner.status

    async def prepare(self) -> None:
        await self._inner.prepare()


class CachingEmbedder(_Caching[Embedder]):
    def __init__(self, inner: Embedder, file: Path | None = None) -> None:
        """With a `file`, the vectors outlast the process."""
        self._inner = inner
        self._batched = file is not None
        self._cache = sqlite3.connect(file or ":memory:", timeout=60)
        self._cache.executescript(
            """PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
            CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB NOT NULL)"""
        )

    async def embed(self, texts: Sequence[str]) -> list[Vector | None]:
        stored = {text: self._stored(text) for text in texts}
        if missing := [text for text, data in stored.items() if data is None]:
            fresh = dict(zip(missing, await self._read(missing), strict=True))
            with self._cache:
                rows = [(self._key(text), data) for text, data in fresh.items()]
                self._cache.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)
            stored |= fresh
        return [np.frombuffer(data, np.float32) if (data := stored[text]) else None for text in texts]

    async def _read(self, texts: list[str]) -> list[bytes]:
        # A quantized model's vectors shift with the rest of the batch. With no file to keep them steady
        # from run to run, texts go one at a time.
        batches = [texts] if self._batched else [[text] for text in texts]
        vectors = [vector for batch in batches for vector in await self._inner.embed(batch)]
        return [b"" if vector is None else vector.astype(np.float32).tobytes() for vector in vectors]

    def _stored(self, text: str) -> bytes | None:
        row = self._cache.execute("SELECT vector FROM vectors WHERE key = ?", [self._key(text)]).fetchone()
        return row and row[0]

    def _key(self, text: str) -> bytes:
        return hashlib.blake2b(f"{self.name}\0{text}".encode(errors="replace"), digest_size=16).digest()


class CachingReranker(_Caching[Reranker]):
    """Remembers the latest question's scores, since a benchmark asks it at several budgets in a row."""

    def __init__(self, inner: Reranker) -> None:
        self._inner = inner
        self._question = ""
        self._scores: dict[str, float | None] = {}

    async def score(self, question: str, texts: Sequence[str]) -> list[float | None]:
        scores = self._scores if question == self._question else {}
        if missing := [text for text in texts if text not in scores]:
            scores = scores | dict(zip(missing, await self._inner.score(question, missing), strict=True))
        self._question, self._scores = question, scores
        return [scores[text] for text in texts]
