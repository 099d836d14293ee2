"""Whether time grows faster than the text. It is CPU time, so a busy machine changes little."""

import time
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial
from itertools import count
from random import Random

from .pastes import PIECES, paste
from .patterns import FILLERS, pumps

Reader = Callable[[str], object]
Texts = Callable[[int], str]

_SIZES = (24, 250, 2_000)
"""Small ones first, so that a very slow pattern is caught before it hangs."""
_NOTICEABLE = 0.002
_STEP, _ALLOWED = 6, 16
"""Six times the text takes six times as long if linear, and 36 times if quadratic."""
_fresh = count()
_paste = lru_cache(maxsize=256)(paste)


def superlinear(read: Reader, text: Texts) -> bool:
    for size in _SIZES:
        if (taken := _seconds(read, text, size)) < _NOTICEABLE:
            continue
        if size == _SIZES[0]:  # So few characters are slow only if time is exponential, or on first use.
            if min(_seconds(read, text, size) for _ in range(3)) > 5 * _NOTICEABLE:
                return True
        elif all(
            _seconds(read, text, size * _STEP) > _ALLOWED * _seconds(read, text, size) for _ in range(3)
        ):
            return True
        elif taken > 10 * _NOTICEABLE:
            break
    return False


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
    return next((name for name, text in texts(source, seed, pumped) if superlinear(read, text)), None)


def faults(readers: Mapping[str, tuple[str, Reader]], seed: int, pumped: int) -> Iterator[str]:
    for name, (source, read) in readers.items():
        if text := slow_on(read, source, seed, pumped):
            yield f"{name} is superlinear on {text} (seed {seed})"
