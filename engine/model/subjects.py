"""Subjects, and each saying of their names, roles and links."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from ..language.reading.relations import Sort, SubjectKind
from ..language.reading.role_words import name_terms, role_key
from .journal import Span
from .memory import Memory, memory_id

SPEAKER = ""
"""In place of a subject's id: whoever said it."""


@dataclass(frozen=True)
class Subject:
    id: str
    kind: SubjectKind
    title: str = ""
    """The name that the person chose for it."""
    merged_into: str | None = None


@dataclass(frozen=True)
class Relation:
    """That `subject` is named `word`, is the `word` ("sister") of `other`, or `word` ("lives in") `other`."""

    id: str
    sort: Sort
    subject: str
    word: str
    said_at: datetime
    other: str = SPEAKER
    speaker: str = ""
    span: Span | None = None
    """None if the person entered it by hand."""
    ends: bool = False
    """Whether it was said to be over."""
    state: Literal["stands", "struck", "void"] = "stands"
    """Struck by the person, which holds against every other saying too, or entered and then undone."""
    wording: str = ""
    """If it was read from the person's edit of a memory, the `wording_of` that. It stands while that does."""

    @property
    def term(self) -> str:
        """What it is looked up by."""
        if self.sort == "name":
            return next(iter(name_terms(self.word)), "")
        return role_key(self.word) if self.sort == "role" else ""

    @property
    def claim(self) -> tuple[str, ...]:
        """The same for two sayings of one thing."""
        if self.sort == "name":
            return self.sort, self.subject, *name_terms(self.word)
        whose = self.speaker if SPEAKER in (self.subject, self.other) else ""
        return self.sort, self.subject, self.term or self.word, self.other, whose


def wording_of(memory: Memory) -> str:
    return memory_id(memory.id, memory.text) if memory.edited else ""


@dataclass(frozen=True)
class Relationship:
    """A role or a link over time, from all its sayings."""

    relation: Relation
    """The latest saying that may be shown."""
    since: datetime
    until: datetime | None
    shown: bool
    """False if all its words are muted. It still tells who is who."""

    @property
    def current(self) -> bool:
        return self.shown and self.until is None
