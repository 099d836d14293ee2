"""What a benchmark asks, and what a system made of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Literal

from ...engine.model.turns import Turn
from ..script import Event

PRODUCT = "perdure"
BUDGETS = (500, 1_000, 2_000, 4_000)
TOPS = (10, 20)
UNLIMITED = 0
"""Stands for the budget of the one prompt that holds a whole history."""

Standard = Literal["whole", "sentence"]
"""How much of a message must be in a prompt for it to count."""
Verdict = Literal["correct", "wrong", "abstained", "too long", "ungraded"]


@dataclass(frozen=True)
class Question:
    id: str
    text: str
    at: datetime
    category: str
    answer: str
    evidence: tuple[str, ...]
    outdated: tuple[str, ...] = ()
    """Messages that give an answer which the evidence replaced."""
    unanswerable: bool = False
    answer_sentences: tuple[tuple[str, ...], ...] = ()
    """Where labelled: for each part of the answer, the sentences of which any one bears it."""


@dataclass(frozen=True)
class History:
    id: str
    messages: Sequence[Event]
    questions: Sequence[Question]
    place: int = 0
    """In its file."""

    @cached_property
    def texts(self) -> dict[str, str]:
        return {str(message.id): message.text for message in self.messages}


@dataclass(frozen=True)
class Benchmark:
    title: str
    histories: Sequence[History]
    standard: Standard
    budget: int
    """The one that categories are compared at, and that a reader is given."""
    data: Mapping[str, str]
    """The hash of each file read, by name."""


@dataclass(frozen=True)
class Context:
    """One prompt, and which of a question's messages, outdated ones included, are in it."""

    prompt: tuple[Turn, ...]
    """Empty for a whole history, which is not kept."""
    tokens: int
    found: frozenset[str]


@dataclass(frozen=True)
class Grade:
    reply: str
    verdict: Verdict


@dataclass(frozen=True)
class Outcome:
    """One system on one question."""

    history: History
    question: Question
    ranked: tuple[str, ...]
    contexts: Mapping[int, Context]
    """By budget."""
    grade: Grade | None = None

    def read_at(self, budget: int) -> int:
        """The budget of the prompt that a reader gets: the whole history, where that is on offer."""
        return UNLIMITED if UNLIMITED in self.contexts else budget
