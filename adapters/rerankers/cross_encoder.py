"""The default reranker: a MiniLM cross-encoder on ONNX Runtime, downloaded on first use."""

import asyncio
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...engine.model.errors import RerankerError
from ...engine.ports.embedder import EmbedderStatus
from ..embedders.minilm import in_daemon_thread

if TYPE_CHECKING:
    from .scorer import Scorer

REPOSITORY = "cross-encoder/ms-marco-MiniLM-L6-v2"
_FILES = ("tokenizer.json", "config.json", "model.safetensors")


class CrossEncoder:
    name = REPOSITORY

    def __init__(self) -> None:
        self.status = EmbedderStatus("loading")
        self._scorer: Scorer | None = None
        self._loading = threading.Lock()

    async def prepare(self) -> None:
        if self._scorer is None:
            await in_daemon_thread(self._load_once)

    async def score(self, question: str, texts: Sequence[str]) -> list[float | None]:
        if self._scorer is None:
            raise RerankerError(f"{REPOSITORY} is not loaded.")
        try:
            return await asyncio.to_thread(self._scorer.score, question, texts)
        except Exception as error:  # ONNX Runtime's errors have no base of their own.
            raise RerankerError(f"{REPOSITORY} failed ({type(error).__name__}).") from error

    def _load_once(self) -> None:
        with self._loading:
            try:
                self._scorer = self._scorer or self._load()
            except Exception as error:
                self.status = EmbedderStatus(
                    "unavailable",
                    f"{REPOSITORY} could not be downloaded from huggingface.co or loaded "
                    f"({type(error).__name__}). Check the connection and the free disk space.",
                )
            else:
                self.status = EmbedderStatus("ready")

    def _load(self) -> "Scorer":
        # Imported here because they are slow to import, and only thorough recall needs them.
        from ..embedders.download import fetch
        from .scorer import Scorer

        files = [fetch(REPOSITORY, name, self._on_progress) for name in _FILES]
        try:
            return Scorer(*files)
        except Exception:  # A cached copy may be damaged.
            return Scorer(*(fetch(REPOSITORY, name, self._on_progress, again=True) for name in _FILES))

    def _on_progress(self, share: float) -> None:
        self.status = EmbedderStatus("downloading", progress=share)
