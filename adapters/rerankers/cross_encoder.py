"""The default reranker: a MiniLM cross-encoder on ONNX Runtime, downloaded on first use."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ...engine.model.errors import RerankerError
from ..embedders.local_model import LocalModel

if TYPE_CHECKING:
    from .scorer import Scorer


class CrossEncoder(LocalModel["Scorer"]):
    name = "cross-encoder/ms-marco-MiniLM-L6-v2"

    async def score(self, question: str, texts: Sequence[str]) -> list[float | None]:
        if self._runner is None:
            raise RerankerError(f"{self.name} is not loaded.")
        try:
            return await asyncio.to_thread(self._runner.score, question, texts)
        except Exception as error:  # ONNX Runtime's errors have no base of their own.
            raise RerankerError(f"{self.name} failed ({type(error).__name__}).") from error

    def _open(self, *files: Path) -> "Scorer":
        from .scorer import Scorer

        return Scorer(*files)
