"""Projects: which messages are in each, what has been settled there, and what that keeps apart."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from .journal import Span
from .memory import Memory

How = Literal["named", "chosen", "inherited", "guessed"]
NoteKind = Literal["about", "decision", "deadline", "instruction", "question"]

_PERSONAL = ("age", "home", "allergy", "medicine", "health", "diet")
"""What is true of the person, whatever they were working on when they said it."""


@dataclass(frozen=True)
class Project:
    id: str
    name: str
    founded_at: datetime
    former: str = ""
    """The name that it was founded under, which still means it."""
    by_hand: bool = False
    """Any other lasts only as long as a message names it."""


@dataclass(frozen=True)
class Placing:
    """That a message is in a project. One that names several is in each."""

    message: str
    project: str
    how: How
    said_at: datetime


@dataclass(frozen=True)
class Note:
    """A sentence that is part of a project's state."""

    id: str
    project: str
    kind: NoteKind
    message: str
    said_at: datetime
    spans: tuple[Span, ...]
    """The sentence, and for a short answer the part of a reply that it chose from."""

    @property
    def own(self) -> tuple[Span, ...]:
        return tuple(span for span in self.spans if span.message == self.message)

    @property
    def options(self) -> tuple[Span, ...]:
        return tuple(span for span in self.spans if span.message != self.message)


@dataclass(frozen=True)
class Choice:
    """The project that the person picked for their next message, or none."""

    project: str | None
    at: datetime
    revision: int
    """Their history's, at the time."""


@dataclass(frozen=True)
class Belonging:
    """The projects that some words are in: nearly always one, or none."""

    projects: frozenset[str] = frozenset()
    how: How = "guessed"

    @property
    def sure(self) -> bool:
        return bool(self.projects) and self.how != "guessed"


@dataclass(frozen=True)
class Scopes:
    """The placings and notes of some messages, by message."""

    placings: Mapping[str, Sequence[Placing]] = field(default_factory=dict[str, Sequence[Placing]])
    notes: Mapping[str, Sequence[Note]] = field(default_factory=dict[str, Sequence[Note]])

    def of_message(self, message: str) -> Belonging:
        found = self.placings.get(message, ())
        return Belonging(frozenset(each.project for each in found), found[0].how) if found else Belonging()

    def of_words(self, spans: Sequence[Span]) -> Belonging:
        """In a message about several projects, a sentence may be about only one."""
        whole = self.of_message(spans[0].message)
        noted = frozenset(note.project for note in self._noted(spans))
        return Belonging(noted, whole.how) if noted else whole

    def of_memory(self, memory: Memory) -> Belonging:
        if memory.critical or memory.pinned or memory.kind == "facet":
            return Belonging()
        general = memory.kind == "instruction" or memory.attribute in _PERSONAL
        own = memory.spans[:1]
        named = self.of_message(own[0].message).how == "named" and memory.kind != "instruction"
        theirs = self.binds(own) or (named and self._noted(own))
        return Belonging() if general and not theirs else self.of_words(own)

    def binds(self, spans: Sequence[Span]) -> bool:
        """Whether these words are an instruction for their project alone."""
        return any(note.kind == "instruction" for note in self._noted(spans))

    def apart(self, a: Memory, b: Memory) -> bool:
        """Whether neither may repeat or revise the other. A project's rule leaves a general one standing."""
        x, y = self.of_memory(a).projects, self.of_memory(b).projects
        if x and y:
            return x.isdisjoint(y)
        return bool(x or y) and a.kind == b.kind == "instruction"

    def _noted(self, spans: Sequence[Span]) -> list[Note]:
        notes = self.notes.get(spans[0].message, ())
        return [note for note in notes if any(own.overlaps(span) for own in note.own for span in spans)]
