"""Judging texts against a question by reading each pair together, which is slow and more exact."""

from collections.abc import Sequence
from typing import Protocol

from .embedder import Loadable


class Reranker(Loadable, Protocol):
    async def score(self, question: str, texts: Sequence[str]) -> list[float | None]:
        """For each text, the logit that it answers the question, or None if the model cannot read the pair.

        A score does not depend on the other texts. A failure raises RerankerError.
        """
        ...
