"""People and what they said: the source of truth that everything else is derived from."""

import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta, timezone, tzinfo
from typing import Literal
from zoneinfo import ZoneInfo

from ..language import locales
from .errors import BadInput

OWNER = "me"
"""The id of the person who set the entity up."""

ERASED = "[erased]"
"""Stands in a message where words were erased."""

IMPORTED = "import-"
"""Begins the id of every message that came from another program."""

AWAITS_TOOLS = "The app has not sent back a result."
"""Ends the notice of a reply that is part way through a tool loop."""

MAX_MESSAGE_CHARS = 200_000
MAX_NAME_CHARS = 60
MAX_ID_CHARS = 200
SITTING_GAP = timedelta(hours=1)
"""A longer silence starts a new sitting."""

Role = Literal["user", "assistant"]
Parts = Literal["none", "first", "all"]
"""Which parts of attached files a stretch of the journal has."""
Status = Literal["complete", "writing", "stopped", "failed"]


@dataclass(frozen=True)
class Person:
    id: str
    name: str = ""
    zone: str = "UTC"
    """An IANA name, or an offset such as `+07:00`."""
    welcomed: bool = False
    """Whether they have answered or skipped the welcome card."""
    dismissed: tuple[str, ...] = ()
    """The suggestions that they have taken or turned down, and are not made again."""
    locale: str = ""
    """A language tag such as `en-GB`, by which their numeric dates are read."""

    @property
    def is_owner(self) -> bool:
        return self.id == OWNER

    @property
    def tz(self) -> tzinfo:
        return parse_zone(self.zone)

    @property
    def month_first(self) -> bool:
        return locales.month_first(self.locale, self.zone)


@dataclass(frozen=True)
class ContextSize:
    """How large a reply's prompt was, against all that had been said by then."""

    tokens: int
    history_tokens: int


@dataclass(frozen=True)
class Message:
    person: str
    """Whose history this belongs to."""
    id: str
    role: Role
    text: str
    said_at: datetime
    """Carries the offset of the person's clock at the time."""
    stored_at: datetime
    speaker: str = ""
    """The author, in a conversation between several people."""
    status: Status = "complete"
    reply_to: str | None = None
    replaced_by: str | None = None
    model: str = ""
    hosted: bool = False
    """Whether the prompt for this reply left the machine."""
    recall_mode: bool = False
    """A reply made only of quotations. It is never indexed or shown to a model."""
    error: str = ""
    notice: str = ""
    sorts_at: datetime | None = None
    """The time of the turn that it followed, if the clock has since been put back from there."""
    file: str = ""
    """The name of the attached file that this is a part of. Such words are not the person's own."""
    page: int = 0
    """Where in that file, if it has pages."""
    thinking: str = ""
    """A model's reasoning before a reply. It is only ever shown."""
    prompt_tokens: int | None = None
    """For a reply, the provider's own count, if it gave one. So are the next two."""
    reply_tokens: int | None = None
    cost: float | None = None
    """In US dollars."""
    withheld_by: str | None = None
    """The request to forget that keeps this out of use. A request, and its reply, name the request."""

    # The store fills these in.
    sitting: int = 0
    place: int = 0
    """Orders messages said at the same instant. A replacement takes its original's place."""
    offset: int = 0
    """How many tokens of history were stored before this place."""
    revision: int = 0
    """Grows with every change to this person's messages."""
    size: ContextSize | None = None

    @property
    def unprompted(self) -> bool:
        """Whether the entity spoke first. An imported reply answers no message either, but has no receipt."""
        return self.role == "assistant" and self.reply_to is None and self.size is not None

    @property
    def awaits_tools(self) -> bool:
        return self.status == "complete" and self.notice.endswith(AWAITS_TOOLS)

    @property
    def is_erase_request(self) -> bool:
        return self.withheld_by == self.id

    @property
    def imported(self) -> bool:
        """Such talk sets no plans, and background work shows it to no model that was not allowed for it."""
        return self.id.startswith(IMPORTED)

    @property
    def attachment(self) -> str:
        """What the ids of one file's parts have in common."""
        return self.id.rpartition("-")[0] if self.file else ""

    @property
    def opens_file(self) -> bool:
        """Whether it is the part that stands for its file in the transcript."""
        return bool(self.file) and self.id.endswith("-1")

    @property
    def citation(self) -> str:
        """The file that it is a part of, with the page."""
        return f"{self.file}, page {self.page}" if self.page else self.file

    @property
    def undated(self) -> bool:
        """Whether it bears the time of its import, for want of its own."""
        return self.imported and self.said_at == self.stored_at

    @property
    def dated(self) -> datetime | None:
        """When it was said, for showing."""
        return None if self.undated else self.said_at

    @property
    def order(self) -> tuple[datetime, int]:
        return self.sorts_at or self.said_at, self.place

    def following(self, earlier: "Sequence[Message]") -> "Message":
        """As a live turn, which comes after these whatever the clock says. A far-off time is not copied."""
        latest = max([self.said_at, *(each.order[0] for each in earlier)])
        near = latest - self.said_at <= SITTING_GAP
        return replace(self, said_at=latest) if near else replace(self, sorts_at=latest)

    @property
    def recallable(self) -> bool:
        """Whether this may be indexed and put in later prompts."""
        finished = self.status in ("complete", "stopped")
        return finished and bool(self.text) and not (self.recall_mode or self.replaced_by or self.withheld_by)


@dataclass(frozen=True, order=True)
class Span:
    """A stretch of one message's text."""

    message: str
    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.message == other.message and self.start < other.end and other.start < self.end

    def covers(self, other: "Span") -> bool:
        return self.message == other.message and self.start <= other.start and other.end <= self.end


@dataclass(frozen=True)
class Totals:
    """The size of one person's history."""

    messages: int
    tokens: int
    revision: int
    since: datetime | None


def new_id() -> str:
    return secrets.token_hex(8)


_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_OFFSET = re.compile(r"([+-])([01]\d|2[0-3]):([0-5]\d)")


def storable(text: str) -> str:
    """The text with NULs and lone surrogates, which databases refuse, made visible as U+FFFD."""
    return _UNSTORABLE.sub("\ufffd", text)


def checked_text(text: str) -> str:
    """A message's text as it will be stored."""
    if len(text) > MAX_MESSAGE_CHARS:
        raise BadInput(
            f"The message has {len(text):,} characters and the limit is {MAX_MESSAGE_CHARS:,}. "
            "Send it in parts."
        )
    if not text.strip():
        raise BadInput("The message is empty. Type something to send.")
    return storable(text.replace("\r\n", "\n").strip("\n").rstrip())


def checked_name(name: str, what: str) -> str:
    """A name on one line, so that it cannot pass for more than a name in a prompt."""
    name = " ".join(storable(name).split())
    if len(name) > MAX_NAME_CHARS:
        raise BadInput(f"{what} can have at most {MAX_NAME_CHARS} characters.")
    return name


def checked_id(id: str, what: str) -> str:
    if not (0 < len(id) <= MAX_ID_CHARS and id.isprintable()):
        raise BadInput(f"{what} must be 1 to {MAX_ID_CHARS} printable characters.")
    return id


def checked_time(time: datetime) -> datetime:
    """A time far enough inside the calendar's ends to do arithmetic on."""
    if not 1900 <= time.year <= 2999:
        raise BadInput(f"The year {time.year} is out of range. Use one from 1900 to 2999.")
    return time


def checked_locale(locale: str) -> str:
    if locale and not locales.LOCALE.fullmatch(locale):
        raise BadInput(f"{locale[:60]!r} is not a locale. Use a tag such as en-GB.")
    return locale


def parse_zone(zone: str) -> tzinfo:
    if match := _OFFSET.fullmatch(zone):
        offset = timedelta(hours=int(match[2]), minutes=int(match[3]))
        return timezone(offset if match[1] == "+" else -offset)
    try:
        return ZoneInfo(zone)
    except (KeyError, ValueError, OSError):
        raise BadInput(f"{zone[:60]!r} is not a time zone. Use a name such as Europe/Lisbon.") from None
