"""What a reader is asked about a person's words, and its answers. `evals/reader/guide.md` defines each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..sentences import Range

Voice = Literal["own", "request", "hedged", "quoted", "imagined"]
StatedKind = Literal["fact", "preference", "instruction", "episode"]
Attribute = Literal[
    "name", "age", "home", "origin", "work", "study", "family", "pet", "diet", "allergy", "medicine",
    "health", "vehicle", "things", "money", "routine", "interest", "plan", "project", "detail", "style",
    "other",
]  # fmt: skip
Effect = Literal["update", "ending", "partial", "repeat", "both", "unrelated"]
"""What a later statement does to an earlier one."""


@dataclass(frozen=True)
class Passage:
    text: str
    clauses: Sequence[Range]
    question: str = ""
    """What was asked just before it."""


@dataclass(frozen=True)
class Judgement:
    """Of one clause. The numbers are probabilities."""

    voice: Voice = "own"
    kind: StatedKind = "fact"
    attribute: Attribute = "other"
    worth: float = 0
    critical: float = 0
    change: float = 0
    leans: float = 0
    """That it is an answer which means nothing without its question."""
    about_another: float = 0


@dataclass(frozen=True)
class Comparison:
    """The probability of each effect. What is left over is that both statements hold."""

    update: float = 0
    ending: float = 0
    partial: float = 0
    repeat: float = 0

    @property
    def outdates(self) -> float:
        return self.update + self.ending
