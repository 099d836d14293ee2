"""Topics and what is filed under them. What is shown of one is worked out on reading, from references."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from .embedding import Vector
from .journal import Span

IDENTITY, OTHER = "identity", "other"
FIXED = {
    IDENTITY: ("About you", "Who you are, and what must never be forgotten"),
    OTHER: ("Odds and ends", "What fits under no other topic"),
}
"""The topics that attract nothing by likeness, with their names and descriptions."""

MAX_TOPICS = 120
LEDGER = 12
HOT = 100
"""The most live memories under one topic, identity included."""


@dataclass(frozen=True)
class Gist:
    """What a message, a memory or a topic is about, for comparing."""

    terms: Mapping[str, int] = field(default_factory=dict[str, int])
    """In how many messages each stood."""
    vector: Vector | None = field(default=None, compare=False, repr=False)
    vector_model: str = ""
    weight: int = 0
    """How many messages it sums up."""
    focus: float = 1.0
    """The length of their mean vector, of which `vector` is the direction. It falls as they scatter."""


@dataclass(frozen=True)
class Topic:
    id: str
    active_at: datetime
    gist: Gist | None = None
    """None when it must be worked out again from the ledger."""
    title: str = ""
    """This and the description are the person's own, or empty."""
    description: str = ""
    merged_into: str | None = None


@dataclass(frozen=True)
class Filing:
    """A memory under a topic, with that memory's id, or the part of a sitting that was on the topic."""

    id: str
    topic: str
    said_at: datetime
    sitting: int | None = None
    spans: tuple[Span, ...] = ()
    """For a sitting: the most telling sentence of each of its messages, in the order they were said."""


@dataclass(frozen=True)
class Batch:
    since: int
    until: int
    """The revisions between which it files the history."""
    topics: Sequence[Topic]
    """Those that are new or have a new gist."""
    filings: Sequence[Filing]
    """New ones, and sittings with more spans."""
    folded: Sequence[str]
    """The topics that make way for new ones. Their contents go to `OTHER`."""
    relied_on: Sequence[str]
    """The topics that were read with a gist. If one has lost it since, words have been taken back."""


@dataclass(frozen=True)
class LedgerEntry:
    """A line of a ledger."""

    filing: str
    said_at: datetime
    text: str
    span: Span
    speaker: str
    undated: bool = False


@dataclass(frozen=True)
class Outline:
    """A topic as it may be shown."""

    topic: Topic
    name: str
    description: str
    ledger: Sequence[LedgerEntry]
    """Newest first."""
    sittings: int
    hot: int
    activity: float
    """Its recent sittings, each counting for less with age."""
    cold: bool = False
