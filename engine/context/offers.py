"""What a lane is asked, and what it answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from ..language.tokens import shorten
from ..model.journal import Message, Person, Span
from ..model.projects import Belonging
from ..model.receipt import Item, LaneName
from ..model.settings import Settings
from .search.query import Query, read_query
from .search.ranking import Hit

BRIEF_TOKENS = 3_000

_UNREAD = read_query("", datetime.fromtimestamp(0, UTC))


@dataclass(frozen=True)
class ContextRequest:
    """The message that a context is wanted for."""

    person: Person
    text: str
    now: datetime
    settings: Settings
    budget: int
    stored: Message | None = None
    """The message, if it is in the journal already."""
    hosted: bool = False
    """Whether the prompt will leave the machine."""
    unrecorded: Sequence[Message] | None = None
    """Off the record, the turns so far, which are in no journal."""
    query: Query = _UNREAD
    """Before any lane is asked, the gatherer reads the message into this and puts `now` in their zone."""
    hits: Sequence[Hit] = ()
    """What the search found for it, best first. The gatherer fills this in too."""
    recent: Sequence[Message] = ()
    """The gatherer also gives the turns that the tail may have."""
    found: Sequence[str] = ()
    """And the ids of the hits that may be quoted."""
    belonging: Belonging = field(default_factory=Belonging)
    """The project that it is in, which the gatherer also settles first."""

    @property
    def said_at(self) -> datetime:
        return self.stored.said_at if self.stored else self.now

    def in_brief(self) -> "ContextRequest":
        """What lanes are given: a long message without its middle, as they read it on the event loop."""
        return replace(self, text=shorten(self.text, BRIEF_TOKENS))


@dataclass(frozen=True)
class Pick:
    """A memory or some of a message, offered by reference so that it is checked for staleness."""

    lane: LaneName
    reason: str
    memory: str | None = None
    spans: tuple[Span, ...] = ()
    """Of one message, if there is no `memory`."""
    standing: bool = False


@dataclass(frozen=True)
class DocumentText:
    """A stretch of a message that is one version of a document."""

    span: Span
    label: str
    named_in: str
    """The message that the label repeats, if any."""
    current: bool
    loose: bool
    """Whether sentences may be quoted from it, as from any message."""


@dataclass(frozen=True)
class Offer:
    items: Sequence[Item] = ()
    """Best first."""
    picks: Sequence[Pick] = ()
    """Likewise, after the items."""
    read: Sequence[Message] = field(default=(), kw_only=True)
    """Messages of the picks that the lane has in hand, and that need not be fetched again."""
    sufficient: bool = False
    """Whether these answer the message, so that the model need not be told that nothing was found."""
    displaces: bool = False
    """Whether the message has no subject but this, so that what the search found is chance."""
    passed_over: Sequence[Item] = ()
    """What was available and is not worth its tokens, each with the reason."""
    answer: str = ""
    """What recall mode says, as Markdown, if the message was meant for this lane."""
    overrules: bool = False
    """Whether recall mode says that and nothing else."""
    withholds: frozenset[str] = frozenset()
    """The ids of messages and memories that no lane may use. A memory of such a message is judged alone."""
    clue: str = ""
    """What may answer the message: said beside what is surely remembered, or else alone."""
    notice: str = ""
    """Shown under the reply, whoever writes it."""
    aside: str = ""
    """What recall mode adds to whatever else it says."""
    documents: Sequence[DocumentText] = ()
    """What other lanes must not quote in scraps, or as if it were current."""
