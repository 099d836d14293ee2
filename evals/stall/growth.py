"""Whether time grows faster than the text. It is CPU time, so a busy machine changes little."""

import signal
import sys
import time
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache, partial
from itertools import count
from random import Random

from .pastes import PIECES, paste
from .patterns import FILLERS, pumps

Reader = Callable[[str], object]
Texts = Callable[[int], str]

_SIZE, _HUNG_SECONDS = 2_000, 4
_NOTICEABLE = 0.002
_STEP, _ALLOWED = 6, 16
"""Six times the text takes six times as long if linear, and 36 times if quadratic."""
_fresh = count()
_paste = lru_cache(maxsize=256)(paste)


def superlinear(read: Reader, text: Texts) -> bool:
    if _seconds(read, text, _SIZE) < _NOTICEABLE:
        return False
    return all(_seconds(read, text, _SIZE * _STEP) > _ALLOWED * _seconds(read, text, _SIZE) for _ in range(3))


class _Hung(BaseException):
    """Not an `Exception`, which a parser might catch."""


def _give_up(*_: object) -> None:
    raise _Hung


@contextmanager
def _patience() -> Generator[None]:
    """Only a signal can stop a pattern that would never finish. Windows has no such timer."""
    if sys.platform == "win32":
        yield
        return
    earlier = signal.signal(signal.SIGVTALRM, _give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, _HUNG_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, earlier)


def _seconds(read: Reader, text: Texts, size: int) -> float:
    given = f"{text(size)}\x00{next(_fresh)}"  # The ending fails a match late, and defeats any cache.
    started = time.thread_time()
    read(given)
    return time.thread_time() - started


def texts(source: str, seed: int, pumped: int) -> Iterator[tuple[str, Texts]]:
    """Every kind of paste, runs of one thing, and some made from the literals in `source`."""
    for kind in PIECES:
        yield kind, partial(_paste, kind, seed=seed)
    for opening, piece in (*(("", each) for each in FILLERS), *pumps(source, Random(seed), pumped)):
        yield f"{opening!r} + {piece!r} * n", partial(_pumped, opening, piece)


def _pumped(opening: str, piece: str, size: int) -> str:
    return opening + piece * (size // len(piece))


def slow_on(read: Reader, source: str, seed: int, pumped: int) -> str | None:
    """The first text on which it is superlinear."""
    for name, text in texts(source, seed, pumped):
        try:
            with _patience():
                if superlinear(read, text):
                    return name
        except _Hung:
            return name
    return None


def faults(readers: Mapping[str, tuple[str, Reader]], seed: int, pumped: int) -> Iterator[str]:
    for name, (source, read) in readers.items():
        if text := slow_on(read, source, seed, pumped):
            yield f"{name} is superlinear on {text} (seed {seed})"
