"""PrefEval's explicit preferences (Zhao et al., ICLR 2025) as replay scripts."""

import random
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime, timedelta

from .script import Event

FILLER_TURNS = 500

_START = datetime(2025, 1, 1, 9, tzinfo=UTC)
_TURNS_A_DAY = 10

Topics = Mapping[str, Sequence[Mapping[str, str]]]


def rounds(topics: Topics) -> range:
    return range(max(map(len, topics.values()), default=0))


def events(topics: Topics, filler: Sequence[str], round: int, budget: int) -> Iterator[Event]:
    """One preference from each topic, said once among the filler, then each topic's question.

    A topic that has run out says an earlier preference and asks nothing, so late rounds are no easier.
    """
    chance = random.Random(round)
    chosen = {topic: cases[round % len(cases)] for topic, cases in topics.items() if cases}
    said = [("", text) for text in chance.sample(filler, min(FILLER_TURNS, len(filler)))]
    said += [(topic, case["preference"]) for topic, case in chosen.items()]
    chance.shuffle(said)
    yield Event("reset")
    for place, (_, text) in enumerate(said):
        day, minute = divmod(place, _TURNS_A_DAY)
        yield Event("say", f"m{place}", _START + timedelta(days=day, minutes=minute), text)
    ids = {topic: f"m{place}" for place, (topic, _) in enumerate(said)}
    at = _START + timedelta(days=len(said) // _TURNS_A_DAY + 1)
    for topic, case in chosen.items():
        if round < len(topics[topic]):
            answer = f"Any helpful reply that respects what the user said: {case['preference']}"
            extra = {"evidence": [ids[topic]], "category": topic, "answer": answer}
            yield Event("ask", topic, at, case["question"], budget=budget, extra=extra)
