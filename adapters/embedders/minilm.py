"""The default embedder: MiniLM on ONNX Runtime, downloaded on first use."""

import asyncio
import threading
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Protocol

from ...engine.model.embedding import Vector
from ...engine.ports.embedder import EmbedderStatus
from .probe import Probe

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
CRITICAL_PROBE = Path(__file__).with_name("minilm_critical.json")


class _Encodes(Protocol):
    def encode(self, texts: Sequence[str]) -> list[Vector | None]: ...


class MiniLM:
    name = REPOSITORY
    files: tuple[str, ...] = ("tokenizer.json", "onnx/model_quantized.onnx")

    def __init__(self) -> None:
        self.status = EmbedderStatus("loading")
        self._encoder: _Encodes | None = None

    async def prepare(self) -> None:
        if self._encoder is None:
            await in_daemon_thread(self._load)

    async def embed(self, texts: Sequence[str]) -> list[Vector | None]:
        if self._encoder is None:
            raise RuntimeError("The embedder was used before it was ready.")
        return await asyncio.to_thread(self._encoder.encode, texts)

    def criticality(self, vector: Vector) -> float | None:
        return self._critical.probability(vector)

    @cached_property
    def _critical(self) -> Probe:
        return Probe.load(CRITICAL_PROBE)

    def _load(self) -> None:
        try:
            # Imported here because they are slow to import, and the page should not wait for them.
            from .download import fetch

            files = [fetch(self.name, name, self._on_progress) for name in self.files]
            try:
                self._encoder = self._open(files)
            except Exception:  # A cached copy may be damaged.
                self._encoder = self._open(
                    [fetch(self.name, name, self._on_progress, again=True) for name in self.files]
                )
        except Exception as error:
            self.status = EmbedderStatus(
                "unavailable",
                f"{self.name} could not be downloaded from huggingface.co or loaded "
                f"({type(error).__name__}). Check the connection and the free disk space.",
            )
        else:
            self.status = EmbedderStatus("ready")

    def _open(self, files: list[Path]) -> _Encodes:
        from .encoder import Encoder

        return Encoder(*files)

    def _on_progress(self, share: float) -> None:
        self.status = EmbedderStatus("downloading", progress=share)


async def in_daemon_thread(work: Callable[[], None]) -> None:
    """Unlike `asyncio.to_thread`, this lets the process exit in the middle of a slow download."""
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    while thread.is_alive():  # noqa: ASYNC110
        await asyncio.sleep(0.02)
