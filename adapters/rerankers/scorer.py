"""Running a BERT-style cross-encoder that knows English only."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime  # pyright: ignore[reportMissingTypeStubs]
from tokenizers import Tokenizer

from ..embedders.encoder import is_readable
from .graph import classifier

_QUESTION_TOKENS, _TEXT_TOKENS = 64, 192
_MAX_THREADS = 8


class Scorer:
    def __init__(self, tokenizer: Path, config: Path, checkpoint: Path) -> None:
        settings = Tokenizer.from_file(str(tokenizer))
        settings.padding = settings.truncation = None
        self._tokenizer = settings.compile()
        runtime: Any = onnxruntime
        options = runtime.SessionOptions()
        options.log_severity_level = 3
        options.intra_op_num_threads = 1
        model = classifier(config, checkpoint)
        self._session = runtime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        self._threads = ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_THREADS), "reranker")

    def score(self, question: str, texts: Sequence[str]) -> list[float | None]:
        """Pairs run one at a time: none is padded, and quantizing one cannot shift another's score."""
        if not is_readable(question):
            return [None] * len(texts)
        return list(self._threads.map(partial(self._run, self._ids(question, _QUESTION_TOKENS)), texts))

    def _ids(self, text: str, most: int) -> list[int]:
        ids = self._tokenizer.encode(text[: 8 * most]).ids
        return ids if len(ids) <= most else [*ids[: most - 1], ids[-1]]

    def _run(self, question: list[int], text: str) -> float | None:
        if not is_readable(text):
            return None
        answer = self._ids(text, _TEXT_TOKENS)[1:]
        inputs = {
            "ids": np.array([question + answer], np.int32),
            "segments": np.array([[0] * len(question) + [1] * len(answer)], np.int32),
        }
        return self._session.run(None, inputs)[0].item()
