"""The few things that no one statement does in both databases."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from ...engine.model.embedding import Vector

if TYPE_CHECKING:
    from .database import Queries

KeywordTable = Literal["keywords", "memory_keywords"]
Keys = NDArray[np.int64]


class Scanner(Protocol):
    """Compares vectors inside the database, so that no process has to hold them."""

    @property
    def most_passages(self) -> int:
        """A longer history is quicker to scan in memory."""
        ...

    async def cosines(
        self, read: "Queries", person: str, model: str, query: Vector
    ) -> tuple[Keys, NDArray[np.float32]]:
        """The key of every passage with a vector, and that vector's cosine with the query."""
        ...


class Dialect(Protocol):
    @property
    def scanner(self) -> Scanner | None: ...

    @property
    def clash(self) -> type[Exception]:
        """What a statement raises when it would break a constraint."""
        ...

    async def new_passage_keys(self, tx: "Queries", count: int) -> Sequence[int]:
        """In rising order, and never used before."""
        ...

    async def latest_keys(self, read: "Queries", person: str, model: str) -> Mapping[str, int]:
        """By table, a key up to which this person's rows are all committed, and past which there are none.

        Under "person" there may be a number that changes when their history is removed and begun again.
        """
        ...

    async def file_terms(
        self, tx: "Queries", table: KeywordTable, person: str, rows: Iterable[tuple[int, Sequence[str]]]
    ) -> None:
        """File each key under these terms, in place of any that it had."""
        ...

    async def postings(
        self, read: "Queries", table: KeywordTable, person: str, terms: Sequence[str], limit: int
    ) -> list[Keys]: ...

    async def merge_keywords(self, tx: "Queries") -> None:
        """Have the keyword index let go of the words that were deleted."""
        ...

    async def personal_tables(self, read: "Queries") -> list[str]:
        """Those with a `person` column. Read from the schema, so that a new one cannot be overlooked."""
        ...
