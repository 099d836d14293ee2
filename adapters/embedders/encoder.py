"""Running a BERT-style sentence encoder that knows English only."""

import os
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime  # pyright: ignore[reportMissingTypeStubs]
from tokenizers import Tokenizer

from ...engine.ports.embedder import Vector

_MAX_TOKENS = 256
_MAX_CHARS = 8 * _MAX_TOKENS
_BATCH_TOKENS = 128
_MAX_THREADS = 8
_LETTER = re.compile(r"[^\W\d_]")
_LATIN = re.compile(r"[A-Za-zÀ-ɏḀ-ỿ]")


class Encoder:
    def __init__(self, tokenizer: Path, model: Path) -> None:
        settings = Tokenizer.from_file(str(tokenizer))
        settings.padding = settings.truncation = None
        self._tokenizer = settings.compile()
        runtime: Any = onnxruntime
        options = runtime.SessionOptions()
        options.log_severity_level = 3
        options.intra_op_num_threads = 1  # A batch to each core wastes less than sharing out each operation.
        self._session = runtime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        self._threads = ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_THREADS), "encoder")

    def encode(self, texts: Sequence[str]) -> list[Vector | None]:
        ids = {text: self._ids(text) for text in texts if is_readable(text)}
        batches = list(_batches(ids))
        rows = [[ids[text] for text in batch] for batch in batches]
        # One batch is run here, so that a question never queues behind indexing.
        results = self._threads.map(self._run, rows) if len(rows) > 1 else map(self._run, rows)
        vectors: dict[str, Vector] = {}
        for batch, result in zip(batches, results, strict=True):
            vectors.update(zip(batch, result, strict=True))
        return [vectors.get(text) for text in texts]

    def _ids(self, text: str) -> list[int]:
        ids = self._tokenizer.encode(text[:_MAX_CHARS]).ids
        return ids if len(ids) <= _MAX_TOKENS else [*ids[: _MAX_TOKENS - 1], ids[-1]]

    def _run(self, rows: Sequence[list[int]]) -> list[Vector]:
        ids = np.zeros((len(rows), max(map(len, rows))), np.int64)
        mask = np.zeros_like(ids)
        for index, row in enumerate(rows):
            ids[index, : len(row)], mask[index, : len(row)] = row, 1
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        pooled: Vector = np.einsum("btd,bt->bd", self._session.run(None, inputs)[0], mask.astype(np.float32))
        return list(pooled / np.linalg.norm(pooled, axis=1, keepdims=True))


def is_readable(text: str) -> bool:
    """Other scripts become unknown tokens or single letters, and all such texts look alike."""
    return len(_LATIN.findall(text)) > 0.6 * len(_LETTER.findall(text))


def _batches(ids: dict[str, list[int]]) -> Iterator[list[str]]:
    """Texts of like length together, so that little is spent on padding."""
    batch: list[str] = []
    for text in sorted(ids, key=lambda text: len(ids[text])):
        if batch and (len(batch) + 1) * len(ids[text]) > _BATCH_TOKENS:
            yield batch
            batch = []
        batch.append(text)
    if batch:
        yield batch
