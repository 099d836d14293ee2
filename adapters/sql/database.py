"""What the store needs of a database, and values as it keeps them.

Statements are written as SQLite reads them, with TRUE and FALSE for flags, and must also be ones that
`postgres/translation.py` can turn into PostgreSQL's.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from datetime import UTC, datetime, timedelta, timezone
from typing import Any, ClassVar, Protocol, TypeVar

from .dialect import Dialect

Parameters = Sequence[Any] | Mapping[str, Any]
Names = tuple[str, ...]
Values = tuple[Any, ...]
T = TypeVar("T")

IN_LIST = "IN (SELECT value FROM json_each(?))"
"""Matches the values of one `as_json` parameter, however many there are."""

_JSON = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class Row(Protocol):
    """Values by place or by name."""

    def __getitem__(self, key: Any, /) -> Any: ...
    def __iter__(self) -> Iterator[Any]: ...
    def keys(self) -> Iterable[str]: ...


class Queries(ABC):
    dialect: ClassVar[Dialect]

    @abstractmethod
    async def all(self, sql: str, parameters: Parameters = ()) -> list[Row]: ...

    async def one(self, sql: str, parameters: Parameters = ()) -> Row | None:
        return next(iter(await self.all(sql, parameters)), None)

    async def value(self, sql: str, parameters: Parameters = ()) -> Any:
        rows = await self.all(sql, parameters)
        return rows[0][0] if rows else None

    async def run(self, sql: str, parameters: Parameters = ()) -> None:
        await self.all(sql, parameters)

    async def run_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        for row in rows:
            await self.all(sql, row)


class Database(Protocol):
    @property
    def read(self) -> Queries:
        """Never sees half a transaction."""
        ...

    def transaction(self, *scopes: str, lengthy: bool = False) -> AbstractAsyncContextManager[Queries]:
        """Transactions that share a scope run one at a time, in whichever process.

        A scope is a person whose rows are written, or a name for rows of the entity's own. With
        none, it runs alone. Say `lengthy` if one statement can take time in proportion to the history.
        """
        ...

    async def occupied(self, scope: str) -> bool:
        """Whether a lengthy transaction has this scope, so that work on another had better go first."""
        ...

    def snapshot(self) -> AbstractAsyncContextManager["Database"]:
        """For reading only, as everything was at one instant."""
        ...

    def claim(self, name: str) -> AbstractAsyncContextManager[bool]:
        """As `Store.claim`."""
        ...

    def turn(self, name: str) -> AbstractAsyncContextManager[None]:
        """As `Store.turn`."""
        ...

    async def wipe(self) -> None:
        """After an erasure, clear what was deleted from the disk, as far as this database can."""
        ...

    async def check(self) -> None: ...


def as_json(value: object) -> str:
    return _JSON.encode(value)


def decoded(rows: Sequence[Row], decode: Callable[[Names, Values], T]) -> list[T]:
    """For a `decode` that is cached. Plain tuples are hashed and compared much faster than rows."""
    names = tuple(rows[0].keys()) if rows else ()
    return [decode(names, tuple(row)) for row in rows]


def to_micros(time: datetime) -> int:
    return (time - _EPOCH) // timedelta(microseconds=1)


def from_micros(micros: int, utc_offset: int = 0) -> datetime:
    return (_EPOCH + timedelta(microseconds=micros)).astimezone(timezone(timedelta(seconds=utc_offset)))


def offset_seconds(time: datetime) -> int:
    return int((time.utcoffset() or timedelta()).total_seconds())
