"""Running a BERT-style sentence encoder that comes only as safetensors."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import safetensors

from ...engine.model.embedding import Vector
from ..rerankers.graph import encoder
from .runtime import open_session, open_tokenizer, thread_per_core

_MAX_TOKENS = 128
_WORDS = "embeddings.word_embeddings.weight"
_UNKNOWN = 3


class MultilingualEncoder:
    def __init__(self, tokenizer: Path, config: Path, checkpoint: Path) -> None:
        self._ids = open_tokenizer(tokenizer)
        reader: Any = safetensors
        self._checkpoint = reader.safe_open(checkpoint, "numpy")
        self._words = self._checkpoint.get_slice(_WORDS)
        """Four fifths of the model. Rows are read from the file as they are needed."""
        names: list[str] = [name for name in list(self._checkpoint.keys()) if name != _WORDS]
        weights = {f"bert.{name}": self._checkpoint.get_tensor(name) for name in names}
        self._session = open_session(encoder(config, weights))
        self._threads = thread_per_core("encoder")

    def encode(self, texts: Sequence[str]) -> list[Vector | None]:
        """One text is run here, so that a question never queues behind indexing."""
        return list(self._threads.map(self._run, texts) if len(texts) > 1 else map(self._run, texts))

    def _run(self, text: str) -> Vector | None:
        if not any(map(str.isalpha, text)):
            return None
        ids = self._ids(text, _MAX_TOKENS)
        if 3 * ids.count(_UNKNOWN) > len(ids) - 2:
            return None
        inputs = {
            "words": np.concatenate([self._words[id : id + 1] for id in ids]),
            "ids": np.arange(len(ids), dtype=np.int32)[None],
            "segments": np.zeros((1, len(ids)), np.int32),
        }
        pooled: Vector = self._session.run(None, inputs)[0][0].mean(axis=0)
        return pooled / np.float32(np.linalg.norm(pooled))
