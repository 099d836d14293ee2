"""Running a BERT-style cross-encoder that knows English only."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from ..embedders.encoder import is_readable
from ..embedders.runtime import open_session, open_tokenizer, thread_per_core
from .graph import classifier

_QUESTION_TOKENS, _TEXT_TOKENS = 64, 192


class Scorer:
    def __init__(self, tokenizer: Path, config: Path, checkpoint: Path) -> None:
        self._ids = open_tokenizer(tokenizer)
        self._session = open_session(classifier(config, checkpoint))
        self._threads = thread_per_core("reranker")

    def score(self, question: str, texts: Sequence[str]) -> list[float | None]:
        """Pairs run one at a time: none is padded, and quantizing one cannot shift another's score."""
        if not is_readable(question):
            return [None] * len(texts)
        return list(self._threads.map(partial(self._run, self._ids(question, _QUESTION_TOKENS)), texts))

    def _run(self, question: list[int], text: str) -> float | None:
        if not is_readable(text):
            return None
        answer = self._ids(text, _TEXT_TOKENS)[1:]
        inputs = {
            "ids": np.array([question + answer], np.int32),
            "segments": np.array([[0] * len(question) + [1] * len(answer)], np.int32),
        }
        return self._session.run(None, inputs)[0].item()
