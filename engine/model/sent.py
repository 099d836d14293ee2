"""The record of requests that left. It holds hosts, counts and ids, and never words."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

Purpose = Literal["chat", "memory", "embedding", "deep recall", "senses", "webhook"]


@dataclass(frozen=True)
class Sent:
    """The requests of one day to one host, for one purpose and, if it has a receipt, one reply."""

    day: date
    host: str
    purpose: Purpose
    reply: str
    requests: int
    size: int
    """In bytes."""
