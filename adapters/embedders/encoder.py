"""Running a BERT-style sentence encoder that knows English only."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from ...engine.model.embedding import Vector
from .runtime import open_session, open_tokenizer, shared_map, thread_per_core

_MAX_TOKENS = 256
_BATCH_TOKENS = 128
_LETTER = re.compile(r"[^\W\d_]")
_LATIN = re.compile(r"[A-Za-zÀ-ɏḀ-ỿ]")


class Encoder:
    def __init__(self, tokenizer: Path, model: Path) -> None:
        self._ids = open_tokenizer(tokenizer)
        self._session = open_session(model)
        self._threads = thread_per_core("encoder")

    def encode(self, texts: Sequence[str]) -> list[Vector | None]:
        ids = {text: self._ids(text, _MAX_TOKENS) for text in texts if is_readable(text)}
        batches = list(_batches(ids))
        rows = [[ids[text] for text in batch] for batch in batches]
        # One batch is run here, so that a question never queues behind indexing.
        results = shared_map(self._threads, self._run, rows) if len(rows) > 1 else map(self._run, rows)
        vectors: dict[str, Vector] = {}
        for batch, result in zip(batches, results, strict=True):
            vectors.update(zip(batch, result, strict=True))
        return [vectors.get(text) for text in texts]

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
