"""A message as it is read, and what a reader proposes to remember of it. The engine decides."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from ..language.reading.voice import own_sentences, still_playing
from ..language.sentences import Range
from .embedding import Vector
from .journal import Message, Span
from .memory import Kind, Memory

_MAX_SENTENCES = 120
"""A longer message is a document, and only its start and end are read for facts."""


@dataclass(frozen=True)
class MessageInContext:
    message: Message
    earlier: Sequence[Message] = ()
    """The turns just before it in its sitting, oldest first."""
    nearest: Sequence[Memory] = ()
    """Earlier memories that it might revise, nearest first."""
    withheld: frozenset[str] = frozenset()
    """The turns that no model may be shown."""
    proposals: Sequence["Proposal"] = ()

    @cached_property
    def earnest(self) -> list[Range]:
        """The sentences in which the person speaks for themselves. Nothing else may be learnt from."""
        mine = (m.text for m in self.earlier if m.role == "user" and m.speaker == self.message.speaker)
        found = own_sentences(self.message.text, playing=still_playing(mine))
        half = _MAX_SENTENCES // 2
        return found if len(found) <= _MAX_SENTENCES else found[:half] + found[-half:]


@dataclass(frozen=True)
class Proposal:
    action: Literal["add", "update", "end"]
    """There is no way to propose erasing."""
    span: Span
    """The person's words that it rests on, which are also the memory's text."""
    reason: str
    kind: Kind = "fact"
    critical: bool = False
    target: str | None = None
    """The memory that it updates or ends."""
    vector: Vector | None = field(default=None, compare=False, repr=False)
