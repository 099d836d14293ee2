"""What to move on the map, now that its topics have more behind them than when each thing was filed."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from ...model.memory import Memory
from ...model.topics import FIXED, IDENTITY, OTHER, Topic
from ..topics.gists import memory_gist
from ..topics.sorting import BELONGS, Sorter

_ONE_TOPIC = BELONGS - 0.04
"""Likeness between whole topics is an average, which runs lower than one message's."""
_CLEARLY_BETTER = 0.15


def merges(
    topics: Sequence[Topic], touched: Collection[str], fixed: Collection[str]
) -> Iterator[tuple[str, str]]:
    """Each topic that belongs in another, and that other. No topic is in two pairs."""
    sorter, taken = Sorter(topics, ()), {*fixed, *FIXED}
    gists = {topic.id: topic.gist for topic in topics if topic.gist and topic.id not in taken}
    scored = [
        (score, *sorted([id, other], key=lambda each: (gists[each].weight, each)))
        for id in sorted(gists.keys() & touched)
        for other, score in sorter.likenesses(gists[id]).items()
        if other != id and other in gists and score >= _ONE_TOPIC
    ]
    for _, smaller, larger in sorted(scored, reverse=True):
        if taken.isdisjoint([smaller, larger]):
            taken |= {smaller, larger}
            yield smaller, larger


def moves(
    topics: Sequence[Topic], memories: Sequence[Memory], filed: Mapping[str, str]
) -> Iterator[tuple[str, str]]:
    """Each memory that is clearly nearer another topic than the one it is `filed` under, and that topic."""
    sorter, known = Sorter(topics, ()), {topic.id for topic in topics if topic.gist}
    for memory in memories:
        home = filed[memory.id]
        if home != IDENTITY and (home == OTHER or home in known):
            scores = sorter.likenesses(memory_gist(memory))
            best = max(scores, key=lambda id: scores[id], default=home)
            if best != home and scores[best] >= max(BELONGS, scores.get(home, 0) + _CLEARLY_BETTER):
                yield memory.id, best
