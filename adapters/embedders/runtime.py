"""Setting up a tokenizer, an ONNX session and its threads, the same way for every local model."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import onnxruntime  # pyright: ignore[reportMissingTypeStubs]
from tokenizers import Tokenizer

_MAX_THREADS = 8


def open_tokenizer(file: Path) -> Any:
    """One that neither pads nor truncates."""
    settings = Tokenizer.from_file(str(file))
    settings.padding = settings.truncation = None
    return settings.compile()


def open_session(model: Path | bytes) -> Any:
    runtime: Any = onnxruntime
    options = runtime.SessionOptions()
    options.log_severity_level = 3
    options.intra_op_num_threads = 1  # A batch to each core wastes less than sharing out each operation.
    return runtime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def thread_per_core(name: str) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_THREADS), name)
