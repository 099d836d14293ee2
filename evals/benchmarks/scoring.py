"""From outcomes to figures. A measure marks one outcome from 0 to 1, or is None where it does not apply."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Literal

from ..intervals import wilson
from .evidence import answer_share
from .model import Outcome, Question, Verdict

Measure = Callable[[Outcome], float | None]
Failure = Literal["retrieval miss", "reader's error", "too long", "ungraded"]


@dataclass(frozen=True)
class Estimate:
    mean: float
    low: float
    high: float
    questions: int

    def __str__(self) -> str:
        return f"{self.mean * 100:.1f} ({self.low * 100:.0f}-{self.high * 100:.0f})"


def estimate(measure: Measure, outcomes: Iterable[Outcome]) -> Estimate | None:
    marks = [mark for mark in map(measure, outcomes) if mark is not None]
    return Estimate(sum(marks) / len(marks), *wilson(sum(marks), len(marks)), len(marks)) if marks else None


def in_top(count: int) -> Measure:
    return lambda outcome: _share(outcome.question, outcome.ranked[:count])


def in_prompt(budget: int) -> Measure:
    return lambda outcome: _share(outcome.question, outcome.contexts[budget].found)


def all_in_prompt(budget: int) -> Measure:
    return lambda outcome: None if (share := in_prompt(budget)(outcome)) is None else share == 1


def answer_in_prompt(budget: int) -> Measure:
    return lambda outcome: answer_share(outcome.contexts[budget].prompt, outcome.question)


def old_without_new(budget: int) -> Measure:
    def measure(outcome: Outcome) -> float | None:
        share, outdated = in_prompt(budget)(outcome), outcome.question.outdated
        if share is None or not outdated:
            return None
        return share < 1 and not outcome.contexts[budget].found.isdisjoint(outdated)

    return measure


def judged(verdict: Verdict, *, unanswerable: bool | None = None) -> Measure:
    """Among questions that have an answer, among those that have none, or among all."""

    def measure(outcome: Outcome) -> float | None:
        if outcome.grade is None or unanswerable not in (None, outcome.question.unanswerable):
            return None
        return outcome.grade.verdict == verdict

    return measure


def failure(outcome: Outcome, budget: int) -> Failure | None:
    """Why this prompt failed. Without a reader's answer to it, only missing evidence can be seen."""
    missed = all_in_prompt(budget)(outcome) == 0
    match outcome.grade and outcome.grade.verdict:
        case None:
            return "retrieval miss" if missed else None
        case "too long" | "ungraded" as verdict:
            return verdict
        case verdict if verdict == ("abstained" if outcome.question.unanswerable else "correct"):
            return None
        case _:
            return "retrieval miss" if missed else "reader's error"


def _share(question: Question, found: Collection[str]) -> float | None:
    if question.unanswerable or not question.evidence:
        return None
    return sum(id in found for id in question.evidence) / len(question.evidence)
