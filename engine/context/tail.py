"""The tail lane: the latest turns, trimmed in blocks so that a provider's prefix cache keeps working."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from ..language.tokens import weigh
from ..model.journal import SITTING_GAP, Message
from ..model.receipt import Item
from .lane import Lane
from .offers import Offer
from .packer import Packer
from .prompt import cost
from .quoting import ends
from .search.query import leans_on_the_last_turn
from .staleness import Staleness

GLANCE = 8
"""How many messages are read to see whether the tail needs more."""
_MAX_MESSAGES, _SHORT_TURN = 120, 12

_STILL_FRESH = timedelta(hours=12)
_LAST_EXCHANGE = 2
_STAMP_TOKENS = 24
_LONG_EXCHANGE = 0.25
"""The further share of the budget that the last exchange may take to stay whole."""


class TailLane(Lane):
    def tokens(self, budget: int) -> float:
        """Its share of a small budget, and twice that of whatever a larger one adds."""
        return self.share * (budget + max(0, budget - 2_000))

    def pack(self, offer: Offer, packer: Packer) -> None:
        share = min(self.tokens(packer.budget), packer.free)
        spare = min(packer.free - share, packer.budget * _LONG_EXCHANGE)
        packer.take(_turns(packer, share, spare), packer.pack.room)


def look_back(tokens: float) -> int:
    """The most messages that a tail of this size could hold."""
    return max(GLANCE, min(_MAX_MESSAGES, int(tokens / _SHORT_TURN)))


def reaches_past(last: Sequence[Message], now: datetime) -> bool:
    """Whether the tail may start before these latest messages."""
    return len(last) == GLANCE and now - last[-1].said_at <= _STILL_FRESH


def recent(earlier: Sequence[Message], text: str, now: datetime) -> list[Message]:
    """This sitting and those just before it. Older talk is for recall to bring up, if it matters."""
    start, opened, opening = len(earlier), now, text
    while start and opened - earlier[start - 1].said_at <= SITTING_GAP:
        start -= 1
        opened, opening = earlier[start].said_at, earlier[start].text
    fresh = [message for message in earlier if opened - message.said_at <= _STILL_FRESH]
    if len(fresh) == len(earlier) - start and leans_on_the_last_turn(opening):
        fresh = earlier[max(0, start - _LAST_EXCHANGE) :]
    return [message for message in fresh if message.recallable]


def _turns(packer: Packer, share: float, spare: float) -> list[Item]:
    """The turns that fit in the share, oldest first. The last exchange may take `spare` to stay whole."""
    messages, staleness = packer.candidates.recent, packer.staleness
    longest = share / 2 - _STAMP_TOKENS
    fitting: list[tuple[Message, Item]] = []
    for index in reversed(range(len(messages))):
        if (item := _item(messages[index], staleness, longest)) and packer.allows(item):
            opens = index == 0 or messages[index].said_at - messages[index - 1].said_at > SITTING_GAP
            item = replace(item, opens_sitting=opens)
            if (share := share - cost(item)) < 0:
                fitting = _from_block_start(fitting, messages[index], max(1, int(longest)))
                break
            fitting.insert(0, (messages[index], item))
    while fitting and fitting[0][1].role == "assistant" and not fitting[0][1].opens_sitting:
        del fitting[0]
    items = [item for _, item in fitting]
    for index in reversed(range(len(items))[-_LAST_EXCHANGE:]):
        if (fuller := _item(fitting[index][0], staleness, longest + spare)) and packer.allows(fuller):
            fuller = replace(fuller, opens_sitting=items[index].opens_sitting)
            spare -= cost(fuller) - cost(items[index])
            items[index] = fuller if spare >= 0 else items[index]
    return items


def _item(message: Message, staleness: Staleness, tokens: float) -> Item | None:
    reason = "Recent, shortened" if weigh(message.text) > tokens else "Recent"
    item = staleness.quote("tail", message, ends(message, tokens), reason)
    return item and replace(item, section="turns")


def _from_block_start(
    fitting: list[tuple[Message, Item]], before: Message, block: int
) -> list[tuple[Message, Item]]:
    """From the first message that begins a new block of the history, so that the start seldom moves."""
    for index, (message, _) in enumerate(fitting[: len(fitting) - _LAST_EXCHANGE + 1]):
        if message.offset // block != before.offset // block:
            return fitting[index:]
    return fitting
