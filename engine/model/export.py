"""What an export is made of: the engine's own values, and a few that exist only to be carried."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, time

from .corrections import Author
from .journal import Span
from .memory import Action, LogEntry
from .receipt import Item, Receipt
from .senses import Place, Units
from .workflows import Role

Record = object
"""A frozen dataclass that is one line of an export. Each derived kind brings its own."""


@dataclass(frozen=True)
class Holder:
    """The person whose history it is. Their webhook is a secret, and stays behind."""

    name: str
    zone: str
    units: Units
    check_ins: bool
    quiet_from: time
    quiet_until: time
    brief_at: time | None = None
    locale: str = ""


@dataclass(frozen=True)
class Character:
    """The entity. Only its owner's export has this, its observations and its own facets."""

    name: str
    persona: str
    budget: int
    home: Place | None


@dataclass(frozen=True)
class Unlearnt:
    """A message that was still waiting to be learnt from."""

    message: str


@dataclass(frozen=True)
class MemoryChange:
    memory: str
    at: datetime
    action: Action
    by: Author
    reason: str
    source: str | None
    undone: bool
    before: Mapping[str, object]
    """The old values of the memory's fields that it changed."""

    @classmethod
    def of(cls, entry: LogEntry) -> "MemoryChange":
        before = {name: getattr(entry.reverted, name) for name in entry.fields}
        return cls(
            entry.memory.id,
            entry.at,
            entry.action,
            entry.by,
            entry.reason,
            entry.source,
            entry.undone,
            before,
        )


@dataclass(frozen=True)
class ReplyReceipt:
    reply: str
    tokens: int
    history_tokens: int
    budget: int
    used: tuple[Item, ...]
    unused: tuple[Item, ...]
    notices: tuple[str, ...]

    @classmethod
    def of(cls, reply: str, receipt: Receipt) -> "ReplyReceipt":
        used, unused = (tuple(map(_own, items)) for items in (receipt.used, receipt.unused))
        return cls(
            reply, receipt.tokens, receipt.history_tokens, receipt.budget, used, unused, receipt.notices
        )

    @property
    def receipt(self) -> Receipt:
        return Receipt(
            (), self.tokens, self.history_tokens, self.budget, self.used, self.unused, self.notices
        )


@dataclass(frozen=True)
class TaughtPart:
    cause: str
    """The message that settled it."""
    role: Role
    span: Span


@dataclass(frozen=True)
class TaughtWorkflow:
    id: str
    taught_at: datetime
    name: str
    wording: str
    corrected_at: datetime | None
    dismissed: bool
    parts: tuple[TaughtPart, ...]


@dataclass(frozen=True)
class LocalOnlyMark:
    id: str
    memory: str | None
    topic: str
    messages: tuple[str, ...]
    """Those that it holds, which after an erasure could not be worked out again."""
    filed_under: str | None = None
    """The topic of the map that it follows."""


def _own(item: Item) -> Item:
    """Without another person's words, or a second copy of a quoted message."""
    if item.share:
        return Item(item.lane, "[shared by someone else]", "Not exported", tokens=item.tokens)
    return (
        replace(item, text="", said_at=None, role="user", speaker="", place=0, file="")
        if item.spans
        else item
    )
