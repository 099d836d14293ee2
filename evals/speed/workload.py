"""What every system is told and asked, at one size."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import islice, pairwise
from pathlib import Path

from ...engine.model.errors import BadInput
from ..benchmarks.loading import load_beam, load_longmemeval
from ..benchmarks.model import History
from ..replay import START
from ..script import Event
from ..years import life
from ..years.dice import Dice
from ..years.small_talk import exchange
from ..years.story import Story

_QUESTIONS, _TURNS = 100, 15
_BETWEEN_HISTORIES = timedelta(days=2)


@dataclass(frozen=True)
class Workload:
    said: Sequence[Event]
    asked: Sequence[str]
    turns: Sequence[tuple[str, str]]
    """Further messages, each with its reply."""


def load_histories(data: Path) -> Sequence[History]:
    return (load_beam if data.is_dir() else load_longmemeval)(data).histories


def from_histories(histories: Sequence[History], size: int, seed: int) -> Workload:
    """They are told end to end, as one person's. Their own messages make up any lack of questions."""
    told = list(islice(_end_to_end(histories), size))
    if len(told) < size:
        raise BadInput(f"The data has {len(told):,} messages, which is too few for a history of {size:,}.")
    said, dice = [event for _, event in told], Dice(seed, "speed")
    used = {history.id: history for history, _ in told}.values()
    questions = dice.shuffled([question.text for history in used for question in history.questions])
    own = dice.shuffled([event.text for event in said if event.role == "user"])
    pairs = [(a.text, b.text) for a, b in pairwise(said) if (a.role, b.role) == ("user", "assistant")]
    return Workload(said, dice.shuffled([*questions, *own][:_QUESTIONS]), dice.shuffled(pairs)[:_TURNS])


def from_templates(size: int, seed: int) -> Workload:
    """The simulated life, its questions, and everyday requests whose words are all over its history."""
    dice = Dice(seed, "speed")
    asked = [question.text for question in Story(seed).questions(1)]
    return Workload(
        list(islice((event for event in life.events(seed) if event.op == "say"), size)),
        dice.shuffled([*asked, *(exchange(dice)[0] for _ in range(_QUESTIONS - len(asked)))]),
        [exchange(Dice(seed, turn)) for turn in range(_TURNS)],
    )


def _end_to_end(histories: Sequence[History]) -> Iterator[tuple[History, Event]]:
    start: datetime = START
    for history in histories:
        times = [event.at for event in history.messages if event.at]
        if not times:
            continue
        shift = start - min(times)
        for event in history.messages:
            yield history, replace(event, id=f"{history.id}/{event.id}", at=event.at and event.at + shift)
        start = max(times) + shift + _BETWEEN_HISTORIES
