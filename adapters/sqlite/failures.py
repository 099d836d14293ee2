"""SQLite's failures, in a person's words."""

import sqlite3
from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path

from ...engine.model.errors import StoreError

_DAMAGED = (
    "{path} is damaged or is not a Perdure store. It is untouched: move it aside, or run `perdure restore`."
)
_ADVICE = {
    "SQLITE_FULL": "The disk that holds {path} is full. Free some space and retry; nothing stored is lost.",
    "SQLITE_READONLY": "{path} is read-only. Make it and its folder writable, or choose another --data-dir.",
    "SQLITE_CANTOPEN": "{path} cannot be opened. Check that you may read and write it and its folder.",
    "SQLITE_IOERR": "{path} could not be read or written. Check that its disk is connected and not full.",
    "SQLITE_BUSY": "Another program is keeping {path} locked. Close it and try again.",
    "SQLITE_CORRUPT": _DAMAGED,
    "SQLITE_NOTADB": _DAMAGED,
}


@contextmanager
def explained(path: Path) -> Generator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        if code not in _ADVICE:
            raise
        raise StoreError(_ADVICE[code].format(path=path)) from error


def damaged(path: Path) -> StoreError:
    return StoreError(_DAMAGED.format(path=path))
