"""An embedder for some fifty languages, downloaded when it is chosen."""

from pathlib import Path
from typing import TYPE_CHECKING

from ...engine.model.embedding import MULTILINGUAL, Vector
from .minilm import MiniLM

if TYPE_CHECKING:
    from .multilingual_encoder import MultilingualEncoder


class Multilingual(MiniLM):
    name = MULTILINGUAL.model
    files = ("tokenizer.json", "config.json", "model.safetensors")

    def criticality(self, vector: Vector) -> float | None:
        """The probe was fitted in the default embedder's space."""
        return None

    def _open(self, files: list[Path]) -> "MultilingualEncoder":
        from .multilingual_encoder import MultilingualEncoder

        return MultilingualEncoder(*files)
