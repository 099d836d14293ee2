"""PostgreSQL's failures, in a person's words. Its own can quote a row or the URL, so they are left out."""

from collections.abc import Generator
from contextlib import contextmanager

import asyncpg

from ...engine.model.errors import StoreError

UNREACHABLE = "PostgreSQL cannot be reached. Check that it is running, and the database URL's host and port."
_BUSY = "PostgreSQL was too busy to do that, and nothing was changed. Try again."
_ADVICE = {
    "08": UNREACHABLE,
    "25006": "The PostgreSQL database is read-only. Point the database URL at the primary server.",
    "25P03": _BUSY,
    "28": "PostgreSQL refused the database URL's user or password.",
    "3D000": "PostgreSQL has no database of the name in the database URL. Create it first.",
    "40": _BUSY,
    "42501": "The database user lacks a privilege. It must own Perdure's schema, or be able to make it.",
    "53100": "PostgreSQL's disk is full. Free some space and retry; nothing stored is lost.",
    "53300": "PostgreSQL has no connection to spare. Raise its max_connections, or run fewer servers.",
    "53": _BUSY,
    "55P03": _BUSY,
    "57014": _BUSY,
    "57": UNREACHABLE,
    "58": "PostgreSQL could not read or write its files. Its own log says why.",
    "XX": "PostgreSQL reports damage or an internal fault. Its own log says which.",
}
"""By SQLSTATE, or by its class."""


@contextmanager
def explained() -> Generator[None]:
    try:
        yield
    except asyncpg.PostgresError as error:
        code: str = getattr(error, "sqlstate", "") or ""
        if advice := _ADVICE.get(code) or _ADVICE.get(code[:2]):
            raise StoreError(advice) from None
        raise
    except (OSError, asyncpg.InterfaceError, asyncpg.InternalClientError) as error:
        if isinstance(error, ValueError):  # A parameter that does not fit: no fault of the connection.
            raise
        raise StoreError(UNREACHABLE) from None
