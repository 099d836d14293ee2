"""Composing one context: gather the candidates, pack them to the budget, write the receipt."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..language.tokens import TURN_TOKENS, count
from ..model.journal import Message
from ..model.receipt import Item, Receipt, by_message
from ..model.settings import MAX_BUDGET
from ..model.turns import size
from ..runtime.masking import masked
from . import memory_lanes, message_lane, prompt, tail
from .adding import Added, Additions, add
from .candidates import Candidates
from .gathering import Gatherer
from .offers import ContextRequest, Offer
from .packer import Packer
from .search.query import Query
from .search.ranking import Hit
from .withholding import MASKED

_RANKED = 50
_UNUSED_SHOWN = 20
_LEAST_OF_A_MESSAGE = 32
_NOTHING_ADDED = Added()


@dataclass(frozen=True)
class Context:
    receipt: Receipt
    query: Query
    memories: Sequence[Item]
    """The relevant memories, best first."""
    matches: Sequence[tuple[Hit, Item]]
    """The relevant messages, best first, whether the tail or recall brought them."""
    offers: Sequence[Offer]
    offered: Sequence[Item]
    """What the offers came to, less what is stale, best first, whether or not it fitted."""
    added: Added = _NOTHING_ADDED
    message_lost: bool = False
    """Whether the budget left too little of the message to answer."""


@dataclass(frozen=True)
class Composer:
    gatherer: Gatherer

    async def compose(self, request: ContextRequest, additions: Additions | None = None) -> Context:
        candidates = await self.gatherer.gather(request)
        packer = Packer(candidates, request.budget, prompt.FRAME_TOKENS)
        context = await asyncio.to_thread(_pack, packer)
        if additions is None:
            return context
        more = await self.gatherer.gather_picks(candidates, additions.picks)
        return await asyncio.to_thread(_extend, context, packer, more, additions)

    async def sitting_tokens(self, message: Message, unrecorded: Sequence[Message] = ()) -> float:
        """The size of a message together with all the turns that the tail could choose from."""
        journal, now = self.gatherer.journal, message.said_at
        earlier = await journal.before(message.person, message if message.place else now, tail.GLANCE)
        if tail.reaches_past(earlier, now):
            earlier = await journal.before(message.person, earlier[0], tail.look_back(MAX_BUDGET)) + earlier
        recent = tail.recent([*earlier, *unrecorded], message.text, now)
        return sum(count(each.text) + TURN_TOKENS for each in (*recent, message))


def _pack(packer: Packer) -> Context:
    candidates, request = packer.candidates, packer.request
    if request.unrecorded is not None:
        packer.note(prompt.OFF_RECORD)
    packer.message = message = masked(request.text, packer.secrets) if request.hosted else request.text
    packer.fill(candidates.offers)
    if message != request.text or packer.has_masked(packer.pack.used):
        packer.notices.append(MASKED)
    memories, matches = packer.once(memory_lanes.relevant_items), packer.once(message_lane.quotations)
    offers = list(candidates.offers.values())
    lost = packer.message != message and count(packer.message) < _LEAST_OF_A_MESSAGE
    return Context(
        _receipt(packer), request.query, memories, matches, offers, packer.offered, message_lost=lost
    )


def _receipt(packer: Packer) -> Receipt:
    candidates, pack = packer.candidates, packer.pack
    used, turns = pack.priced(), packer.render()
    left_out = [
        *memory_lanes.withheld_items(packer.staleness),
        *sorted(packer.local_only, key=lambda item: item.memory is None)[:_UNUSED_SHOWN],
        *packer.elsewhere[:_UNUSED_SHOWN],
        *(item for item in pack.unused if item.standing),
        *[item for item in pack.unused if not item.standing][:_UNUSED_SHOWN],
        *(item for offer in candidates.offers.values() for item in offer.passed_over),
        *message_lane.passed_over(candidates.hits, candidates.known.messages),
    ]
    return Receipt(
        prompt=turns,
        tokens=size(turns),
        history_tokens=candidates.history_tokens,
        budget=packer.budget,
        used=tuple(used),
        unused=tuple(_distinct(left_out, used)),
        notices=tuple(packer.notices),
        ranked=tuple(hit.id for hit in candidates.hits[:_RANKED]),
    )


def _extend(context: Context, first: Packer, more: Candidates, additions: Additions) -> Context:
    """A finished context with all that it had, and whatever of the additions fits beside that."""
    old = context.receipt
    packer = Packer(more, old.budget + additions.tokens, old.tokens + 1)
    added = add(additions, old.used, packer)
    items = packer.pack.priced()
    used = (*old.used, *items)
    notes = [note for note in first.notes if not (items and note == prompt.NOTHING_FOUND)]
    turns = prompt.render(used, first.message, [*notes, *packer.notes])
    left_out = [*memory_lanes.withheld_items(packer.staleness), *packer.local_only, *packer.pack.unused]
    masks = MASKED not in old.notices and packer.has_masked(items)
    receipt = replace(
        old,
        prompt=turns,
        tokens=size(turns),
        budget=packer.budget,
        used=used,
        unused=tuple(_distinct([*left_out[:_UNUSED_SHOWN], *old.unused], used)),
        notices=(*old.notices, *[MASKED] * masks),
    )
    return replace(context, receipt=receipt, added=added)


def _distinct(left_out: Sequence[Item], used: Sequence[Item]) -> list[Item]:
    """Each once, and none whose words did get in by another way."""
    seen = by_message(used)
    found: list[Item] = []
    for item in left_out:
        if not any(span.overlaps(other) for span in item.spans for other in seen[span.message]):
            for span in item.spans:
                seen[span.message].append(span)
            found.append(item.but(tokens=count(item.text), needs=()))
    return found
