"""Finding what a message has to teach. An extractor only proposes; the engine decides."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

from ..model.embedding import Vector
from ..model.journal import Message, Span
from ..model.memory import Kind, Memory


@dataclass(frozen=True)
class MessageInContext:
    message: Message
    earlier: Sequence[Message]
    """The turns just before it in its sitting, oldest first."""
    nearest: Sequence[Memory] = ()
    """Earlier memories that it might revise, nearest first."""
    withheld: frozenset[str] = frozenset()
    """The turns that no model may be shown."""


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


class Extractor(Protocol):
    async def propose(self, lesson: MessageInContext) -> list[Proposal]:
        """An empty list means that there is nothing to remember. A failure raises."""
        ...
