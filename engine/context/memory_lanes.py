"""The lanes that draw on memories: what is always there, fitting preferences, and relevant facts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ..language.reading.critical import is_critical
from ..language.reading.traits import is_rule
from ..model.memory import TAKEN_BACK, Memory
from ..model.receipt import Item, LaneName
from .loaded_memories import LoadedMemories
from .search.query import Query
from .search.relevance import SURE, relevance, shared_domain
from .staleness import Staleness, memory_item

_FITS = 0.1
"""Far lower, since a request seldom resembles the preference that it could break."""
_CERTAIN = 0.3
_RULE_BONUS, _DOMAIN_BONUS = 0.15, 0.3
_MAX_PREFERENCES, _MAX_FACTS, _MAX_EARLIER = 4, 4, 6


@dataclass(frozen=True)
class Relevant:
    memory: Memory
    score: float
    is_taste: bool = False
    fit: float = 0.0
    """Its score, with what makes a preference more likely to apply."""


def most_relevant(memories: Iterable[Memory], query: Query) -> list[Relevant]:
    """The preferences that fit and the facts that are close, best first. Strength only breaks ties."""
    unique = {
        memory.id: memory for memory in memories if memory.kind != "facet" and memory.state not in TAKEN_BACK
    }
    scored = [_weighed(memory, query) for memory in unique.values()]
    scored.sort(key=lambda each: (-round(each.fit, 2), -each.memory.strength, each.memory.order))
    bar = _FITS if query.open_to_taste else SURE
    tastes = [each for each in scored if each.is_taste and each.fit >= bar]
    facts = [each for each in scored if not each.is_taste and each.score >= SURE]
    most = _MAX_PREFERENCES * (4 if query.seeks_advice or not query.asks_memory else 1)
    return sorted([*tastes[:most], *facts[:_MAX_FACTS]], key=lambda each: -each.fit)


def _weighed(memory: Memory, query: Query) -> Relevant:
    """What rules things out is put first, since that is what a reply could get wrong."""
    score = relevance(memory, query)
    rule = query.open_to_taste and memory.kind != "episode" and is_rule(memory.text)
    if not (rule or (query.open_to_taste and memory.kind == "preference")):
        return Relevant(memory, score, memory.kind == "preference", score)
    fit = score + _DOMAIN_BONUS * shared_domain(memory, query)
    return Relevant(memory, score, True, fit + _RULE_BONUS * (rule and fit >= _FITS))


def earlier_values(relevant: Sequence[Relevant], preceding: Sequence[Memory], query: Query) -> list[Relevant]:
    """For a question about the past: what the closest memories replaced, those of the time asked first."""

    def held_then(memory: Memory) -> bool:
        return bool(
            query.period
            and memory.ended_at
            and memory.said_at < query.period[1]
            and query.period[0] < memory.ended_at
        )

    old = sorted(
        (m for m in preceding if m.state == "superseded"), key=lambda m: (held_then(m), m.order), reverse=True
    )
    return [Relevant(memory, relevant[0].score) for memory in old[:_MAX_EARLIER]] if relevant else []


def relevant_items(relevant: Sequence[Relevant], staleness: Staleness) -> Iterator[Item]:
    """A memory that no longer holds gives way to what replaced it."""
    for each in relevant:
        memory = staleness.known.keeper(each.memory)
        if staleness.holds_back(memory):
            memory = staleness.known.current(memory) or memory
        lane: LaneName = "preference" if each.is_taste or memory.kind == "preference" else "memory"
        reason = "A preference that may apply" if lane == "preference" else "A memory that bears on this"
        reason += f", come up on {memory.strength} days" if memory.strength > 1 else ""
        if item := staleness.memory(lane, memory, reason):
            yield replace(item, score=round(each.score, 2))


def standing_items(standing: Sequence[Memory], staleness: Staleness) -> Iterator[Item]:
    for memory in standing:
        lane: LaneName = "critical" if memory.critical or memory.pinned else "preference"
        reason = (
            "Pinned by you"
            if memory.pinned
            else "Forgetting it could do harm"
            if memory.critical
            else "A standing instruction"
        )
        # What people tell each other to do is no instruction to the entity.
        wanted = memory.kind != "facet" and (lane == "critical" or not memory.speaker)
        if wanted and (item := staleness.memory(lane, memory, reason, exact=True)):
            yield replace(item, standing=True, score=round(relevance(memory, staleness.query), 2))


def by_relevance(items: Sequence[Item], known: LoadedMemories, query: Query) -> list[Item]:
    """For when not all can go in. What is pinned or spells out its harm has a lead. The latest wins ties."""

    def claim(item: Item) -> float:
        memory = known.memories[item.memory or ""]
        return relevance(memory, query) + _CERTAIN * (memory.pinned or is_critical(memory.text, None))

    return sorted(items, key=claim)[::-1]


def facet_items(standing: Sequence[Memory], staleness: Staleness) -> Iterator[Item]:
    facets = [memory for memory in standing if memory.kind == "facet" and not memory.muted]
    for facet in facets:
        if not any(
            _gives_away(facet, memory, staleness)
            for id in facet.sources
            for _, memory in staleness.known.marks(id)
        ):
            yield replace(memory_item("facet", facet, f"Came up on {facet.strength} days"), standing=True)


def withheld_items(staleness: Staleness) -> list[Item]:
    return [
        memory_item("preference" if memory.kind == "preference" else "memory", memory, reason)
        for memory, reason in staleness.withheld.values()
        if memory.state != "withdrawn"
    ]


def _gives_away(facet: Memory, memory: Memory, staleness: Staleness) -> bool:
    """Whether a facet's topic is a value that has since been replaced or muted."""
    if facet.subject not in memory.claim.terms or not (memory.muted or memory.state == "superseded"):
        return False
    current = staleness.known.current(memory)
    return memory.muted or current is None or facet.subject not in current.claim.terms
