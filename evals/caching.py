"""An embedder that reads each text once, since scenarios share most of their filler."""

from collections.abc import Sequence

from ..engine.ports.embedder import Embedder, EmbedderStatus, Vector


class CachingEmbedder:
    def __init__(self, inner: Embedder) -> None:
        self._inner = inner
        self._vectors: dict[str, Vector | None] = {}

    @property
    def name(self) -> str:
        return self._inner.name

    @property
    def status(self) -> EmbedderStatus:
        return self._inner.status

    async def prepare(self) -> None:
        await self._inner.prepare()

    async def embed(self, texts: Sequence[str]) -> list[Vector | None]:
        for text in texts:
            if text not in self._vectors:
                # One at a time, because a quantized model's vectors shift with the rest of the batch.
                [self._vectors[text]] = await self._inner.embed([text])
        return [self._vectors[text] for text in texts]

    def criticality(self, vector: Vector) -> float | None:
        return self._inner.criticality(vector)
