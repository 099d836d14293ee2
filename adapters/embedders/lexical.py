"""An embedder that needs no model: texts are close when they share words."""

import hashlib
from collections.abc import Sequence

import numpy as np

from ...engine.language import words
from ...engine.language.caches import cached
from ...engine.model.embedding import Vector
from ...engine.ports.embedder import EmbedderStatus

_DIMENSIONS = 384


class LexicalEmbedder:
    """Offline, instant and the same on every machine, which suits scenarios that must repeat exactly."""

    name = "lexical"
    status = EmbedderStatus("ready")

    async def prepare(self) -> None:
        """There is nothing to load."""

    async def embed(self, texts: Sequence[str]) -> list[Vector | None]:
        return [_vector(words.terms(text)) for text in texts]


def _vector(terms: Sequence[str]) -> Vector | None:
    if not terms:
        return None
    total = np.sum([_direction(term) for term in terms], axis=0)
    return (total / np.linalg.norm(total)).astype(np.float32)


@cached(20_000)
def _direction(term: str) -> Vector:
    digest = hashlib.shake_128(term.encode()).digest(_DIMENSIONS // 8)
    return np.unpackbits(np.frombuffer(digest, np.uint8)).astype(np.float32) * np.float32(2) - np.float32(1)
