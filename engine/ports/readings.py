"""Keeping how each message was read, for what looks at it later."""

from collections.abc import Sequence
from typing import Protocol

from ..model.journal import Message
from ..model.reading import MessageInContext


class Readings(Protocol):
    async def save(self, person: str, said: Sequence[MessageInContext]) -> None:
        """Each statement's place and voice, and whether it was kept. Not if its message has since changed."""
        ...

    async def of(self, person: str, messages: Sequence[Message]) -> list[MessageInContext]:
        """In the same order. A reply has no statements, nor has a message that is yet to be read."""
        ...
