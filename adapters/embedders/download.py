"""Model files from Hugging Face, through its usual cache."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from pathlib import Path
from typing import Any

import huggingface_hub
from tqdm import tqdm


def fetch(repository: str, name: str, on_progress: Callable[[float], None], *, again: bool = False) -> Path:
    """A file's place on disk. One that is cached already costs no request."""
    if not again and isinstance(cached := huggingface_hub.try_to_load_from_cache(repository, name), str):
        return Path(cached)
    # A daemon, so that the process can exit in the middle of a slow download.
    file: Future[Path] = Future()

    def download() -> None:
        try:
            file.set_result(_download(repository, name, on_progress, again=again))
        except Exception as error:
            file.set_exception(error)

    if threading.main_thread().is_alive():
        threading.Thread(target=download, daemon=True).start()
    while threading.main_thread().is_alive() and not file.done():
        wait([file], 0.05)
    return file.result(0)


def _download(repository: str, name: str, on_progress: Callable[[float], None], *, again: bool) -> Path:
    class Progress(tqdm):  # pyright: ignore[reportMissingTypeArgument]
        """Reports to the caller instead of drawing a bar."""

        def __init__(self, *, total: int | None = None, initial: int = 0, **_: Any) -> None:
            super().__init__(total=total, initial=initial, disable=True)  # pyright: ignore[reportUnknownMemberType]

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            on_progress(min(1.0, self.n / self.total) if self.total else 0.0)

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # The caller explains a failure.
    on_progress(0.0)
    return Path(huggingface_hub.hf_hub_download(repository, name, tqdm_class=Progress, force_download=again))  # pyright: ignore[reportUnknownMemberType]
