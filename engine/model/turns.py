"""The turns that a prompt is made of."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from ..language.tokens import TURN_TOKENS, count


@dataclass(frozen=True)
class Turn:
    role: Literal["system", "user", "assistant"]
    content: str


def size(turns: Iterable[Turn]) -> int:
    return sum(count(turn.content) + TURN_TOKENS for turn in turns)
