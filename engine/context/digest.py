"""Memory alone, for a reader with a persona and recent turns of its own, such as another assistant."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from ..language.tokens import count, weigh
from ..model.journal import Person
from ..model.receipt import Item
from . import memory_lanes, message_lane, prompt
from .border import Border
from .circumstances import Circumstances
from .gathering import Candidates, Gatherer
from .packing import Lane, Pack
from .staleness import Staleness

_LEAST_GATHERED = 300
"""Below this, the gatherer would cut quotations shorter than a sentence."""
_VITAL_MISSING = "Some vital facts are left out.\n"
_NOTHING, _NO_ROOM = "Nothing in memory matches.\n", "Matches did not fit.\n"

# Shares of the budget.
_CRITICAL, _INSTRUCTIONS, _MEMORIES = 0.6, 0.2, 0.4


@dataclass(frozen=True)
class Digest:
    text: str
    tokens: int
    history_tokens: int
    items: Sequence[Item]


async def compose_digest(
    gatherer: Gatherer, person: Person, text: str, now: datetime, budget: int, thorough: bool
) -> Digest:
    """The reader is unknown, so it is given only what a hosted model would be."""
    now = now.astimezone(person.tz)
    reach = max(_LEAST_GATHERED, 2 * budget)  # The gatherer keeps up to half for recent turns.
    candidates = await gatherer.gather(person, text, now, reach, None, thorough, Circumstances(hosted=True))
    return await asyncio.to_thread(
        _pack, candidates, Staleness(candidates.known, candidates.query, now, None), budget
    )


def _pack(candidates: Candidates, staleness: Staleness, budget: int) -> Digest:
    border = Border(candidates.known, candidates.clearance)
    pack = Pack(budget - 1, border.admit, repeats=candidates.query.counts, titles=prompt.SHORT_TITLES)
    standing = list(memory_lanes.standing_items(candidates.standing, staleness))
    critical = [item for item in standing if item.lane == "critical"]
    cleared, share, waiting = list(filter(border.allows, critical)), budget * _CRITICAL, list[Item]()
    if not (len(cleared) == len(critical) and pack.take_all(cleared, share)):
        pack.reserve(weigh(_VITAL_MISSING))
        ranked = memory_lanes.by_relevance(cleared, candidates.known, candidates.query)
        waiting = pack.take(ranked, share - weigh(_VITAL_MISSING))

    memories = list(filter(border.allows, memory_lanes.relevant_items(candidates.relevant, staleness)))
    quoted = message_lane.items(candidates.matches, candidates.vectors, staleness)
    matches = [item for _, item in quoted if border.allows(item)]
    pack.fill(Lane(memories[:1]))  # A small budget holds only one thing more, so the best goes first.
    if waiting:
        _take_first_that_fits(pack, memories)
        _take_first_that_fits(pack, matches)
        waiting = pack.take(waiting, pack.room)
    notes = _VITAL_MISSING if waiting or len(cleared) < len(critical) else ""
    pack.take([item for item in standing if item.lane != "critical"][::-1], budget * _INSTRUCTIONS)
    for offer in candidates.offers:
        items = [*offer.items, *filter(None, map(staleness.pick, offer.picks))]
        pack.take([item for item in items if item.lane != "sense"], budget * offer.share)
    pack.fill(Lane(memories[1:], budget * _MEMORIES), Lane(matches))

    found = {source for item in (*memories, *matches) for source in item.sources}
    if all(item.standing and found.isdisjoint(item.sources) for item in pack.used):
        note = _NO_ROOM if found else _NOTHING
        notes += note if pack.reserve(weigh(note)) else ""
    written = (prompt.brief(pack.used) + notes).rstrip()
    return Digest(written, count(written), candidates.history_tokens, [i for i in pack.used if not i.carried])


def _take_first_that_fits(pack: Pack, items: Sequence[Item]) -> None:
    for item in items:
        if not pack.take([item], pack.room):
            return
