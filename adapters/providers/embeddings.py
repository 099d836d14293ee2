"""Asking a provider for vectors: Ollama's own way, or OpenAI's."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...engine.model.embedding import Vector
from . import failures
from .addresses import is_loopback
from .endpoint import Endpoint
from .openrouter import data_policy
from .payload import at, count_at, list_at, text_at
from .presets import PRESETS

_PATHS = {"ollama": "/api/embed", "lmstudio": "/v1/embeddings"}
_MAX_DIMENSIONS = 8_192
_AT_ONCE = 10
"""The most texts that DashScope takes in a request. Any compatible address may lead there."""


@dataclass(frozen=True)
class Embeddings:
    endpoint: Endpoint
    model: str

    async def hosted(self) -> bool:
        """Ollama on this machine can pass a model's requests on to another."""
        connection = self.endpoint.connection
        if connection.kind in ("openrouter", *PRESETS) or not is_loopback(connection.url):
            return True
        if connection.kind != "ollama":
            return False
        tags = list_at(await self.endpoint.fetch(f"{connection.url}/api/tags"), "models") or []
        names = (self.model.lower(), f"{self.model.lower()}:latest")
        return any(at(tag, "remote_host") for tag in tags if text_at(tag, "name").lower() in names)

    async def of(self, texts: Sequence[str]) -> Vector:
        """A row of unit length for each text."""
        if self.endpoint.connection.kind != "openai" or len(texts) <= _AT_ONCE:
            return await self._ask(texts)
        parts = [await self._ask(texts[start : start + _AT_ONCE]) for start in range(0, len(texts), _AT_ONCE)]
        if len({part.shape[1] for part in parts}) > 1:
            raise failures.unreadable(self.endpoint.connection)
        return np.concatenate(parts)

    async def _ask(self, texts: Sequence[str]) -> Vector:
        connection = self.endpoint.connection
        body: dict[str, object] = {"model": self.model, "input": list(texts)}
        if connection.kind == "openrouter":
            body["provider"] = data_policy(connection)
        answer = await self.endpoint.fetch(
            connection.url + _PATHS.get(connection.kind, "/embeddings"), body, words=True
        )
        data = sorted(list_at(answer, "data") or [], key=lambda each: count_at(each, "index") or 0)
        try:
            rows = np.array(list_at(answer, "embeddings") or [at(d, "embedding") for d in data], np.float32)
            lengths = np.linalg.norm(rows, axis=1, keepdims=True)
        except (TypeError, ValueError):
            raise failures.unreadable(connection) from None
        shaped = rows.ndim == 2 and len(rows) == len(texts) and rows.shape[1] <= _MAX_DIMENSIONS
        if not (shaped and np.isfinite(lengths).all() and lengths.all()):
            raise failures.unreadable(connection)
        return (rows / lengths).astype(np.float32)
