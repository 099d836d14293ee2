"""The embedders that run on this machine: MiniLM by default, and one for some fifty languages."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from ...engine.model.embedding import MULTILINGUAL, Vector
from .local_model import LocalModel


class _Encodes(Protocol):
    def encode(self, texts: Sequence[str]) -> list[Vector | None]: ...


class MiniLM(LocalModel[_Encodes]):
    name = "Xenova/all-MiniLM-L6-v2"
    files = ("tokenizer.json", "onnx/model_quantized.onnx")

    async def embed(self, texts: Sequence[str]) -> list[Vector | None]:
        if self._runner is None:
            raise RuntimeError("The embedder was used before it was ready.")
        return await asyncio.to_thread(self._runner.encode, texts)

    def _open(self, *files: Path) -> _Encodes:
        from .encoder import Encoder

        return Encoder(*files)


class Multilingual(MiniLM):
    name = MULTILINGUAL.model
    files = LocalModel.files

    def _open(self, *files: Path) -> _Encodes:
        from .multilingual_encoder import MultilingualEncoder

        return MultilingualEncoder(*files)
