"""Windows will not move, replace or delete a file while anything has it open, even a virus scanner."""

import time
from collections.abc import Callable
from pathlib import Path

_PAUSES = (0.01, 0.05, 0.2, 0.5, 1)
_BUSY = (5, 32)
"""ERROR_ACCESS_DENIED, which an open target gives, and ERROR_SHARING_VIOLATION."""


def replace(source: Path, target: Path) -> None:
    _patiently(lambda: source.replace(target))


def remove(path: Path) -> None:
    _patiently(lambda: path.unlink(missing_ok=True))


def remove_unless_open(path: Path) -> None:
    """For a file that a later sweep would find again."""
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        if not _is_busy(error):
            raise


def _is_busy(error: OSError) -> bool:
    return getattr(error, "winerror", None) in _BUSY


def _patiently(change: Callable[[], object]) -> None:
    for pause in _PAUSES:
        try:
            change()
        except OSError as error:
            if not _is_busy(error):
                raise
            time.sleep(pause)
        else:
            return
    change()
