"""Memories, and changes to them."""

import hashlib
import re
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from enum import IntEnum
from functools import cached_property
from typing import Literal

from ..language.reading.claims import Claim, read_claim
from ..language.reading.judgement import Attribute
from ..language.reading.subjects import SELF
from ..language.tokens import GAP
from .corrections import Author, Correction
from .embedding import Vector
from .journal import Span

Kind = Literal["fact", "preference", "instruction", "episode", "facet"]
State = Literal["live", "cold", "superseded", "expired", "merged", "retracted", "withdrawn"]
TAKEN_BACK: tuple[State, ...] = ("retracted", "withdrawn")
"""The person undid learning it, or edited its message. Echoes of a withdrawn memory are withheld."""

Action = Literal[
    "remembered",
    "flagged",
    "reinforced",
    "merged",
    "superseded",
    "linked",
    "expired",
    "cooled",
    "crystallized",
    "edited",
    "pinned",
    "muted",
    "undone",
    "settled",
    "rebuilt",
]
_LEAVES: dict[Action, State] = {
    "merged": "merged",
    "superseded": "superseded",
    "settled": "superseded",
    "expired": "expired",
    "cooled": "cold",
}

PROMOTED = 3
"""The strength at which an episode lasts as a fact does."""

_WARM_DAYS: dict[Kind, int] = {"episode": 90, "fact": 365, "preference": 730, "facet": 30}
_MAX_STRENGTH_COUNTED = 4
_ANSWER = re.compile("Asked “(.+?)”: ", re.DOTALL)


class Cue(IntEnum):
    NONE = 0
    NOW = 1
    """A weaker sign of change, which only the first release gave."""
    CHANGED = 2


@dataclass(frozen=True)
class Memory:
    person: str
    id: str
    kind: Kind
    text: str
    """The person's own words, after any that they need to stand alone, unless edited or a facet."""
    spans: tuple[Span, ...]
    """Where it was said. A facet has one for each piece of evidence."""
    said_at: datetime
    last_said_at: datetime
    """When it was last stated, which decides what is later than what."""
    touched_at: datetime
    """When it was last stated, confirmed or used. Decay counts from here."""
    place: int = 0
    sorts_at: datetime | None = None
    """As for the message that last stated it."""
    undated: bool = False
    """Whether all that is known of its time is that it came before its import."""
    subject: str = SELF
    """Whom it is about. For a facet, the term of its topic."""
    attribute: Attribute = "other"
    label: str = ""
    """A language model's wording of it, which is only ever shown beside `text`."""
    speaker: str = ""
    cue: Cue = Cue.NONE
    """Whether it told of a change."""
    about: date | None = None
    """The day that it names."""
    state: State = "live"
    critical: bool = False
    unsure: bool = False
    """Whether the person has yet to say if it is critical. Until they do, it counts as critical."""
    pinned: bool = False
    muted: bool = False
    edited: bool = False
    strength: int = 1
    """On how many days it was stated, confirmed or used. 0 if it is `rejected`."""
    expires_at: datetime | None = None
    ended_at: datetime | None = None
    successor: str | None = None
    """The memory that superseded it, or that it was merged into."""
    revised_by: tuple[str, ...] = ()
    """Later memories that may correct it, and so travel with it."""
    settled: bool = False
    """Whether the tick has compared it with the others."""
    vector: Vector | None = field(default=None, compare=False, repr=False)
    vector_model: str = field(default="", compare=False, repr=False)

    @cached_property
    def claim(self) -> Claim:
        return read_claim(self.text, self.subject)

    @cached_property
    def sources(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(span.message for span in self.spans))

    @property
    def question(self) -> str:
        """The words of an earlier turn that it begins with, if it is a short answer to them."""
        return found[1] if not self.edited and (found := _ANSWER.match(self.text)) else ""

    @property
    def lead(self) -> str:
        """The words that it begins with and that stand elsewhere, perhaps in an earlier message."""
        return self.question or ("" if self.edited else self.text.rpartition(GAP)[0].partition(GAP)[0])

    @property
    def dated(self) -> datetime | None:
        """When it was said, for showing. One that a dated repeat came before has that repeat's time."""
        return None if self.undated else min(self.said_at, self.last_said_at)

    @property
    def order(self) -> tuple[datetime, int]:
        return max(self.last_said_at, self.sorts_at or self.last_said_at), self.place

    @property
    def holds(self) -> bool:
        return self.state in ("live", "cold")

    @property
    def rejected(self) -> bool:
        """Whether it was read again and found not worth keeping. No echo warms it, and it revises nothing."""
        return self.strength == 0 and not (self.critical or self.pinned or self.edited)

    @property
    def always(self) -> bool:
        """Whether it belongs in every context, and so never goes cold."""
        return self.critical or self.pinned or self.kind == "instruction"

    @property
    def cold_at(self) -> datetime | None:
        """A fixed time, so that decay does not depend on how often anyone looks."""
        if self.always:
            return None
        if self.kind == "episode" and self.strength < PROMOTED:
            return self.touched_at + timedelta(days=_WARM_DAYS["episode"])
        days = _WARM_DAYS["fact" if self.kind == "episode" else self.kind]
        return self.touched_at + timedelta(days=days * min(self.strength, _MAX_STRENGTH_COUNTED))

    @property
    def review_at(self) -> datetime | None:
        """When time alone will next change it."""
        times = [self.expires_at if self.holds else None, self.cold_at if self.state == "live" else None]
        return min(filter(None, times), default=None)

    def state_at(self, now: datetime) -> State:
        """A shelf life ends on time, whether or not a tick has come by."""
        if self.expires_at and (self.holds or self.state == "expired"):
            return "expired" if self.expires_at <= now else "cold" if self.state == "cold" else "live"
        return self.state

    def cosine(self, vector: Vector | None, model: str) -> float:
        """0 unless both vectors exist, in one space."""
        if self.vector is None or vector is None or self.vector_model != model:
            return 0.0
        return float(self.vector @ vector)


def as_answer(question: str, words: str) -> str:
    return f"Asked “{question}”: {words}"


def memory_id(source: str, text: str) -> str:
    """The same words in the same message always make the same memory."""
    return hashlib.blake2b(f"{source}\0{text}".encode(), digest_size=8).hexdigest()


@dataclass(frozen=True)
class Change:
    action: Action | None
    """None for bookkeeping, which is not logged."""
    before: Memory | None
    after: Memory
    reason: str = ""
    """Never quotes anyone, so that the log keeps nothing that was erased."""
    source: str | None = None
    """The message that caused it."""
    by: Author = "tick"


def change(
    action: Action | None,
    memory: Memory,
    reason: str = "",
    *,
    source: str | None = None,
    by: Author = "tick",
    **fields: object,
) -> Change:
    return Change(action, memory, replace(memory, **fields), reason, source, by)


@dataclass(frozen=True, kw_only=True)
class LogEntry(Correction):
    """A change to a memory, as it was logged."""

    at: datetime
    action: Action
    by: Author
    memory: Memory
    """As it is now."""
    reverted: Memory
    """As it would be with this change undone."""
    fields: tuple[str, ...] = ()
    """Those that it changed."""

    @property
    def undoable(self) -> bool:
        """Not once later events have overtaken a change, since undoing it would undo those too."""
        now, before = self.memory, self.reverted
        if self.undone or self.action == "undone" or now == before:
            return False
        if now.state in TAKEN_BACK:
            return self.action == "rebuilt" and now.state == "retracted" != before.state
        if before.state == "retracted":
            return now.state != "merged"
        return now.state == before.state or now.state == _LEAVES.get(self.action, "live")


@dataclass(frozen=True)
class Echo:
    """A sentence in which a reply repeats a memory, and so shares that memory's fate."""

    memory: str
    span: Span


Cause = Literal["muted", "edited"]


@dataclass(frozen=True)
class Leaning:
    """That a reply rests on a memory, as found when the person muted or edited that."""

    memory: str
    span: Span
    """A sentence that shows it. Empty if none does."""
    cause: Cause

    def applies(self, memory: Memory) -> bool:
        return memory.muted if self.cause == "muted" else memory.edited
