"""A model that is downloaded on first use, and loaded away from the event loop."""

import asyncio
import threading
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Generic, TypeVar

from ...engine.ports.embedder import EmbedderStatus

Runner = TypeVar("Runner")


class LocalModel(ABC, Generic[Runner]):
    name: str
    """Its repository on Hugging Face."""
    files: tuple[str, ...] = ("tokenizer.json", "config.json", "model.safetensors")

    def __init__(self) -> None:
        self.status = EmbedderStatus("loading")
        self._runner: Runner | None = None
        self._loading = threading.Lock()

    @abstractmethod
    def _open(self, *files: Path) -> Runner:
        """Imports what it needs itself, so that the page does not wait for slow libraries."""

    async def prepare(self) -> None:
        """Never in a daemon thread: one that is in native code as the process exits aborts it."""
        if self._runner is None:
            thread = threading.Thread(target=self._load_once, daemon=False)
            thread.start()
            while thread.is_alive():  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    def _load_once(self) -> None:
        with self._loading:
            try:
                self._runner = self._runner or self._load()
                self.status = EmbedderStatus("ready")
            except Exception as error:
                self.status = EmbedderStatus(
                    "unavailable",
                    f"{self.name} could not be downloaded from huggingface.co or loaded "
                    f"({type(error).__name__}). Check the connection and the free disk space.",
                )

    def _load(self) -> Runner:
        from .download import fetch

        files = [fetch(self.name, name, self._on_progress) for name in self.files]
        try:
            return self._open(*files)
        except Exception:  # A cached copy may be damaged.
            return self._open(*(fetch(self.name, name, self._on_progress, again=True) for name in self.files))

    def _on_progress(self, share: float) -> None:
        self.status = EmbedderStatus("downloading", progress=share)
