"""Setting up a tokenizer, an ONNX session and its threads, the same way for every local model."""

import ctypes
import os
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

import onnxruntime  # pyright: ignore[reportMissingTypeStubs]
from tokenizers import Tokenizer

_THREADS = min(os.cpu_count() or 1, 8)

T = TypeVar("T")
R = TypeVar("R")


def open_tokenizer(file: Path) -> Callable[[str, int], list[int]]:
    """It gives at most so many ids for a text, unpadded, and the last is always the closing mark."""
    settings = Tokenizer.from_file(str(file))
    settings.padding = settings.truncation = None
    tokenizer = settings.compile()

    def token_ids(text: str, most: int) -> list[int]:
        ids = tokenizer.encode(text[: 8 * most]).ids
        return ids if len(ids) <= most else [*ids[: most - 1], ids[-1]]

    return token_ids


def open_session(model: Path | bytes) -> Any:
    runtime: Any = onnxruntime
    options = runtime.SessionOptions()
    options.log_severity_level = 3
    options.intra_op_num_threads = 1  # A batch to each core wastes less than sharing out each operation.
    session = runtime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    _return_freed_memory()
    return session


def _return_freed_memory() -> None:
    """Loading leaves a spare copy of the weights, which glibc would keep for this thread alone."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def thread_per_core(name: str) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(_THREADS, name)


def shared_map(threads: ThreadPoolExecutor, work: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
    """Only a few items are queued at a time, so that another caller's never wait for all of these."""
    queued = deque[Future[R]]()
    for item in items:
        queued.append(threads.submit(work, item))
        if len(queued) > _THREADS:
            yield queued.popleft().result()
    yield from (each.result() for each in queued)
