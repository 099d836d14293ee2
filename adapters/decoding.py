"""Bytes into text, for everything that a person hands over as a file or on standard input."""

import io
import json
from typing import IO

from ..engine.model.errors import BadInput


def text_stream(stream: IO[bytes], head: bytes, errors: str = "strict") -> io.TextIOWrapper:
    """UTF-8, UTF-16 or UTF-32, with any line endings. `head` is how the stream begins."""
    return io.TextIOWrapper(stream, json.detect_encoding(head), errors)


def text_of(data: bytes, errors: str = "strict") -> str:
    try:
        return text_stream(io.BytesIO(data), data, errors).read()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(f"Line {line} is not valid UTF-8. Save the text as UTF-8.") from None
