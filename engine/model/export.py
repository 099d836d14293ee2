"""What an export is made of: the engine's own values, and a few that exist only to be carried."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, time

from .amendments import Amendment
from .corrections import Author
from .entity_facets import EntityFacet
from .insights import Insight
from .journal import Message, Span
from .memory import Action, Echo, Memory
from .observations import Observation
from .plans import Plan, PlanChange
from .profile import ProfileEntry
from .receipt import Item
from .senses import Place, Units
from .subjects import Relation, Subject
from .topics import Filing, Topic
from .workflows import Role


@dataclass(frozen=True)
class Holder:
    """The person whose history it is. Their webhook is a secret, and stays behind."""

    name: str
    zone: str
    units: Units
    check_ins: bool
    quiet_from: time
    quiet_until: time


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


@dataclass(frozen=True)
class ReplyReceipt:
    reply: str
    tokens: int
    history_tokens: int
    budget: int
    used: tuple[Item, ...]
    unused: tuple[Item, ...]
    notices: tuple[str, ...]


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


Record = (
    Holder
    | Character
    | Observation
    | EntityFacet
    | Message
    | Unlearnt
    | Memory
    | MemoryChange
    | Echo
    | Plan
    | PlanChange
    | ReplyReceipt
    | Topic
    | Filing
    | Subject
    | Relation
    | Amendment
    | ProfileEntry
    | Insight
    | TaughtWorkflow
    | LocalOnlyMark
)
