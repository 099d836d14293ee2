"""How lanes that are not searches, such as senses and plans, put things to the composer."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from ..model.journal import Message, Person, Span
from ..model.receipt import Item, LaneName
from .search.query import Query


@dataclass(frozen=True)
class ContextRequest:
    """The message that a context is being composed for."""

    person: Person
    text: str
    query: Query
    now: datetime
    """In the person's zone."""
    stored: Message | None
    budget: int


@dataclass(frozen=True)
class Pick:
    """A memory or some of a message, offered by reference so that it is screened like any quotation."""

    lane: LaneName
    reason: str
    memory: str | None = None
    spans: tuple[Span, ...] = ()
    """Of one message, if there is no `memory`."""
    standing: bool = False


@dataclass(frozen=True)
class Offer:
    items: Sequence[Item] = ()
    """Best first."""
    picks: Sequence[Pick] = ()
    """Likewise, after the items."""
    share: float = 0.1
    """The most of the budget that they may take."""
    passed_over: Sequence[Item] = ()
    """What was available and is not worth its tokens, each with the reason."""
    answer: str = ""
    """What recall mode says, as Markdown, if the message was meant for this part."""
    clue: str = ""
    """What may answer the message: said beside what is surely remembered, or else alone."""
    aside: str = ""
    """What recall mode adds to whatever else it says."""


class Contributor(Protocol):
    async def offer(self, request: ContextRequest) -> Offer:
        """Reads the store at most: it changes nothing, and never waits on the network."""
        ...
