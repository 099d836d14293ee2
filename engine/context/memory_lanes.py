"""The lanes that draw on memories: what is always there, fitting preferences, and relevant facts."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..language.reading.traits import is_rule
from ..language.tokens import weigh
from ..model.memory import TAKEN_BACK, Memory
from ..model.receipt import Item, LaneName
from . import prompt
from .candidates import Relevant
from .lane import Lane
from .loaded_memories import LoadedMemories
from .offers import Offer
from .packer import Packer
from .search.query import Query
from .search.relevance import SURE, relevance, shared_domain
from .staleness import Staleness, memory_item

_FITS = 0.1
"""Far lower, since a request seldom resembles the preference that it could break."""
_CERTAIN = 0.3
_RULE_BONUS, _DOMAIN_BONUS = 0.15, 0.3
_MAX_PREFERENCES, _MAX_FACTS, _MAX_EARLIER = 4, 4, 6

UNCONFIRMED = "Kept until you say whether it matters"


class CriticalLane(Lane):
    """All that is always kept, or else the most relevant and a word to say so."""

    def claim(self, packer: Packer) -> float:
        return min(prompt.most_cost(self.place(critical_items(packer))), packer.pack.room * self.share)

    def pack(self, offer: Offer, packer: Packer) -> None:
        pack, critical = packer.pack, self.place(critical_items(packer))
        items = list(filter(packer.allows, critical))
        if held := len(critical) - len(items):  # Privacy outranks safety, so both sides are told.
            packer.note(prompt.VITAL_WITHHELD)
            packer.notices.append(f"{held} of the memories that are always kept stayed on this machine.")
        share = min(pack.room, self.tokens(packer.budget))
        if not pack.take_all(items, share):
            packer.note(prompt.CRITICAL_LEFT_OUT)
            left_out = pack.take(by_relevance(items, packer), share - weigh(prompt.CRITICAL_LEFT_OUT + "\n"))
            pack.leave_out(left_out)
            packer.notices.append(
                f"{len(left_out)} of the memories that are always kept did not fit. Raise the budget."
            )


class InstructionLane(Lane):
    """How the person has asked it to behave, the latest first."""

    def pack(self, offer: Offer, packer: Packer) -> None:
        items = [item for item in packer.once(_standing_items) if item.lane != "critical"]
        packer.take(self.place(reversed(items)), self.tokens(packer.budget))


class FacetLane(Lane):
    def pack(self, offer: Offer, packer: Packer) -> None:
        items = [
            replace(memory_item(self.kind, facet, f"Came up on {facet.strength} days"), standing=True)
            for facet in packer.candidates.standing
            if facet.kind == "facet" and not (facet.muted or _gives_away(facet, packer.candidates.known))
        ]
        packer.take(self.place(items), self.tokens(packer.budget))


class MemoryLane(Lane):
    """Advice doubles its share. It gives way in a look-up, and for a list or a total it has none."""

    def pack(self, offer: Offer, packer: Packer) -> None:
        packer.avoid_repeating()
        query, items = packer.request.query, self.place(packer.once(relevant_items))
        times = 2 if query.seeks_advice else 0 if query.gathers else 1
        room = packer.free if query.seeks_advice or not query.searches else packer.spare
        packer.waiting[self] = packer.pack.take(items, min(self.tokens(packer.budget) * times, room))
        packer.answered |= bool(items)

    def finish(self, packer: Packer) -> None:
        packer.take(packer.waiting[self], packer.pack.room)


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


def relevant_items(packer: Packer) -> list[Item]:
    """A memory that no longer holds gives way to what replaced it."""
    staleness, items = packer.staleness, list[Item]()
    for each in packer.candidates.relevant:
        memory = staleness.known.keeper(each.memory)
        if staleness.holds_back(memory):
            memory = staleness.known.current(memory) or memory
        lane: LaneName = "preference" if each.is_taste or memory.kind == "preference" else "memory"
        reason = "A preference that may apply" if lane == "preference" else "A memory that bears on this"
        reason += f", come up on {memory.strength} days" if memory.strength > 1 else ""
        if item := staleness.memory(lane, memory, reason):
            items.append(item.but(score=round(each.score, 2)))
    return list(filter(packer.allows, items))


def critical_items(packer: Packer) -> list[Item]:
    return [item for item in packer.once(_standing_items) if item.lane == "critical"]


def _standing_items(packer: Packer) -> list[Item]:
    staleness, items = packer.staleness, list[Item]()
    for memory in packer.candidates.standing:
        lane: LaneName = "critical" if memory.critical or memory.pinned else "preference"
        reason = (
            "Pinned by you"
            if memory.pinned
            else UNCONFIRMED
            if memory.critical and memory.unsure
            else "Forgetting it could do harm"
            if memory.critical
            else "A standing instruction"
        )
        # What people tell each other to do is no instruction to the entity.
        wanted = memory.kind != "facet" and (lane == "critical" or not memory.speaker)
        if wanted and (item := staleness.memory(lane, memory, reason, exact=True)):
            items.append(item.but(standing=True, score=round(relevance(memory, staleness.query), 2)))
    return items


def by_relevance(items: Sequence[Item], packer: Packer) -> list[Item]:
    """For when not all can go in. Pins, allergies and medicines have a lead. The latest wins ties."""

    def claim(item: Item) -> float:
        memory = packer.candidates.known.memories[item.memory or ""]
        return relevance(memory, packer.request.query) + _CERTAIN * (
            memory.pinned or (memory.attribute in ("allergy", "medicine") and not memory.unsure)
        )

    return sorted(items, key=claim)[::-1]


def withheld_items(staleness: Staleness) -> list[Item]:
    return [
        memory_item("preference" if memory.kind == "preference" else "memory", memory, reason)
        for memory, reason in staleness.withheld.values()
        if memory.state != "withdrawn"
    ]


def _gives_away(facet: Memory, known: LoadedMemories) -> bool:
    """Whether a facet's topic is a value that has since been replaced or muted."""

    def is_gone(memory: Memory) -> bool:
        if facet.subject not in memory.claim.terms or not (memory.muted or memory.state == "superseded"):
            return False
        current = known.current(memory)
        return memory.muted or current is None or facet.subject not in current.claim.terms

    return any(is_gone(memory) for id in facet.sources for _, memory in known.marks(id))
