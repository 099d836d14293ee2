"""The tail lane: the latest turns, trimmed in blocks so that a provider's prefix cache keeps working."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from ..journal import SITTING_GAP, Message
from ..recall.query import leans_on_the_last_turn
from ..text.tokens import weigh
from .prompt import turn_cost
from .quoting import ends, quote
from .receipt import Item

LOOK_BACK = 200
"""The most messages that the tail can hold."""

_STILL_FRESH = timedelta(hours=12)
_LAST_EXCHANGE = 2


def tail_share(budget: int) -> float:
    """A quarter of a small budget, and half of whatever a larger one adds."""
    return budget / 4 + max(0, budget - 2_000) / 4


def tail(earlier: Sequence[Message], text: str, now: datetime, tokens: float) -> list[Item]:
    """The recent turns that fit, oldest first."""
    recent = [message for message in _recent(earlier, text, now) if message.recallable]
    longest = tokens / 2 - 24  # So that the last exchange always fits, however long it was.
    items = [_item(message, longest) for message in recent]
    for index, message in enumerate(recent):
        if index == 0 or message.said_at - recent[index - 1].said_at > SITTING_GAP:
            items[index] = replace(items[index], opens_sitting=True)
    start = len(items)
    while start and items[start - 1].text and (tokens := tokens - turn_cost(items[start - 1])) >= 0:
        start -= 1
    if start:
        start = _block_start(recent, start, block=max(1, int(longest)))
    while start < len(items) and items[start].role == "assistant" and not items[start].opens_sitting:
        start += 1
    return items[start:]


def _item(message: Message, tokens: float) -> Item:
    shortened = weigh(message.text) > tokens
    return quote("tail", message, ends(message, tokens), "Recent, shortened" if shortened else "Recent")


def _recent(earlier: Sequence[Message], text: str, now: datetime) -> Sequence[Message]:
    """This sitting and those just before it. Older talk is for recall to bring up, if it matters."""
    start, opened, opening = len(earlier), now, text
    while start and opened - earlier[start - 1].said_at <= SITTING_GAP:
        start -= 1
        opened, opening = earlier[start].said_at, earlier[start].text
    fresh = [message for message in earlier if opened - message.said_at <= _STILL_FRESH]
    if len(fresh) == len(earlier) - start and leans_on_the_last_turn(opening):
        return earlier[max(0, start - _LAST_EXCHANGE) :]
    return fresh


def _block_start(messages: Sequence[Message], earliest: int, block: int) -> int:
    """The first message from `earliest` on that begins a new block of the history."""
    for index in range(earliest, len(messages) - _LAST_EXCHANGE + 1):
        if messages[index].offset // block != messages[index - 1].offset // block:
            return index
    return earliest
