"""The search index. It returns bounded candidates with raw scores; the engine ranks them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..model.embedding import Vector
from ..model.journal import Message, Span

Scores: TypeAlias = NDArray[np.float32]

NEIGHBOURS = (-1, -2, -3, -4, 1, 2, 3)
"""The places, within a sitting, whose scores come along with a candidate's own."""


@dataclass(frozen=True)
class Passage:
    """A sentence, or a run of them in a very long message: the unit that is indexed."""

    span: Span
    terms: Sequence[str]
    traits: int
    """The bits of `Trait`."""
    tells_of: datetime | None = None
    """The time that it speaks of, if it names one."""
    forms: Sequence[str] = ()
    """The keys by which other forms of its words find it. They add nothing to its length."""


@dataclass(frozen=True)
class Search:
    terms: Sequence[str]
    """At most 64."""
    vector: Vector | None
    model: str
    period: tuple[datetime, datetime] | None = None
    """The best messages from this time, or that tell of it, are candidates too."""
    exclude: Collection[str] = ()
    favoured: int = 0
    """The bits of traits whose messages compete among themselves, as `Hits.favoured`."""
    limit: int = 100
    """How many messages each way of matching may put forward."""
    aliases: Mapping[str, Sequence[str]] = field(default_factory=dict[str, Sequence[str]])
    """For some of the terms, others that count as that term."""
    forms: Mapping[str, Sequence[str]] = field(default_factory=dict[str, Sequence[str]])
    """For some of the terms, the keys of their other forms, which count for a little less."""


@dataclass(frozen=True)
class Signal:
    """Raw scores, with their mean and spread over the person's whole history."""

    values: Scores
    """A row for each candidate. NaN where there is nothing to score."""
    mean: float
    spread: float


@dataclass(frozen=True)
class Lines:
    """Columns with one row for each passage of the candidates, in their order."""

    owners: NDArray[np.intp]
    """The row of each one's message."""
    starts: NDArray[np.int32]
    ends: NDArray[np.int32]
    traits: NDArray[np.int32]
    holds: NDArray[np.uint64]
    cosines: Scores
    """NaN where it has no vector."""


@dataclass(frozen=True)
class Hits:
    """Columns with one row for each message."""

    ids: Sequence[str]
    speakers: Sequence[str]
    said_at: NDArray[np.float64]
    """Seconds since the epoch."""
    tells_of: NDArray[np.float64]
    """Likewise, or NaN."""
    follows: Sequence[str | None]
    """The id of the message before each in its sitting."""
    sittings: Sequence[int]
    places: NDArray[np.int32]
    """How many messages come before each in its sitting."""
    is_reply: NDArray[np.bool_]
    lengths: Scores
    """In terms."""
    traits: NDArray[np.int32]
    """Those of any of its passages: the message's own, then one column for each of `NEIGHBOURS`."""
    authors: NDArray[np.intp]
    """A number for whoever wrote it, or -1 where the sitting has no such message, in the same columns."""
    ends_asking: NDArray[np.bool_]
    holds: NDArray[np.uint64]
    """A bit for each search term that it has, in the same columns."""
    rarities: Scores
    """One for each search term."""
    own_rarities: Scores
    """The same among the person's messages alone, and 0 for a term that they never used."""
    similarity: Signal
    """The best passage's cosine, in the same columns."""
    keywords: Signal
    """BM25, in the same columns."""
    sitting_similarity: Signal
    sitting_keywords: Signal
    favoured: Sequence[str]
    """Apart from the rows: the closest of the person's messages with the favoured traits."""
    lines: Lines


class Index(Protocol):
    """Scores depend on the viewer's own messages alone."""

    async def add(self, person: str, entries: Sequence[tuple[Message, Sequence[Passage]]]) -> None:
        """Index messages by keyword, skipping any already indexed or changed since it was read."""
        ...

    async def refile(self, person: str, messages: Sequence[str]) -> None:
        """Add the forms of their words to messages that were indexed without, and to their memories."""
        ...

    async def add_vectors(self, person: str, model: str, vectors: Mapping[Span, Vector]) -> None:
        """Attach vectors to passages that still exist, and have their messages learnt from (again)."""
        ...

    async def replace_vectors(
        self, person: str, model: str, messages: Sequence[str], vectors: Mapping[Span, Vector]
    ) -> None:
        """Attach vectors, and drop those that these messages have in other spaces. Nothing is queued."""
        ...

    async def vectors(self, person: str, model: str, messages: Sequence[str]) -> dict[Span, Vector]: ...

    async def speakers(self, person: str) -> list[str]:
        """The named authors in this person's history."""
        ...

    async def warm(self, person: str, model: str) -> None:
        """Do now whatever would make this person's first search slow."""
        ...

    async def search(self, person: str, search: Search) -> Hits | None:
        """The best matches and their neighbours, or None if nothing is indexed."""
        ...
