"""The log: where something failed, and never the words that it failed on."""

import logging
import traceback
from collections.abc import Iterator


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet())
    handler.addFilter(is_news)
    logging.basicConfig(level=logging.WARNING, handlers=[handler])


def is_news(record: logging.LogRecord) -> bool:
    """On Windows, asyncio reports an error whenever a browser drops a connection."""
    error = record.exc_info[1] if record.exc_info else None
    return not (isinstance(error, ConnectionError) and "_call_connection_lost" in record.getMessage())


class Discreet(logging.Formatter):
    """Gives an exception's type and frames. Its text could quote a message or a key."""

    def format(self, record: logging.LogRecord) -> str:
        # Below its first line, asyncio describes the failed task, with that same text.
        headline = record.getMessage().strip().partition("\n")[0]
        error = record.exc_info[1] if record.exc_info else None
        return "\n".join([f"{record.levelname}: {headline}", *_described(error, set())])


def _described(error: BaseException | None, seen: set[int]) -> Iterator[str]:
    from ..engine.model.errors import StoreError  # Not sooner, as help needs none of the engine.

    if error is None or id(error) in seen:
        return
    seen.add(id(error))
    yield from _described(error.__cause__ or error.__context__, seen)
    for inner in getattr(error, "exceptions", ()):
        yield from _described(inner, seen)
    yield "Traceback (most recent call last):"
    yield from (frame.rstrip() for frame in traceback.format_tb(error.__traceback__))
    yield type(error).__name__ + (f": {error}" if isinstance(error, StoreError) else "")
