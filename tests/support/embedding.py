"""A mock provider that also gives vectors. Like many real models, it puts all texts near one another."""

import hashlib
import re
import threading

import numpy as np

from support.model_server import ModelServer, Raw, Refusal

_PATHS = {"ollama": "/api/embed", "openrouter": "/api/v1/embeddings"}


class EmbeddingServer(ModelServer):
    def __init__(self, kind, dimensions, seed=0):
        super().__init__(kind)
        self.dimensions, self.seed = dimensions, seed
        self.texts = []
        """All that it was sent."""
        self.fails_after = None
        """How many texts it takes before it is overloaded."""
        self.refuses = None
        self.gate, self.waiting = threading.Event(), threading.Event()
        self.gate.set()

    def _answer(self, call, body):
        if call.path != _PATHS.get(self.kind, "/v1/embeddings"):
            return super()._answer(call, body)
        if not self.gate.is_set():
            self.waiting.set()
            self.gate.wait()
        if self.fails_after is not None and len(self.texts) >= self.fails_after:
            return Refusal(503)
        self.texts += body["input"]
        if self.refuses and any(self.refuses in text for text in body["input"]):
            return Refusal(400, "Invalid input.")
        vectors = [self._vector(text).tolist() for text in body["input"]]
        if self.kind == "ollama":
            return Raw({"embeddings": vectors})
        return Raw({"data": [{"index": n, "embedding": each} for n, each in enumerate(vectors)][::-1]})

    def _vector(self, text):
        return 4 * self._direction("") + sum(map(self._direction, re.findall(r"\w+", text.lower())))

    def _direction(self, word):
        digest = hashlib.shake_128(f"{self.seed} {word}".encode()).digest(self.dimensions)
        return np.frombuffer(digest, np.int8).astype(float)
