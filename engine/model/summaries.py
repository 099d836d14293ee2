"""Blocks of the journal, and how they divide."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar

from .journal import Message, Span

FAN = 10
"""Exchanges to a block, and blocks to a higher one."""
_LONGEST_EXCHANGE = 4

Position = tuple[datetime, int]
"""Where a message stands in the journal."""

T = TypeVar("T")


@dataclass(frozen=True)
class Line:
    """A sentence that stands for some of the conversation."""

    span: Span
    said_at: datetime
    weight: float


@dataclass(frozen=True)
class Block:
    """Everything after the end of the block before it at its level, up to and including its own end."""

    level: int
    end: Position
    first_at: datetime
    exchanges: int
    lines: tuple[Line, ...]
    prose: str = ""
    """A model's summary, at the first level only."""

    @property
    def id(self) -> str:
        return f"{self.level}.{self.end[1]}"


def position(message: Message) -> Position:
    return message.said_at, message.place


def exchanges(messages: Sequence[Message]) -> list[list[Message]]:
    """Each of the person's messages with what follows it."""
    found: list[list[Message]] = []
    for message in messages:
        if not found or message.role == "user" or len(found[-1]) == _LONGEST_EXCHANGE:
            found.append([])
        found[-1].append(message)
    return found


def in_tens(parts: Sequence[T]) -> list[Sequence[T]]:
    """The last group takes the remainder, so a block splits only once it has doubled."""
    starts = range(0, max(1, len(parts) // FAN) * FAN, FAN)
    return [parts[start : None if start == starts[-1] else start + FAN] for start in starts]
