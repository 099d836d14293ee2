"""All that one context can be made from. With these in hand, packing needs no I/O."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from ..model.journal import Message, Span
from ..model.memory import Memory
from ..runtime.egress import EgressFilter
from .lane import Lane
from .loaded_memories import LoadedMemories
from .offers import ContextRequest, Offer
from .scoping import Scoping
from .search.ranking import Hit


@dataclass(frozen=True)
class Match:
    hit: Hit
    message: Message
    spans: Sequence[Span]
    """The most of it that may be quoted."""
    question: Message | None = None


@dataclass(frozen=True)
class Relevant:
    memory: Memory
    score: float
    is_taste: bool = False
    fit: float = 0.0
    """Its score, with what makes a preference more likely to apply."""


@dataclass(frozen=True)
class Candidates:
    request: ContextRequest
    offers: Mapping[Lane, Offer]
    """In packing order."""
    hits: Sequence[Hit]
    matches: Sequence[Match]
    recent: Sequence[Message]
    standing: Sequence[Memory]
    relevant: Sequence[Relevant]
    known: LoadedMemories
    last_spoke: datetime | None
    history_tokens: int
    notices: Sequence[str]
    scoping: Scoping
    egress: EgressFilter | None
    """None for a model on this machine, which may be shown anything."""
    answered_by_recall: frozenset[str | None] = frozenset()
    """The ids of the recent messages that recall mode replied to."""
