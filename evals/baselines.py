"""Simpler ways to choose a context. Each scores the messages, and the best that fit are sent."""

import math
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from ..engine.language.words import terms
from ..engine.model.embedding import Vector
from ..engine.model.settings import DEFAULT_PERSONA
from ..engine.model.turns import Turn, size

_DECAY = 0.5
_REPEAT_COSINE = 0.8
_WEIGHTY = re.compile(
    r"\b(?:importan|urgent|critical|crucial|vital|essential|serious|severe|emergenc|danger|warning|never"
    r"|always|must|remember|forget|deadline|allerg|medic|dose|mg\b|pill|tablet|doctor|hospital|ambulance"
    r"|password|code\b|pin\b)|\d+|!",
    re.IGNORECASE,
)
_PERSONAL = re.compile(r"\b(?:i|my|we|our)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Line:
    """A message as a baseline sees it."""

    turn: Turn
    at: datetime
    vector: Vector | None


Scorer = Callable[[Sequence[Line], Line], Sequence[float]]


def recency(history: Sequence[Line], question: Line) -> list[float]:
    return [line.at.timestamp() for line in history]


def similarity(history: Sequence[Line], question: Line) -> list[float]:
    return [_cosine(line, question) for line in history]


def activation(history: Sequence[Line], question: Line) -> list[float]:
    """ACT-R: a base level that decays with age, plus what spreads from the question's words.

    A message is rehearsed by any that nearly repeats it. A word spreads less the more messages have it.
    """
    cues = terms(question.turn.content)
    words = [set(terms(line.turn.content)) for line in history]
    fan = Counter(word for each in words for word in each)

    def base_level(line: Line) -> float:
        repeats = (other for other in history if other is line or _cosine(line, other) >= _REPEAT_COSINE)
        ages = (max(1.0, (question.at - other.at).total_seconds()) for other in repeats)
        return math.log(sum(age**-_DECAY for age in ages))

    def spread(present: set[str]) -> float:
        return sum(math.log(len(history) / fan[cue]) for cue in cues if cue in present)

    return [base_level(line) + spread(present) for line, present in zip(history, words, strict=True)]


def importance(history: Sequence[Line], question: Line) -> list[float]:
    """The control: how weighty and personal a line sounds. It never looks at the question."""
    texts = (line.turn.content for line in history)
    return [len(_WEIGHTY.findall(text)) + bool(_PERSONAL.search(text)) for text in texts]


SCORERS: Mapping[str, Scorer] = {
    "last-N": recency,
    "retrieval": similarity,
    "ACT-R": activation,
    "control": importance,
}


def full_history(history: Sequence[Line], question: Line) -> list[Turn]:
    return [Turn("system", DEFAULT_PERSONA), *(line.turn for line in history), question.turn]


def within_budget(scorer: Scorer, history: Sequence[Line], question: Line, budget: int) -> list[Turn]:
    """The best messages, until one does not fit, in the order said. Ties go to the later one."""
    scores = scorer(history, question)
    room = budget - size(full_history([], question))
    chosen: list[int] = []
    for index in sorted(range(len(history)), key=lambda index: (scores[index], index), reverse=True):
        if (room := room - size([history[index].turn])) < 0:
            break
        chosen.append(index)
    return full_history([history[index] for index in sorted(chosen)], question)


def _cosine(one: Line, other: Line) -> float:
    """Rounded, so that the last bits of a machine's arithmetic do not break ties."""
    if one.vector is None or other.vector is None:
        return 0.0
    return round(float(np.dot(one.vector, other.vector)), 4)
