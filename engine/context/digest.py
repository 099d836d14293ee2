"""Memory alone, for a reader with a persona and recent turns of its own, such as another assistant."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..language.tokens import count, weigh
from ..model.receipt import Item
from . import memory_lanes, message_lane, prompt
from .gathering import Gatherer
from .offers import ContextRequest
from .packer import Packer

_LEAST_GATHERED = 300
"""Below this, the gatherer would cut quotations shorter than a sentence."""
_VITAL_MISSING = "Some vital facts are left out.\n"
_NOTHING, _NO_ROOM = "Nothing in memory matches.\n", "Matches did not fit.\n"
_CRITICAL_SHARE, _MEMORY_SHARE = 0.6, 0.4


@dataclass(frozen=True)
class Digest:
    text: str
    tokens: int
    history_tokens: int
    items: Sequence[Item]


async def compose_digest(gatherer: Gatherer, request: ContextRequest) -> Digest:
    """The reader is unknown, so it is given only what a hosted model would be."""
    reach = max(_LEAST_GATHERED, 2 * request.budget)  # The gatherer keeps up to half for recent turns.
    candidates = await gatherer.gather(replace(request, budget=reach, hosted=True))
    return await asyncio.to_thread(_pack, _DigestPacker(candidates, request.budget, 1, prompt.SHORT_TITLES))


class _DigestPacker(Packer):
    def admit(self, items: Sequence[Item]) -> Sequence[Item]:
        return super().admit([item for item in items if item.lane != "sense"])

    def avoid_repeating(self) -> None:
        """Each quotation stays whole."""


def _pack(packer: Packer) -> Digest:
    """A small budget holds little, so what is vital and the best memory go before the lanes."""
    pack, offers = packer.pack, packer.candidates.offers
    memories = packer.once(memory_lanes.relevant_items)
    matches = [item for _, item in packer.once(message_lane.quotations)]
    notes = "" if _take_vital(packer, memories, matches) else _VITAL_MISSING
    packer.fill(
        {
            replace(lane, share=lane.digest_share or lane.share): offer
            for lane, offer in offers.items()
            if lane.digest_share != 0
        }
    )
    waiting = pack.take(memories[1:], packer.budget * _MEMORY_SHARE)
    pack.take([*matches, *waiting], pack.room)

    found = {source for item in (*memories, *matches) for source in item.sources}
    if all(item.standing and found.isdisjoint(item.sources) for item in pack.used):
        note = _NO_ROOM if found else _NOTHING
        notes += note if pack.reserve(weigh(note)) else ""
    written = (prompt.brief(pack.used) + notes).rstrip()
    items = [item for item in pack.used if not item.carried]
    return Digest(written, count(written), packer.candidates.history_tokens, items)


def _take_vital(packer: Packer, memories: Sequence[Item], matches: Sequence[Item]) -> bool:
    """Whether all of it went in. What overflows its share waits for one memory and one message."""
    pack, share, waiting = packer.pack, packer.budget * _CRITICAL_SHARE, list[Item]()
    critical = [replace(item, section="vital") for item in memory_lanes.critical_items(packer)]
    allowed = list(filter(packer.allows, critical))
    if not (len(allowed) == len(critical) and pack.take_all(allowed, share)):
        pack.reserve(weigh(_VITAL_MISSING))
        waiting = pack.take(memory_lanes.by_relevance(allowed, packer), share - weigh(_VITAL_MISSING))
    pack.take(memories[:1], pack.room)
    if waiting:
        for items in (memories, matches):
            for item in items:
                if not pack.take([item], pack.room):
                    break
        waiting = pack.take(waiting, pack.room)
    return not waiting and len(allowed) == len(critical)
