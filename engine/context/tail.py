"""The tail lane: the latest turns, trimmed in blocks so that a provider's prefix cache keeps working."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from ..language.sentences import asks, sentences
from ..language.tokens import GAP, shorten, weigh
from ..model.journal import SITTING_GAP, Message
from ..model.receipt import Item, by_message
from ..model.turns import size
from . import prompt
from .lane import Lane
from .offers import BRIEF_TOKENS, DocumentText, Offer
from .packer import Packer
from .prompt import cost
from .quoting import ends, ends_around, quote
from .search.query import leans_on_the_last_turn, points_at_something
from .staleness import Staleness

GLANCE = 8
"""How many messages are read to see whether the tail needs more."""
_MAX_MESSAGES, _SHORT_TURN = 600, 12

_STILL_FRESH = timedelta(hours=12)
_LAST_EXCHANGE = 2
_STAMP_TOKENS = 24
_STUBS = 3
_SMALL = 800
_LONG_EXCHANGE = 0.25
"""The further share of the budget that the last exchange may take to stay whole."""
_WITH_ROOM = (0.8, 0.65, 0.5)
"""Its shares when recall leaves room. They are few, so that a little more recall seldom moves its start."""
_WIDE_BLOCKS = 5
_WHOLE = "Recent"
_ANSWERED = "This was answered already"


class TailLane(Lane):
    def tokens(self, budget: int) -> float:
        """Its share of a small budget, and twice that of whatever a larger one adds."""
        return self.share * (budget + max(0, budget - 2_000))

    def pack(self, offer: Offer, packer: Packer) -> None:
        if _gives_way(packer):
            return
        share = min(self.tokens(packer.budget), packer.free)
        spare = min(packer.free - share, packer.budget * _LONG_EXCHANGE)
        packer.take(_turns(packer, share, spare), packer.pack.room)

    def finish(self, packer: Packer) -> None:
        """Room that no other lane wanted goes to the sitting."""
        had = [item for item in packer.pack.used if item.section == "turns"]
        if len(had) == len(packer.candidates.recent) and all(item.reason == _WHOLE for item in had):
            return

        def fits(items: Sequence[Item]) -> bool:
            return size(prompt.render(items, packer.message, packer.notes)) <= packer.budget

        # As at its first turn, when nothing else had been quoted.
        shown, packer.staleness.shown = packer.staleness.shown, by_message([])
        for share in (part * packer.budget for part in _WITH_ROOM):
            if share <= self.tokens(packer.budget):
                break
            turns = _turns(packer, share, 0, packer.budget // _WIDE_BLOCKS)
            if packer.pack.lengthen_turns(turns, fits):
                break
        packer.staleness.shown = shown


def _gives_way(packer: Packer) -> bool:
    """To a question about something else, if the sitting has ended or the budget is small."""
    request, recent, matches = packer.request, packer.candidates.recent, packer.candidates.matches
    if not (recent and matches and request.query.searches) or points_at_something(request.text):
        return False
    found = any(m.hit.sure and (m.hit.by_meaning or request.query.asks_memory) for m in matches)
    elsewhere = found and all(turn.id != matches[0].hit.id for turn in recent)
    return elsewhere and (packer.budget <= _SMALL or request.said_at - recent[-1].said_at > SITTING_GAP)


def look_back(budget: float) -> int:
    """The most messages that a tail could hold within this budget."""
    return max(GLANCE, min(_MAX_MESSAGES, int(budget * _WITH_ROOM[0] / _SHORT_TURN)))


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


def _turns(packer: Packer, share: float, spare: float, block: int = 0) -> list[Item]:
    """The turns that fit in the share, oldest first. The last exchange may take `spare` to stay whole."""
    messages = _worth_showing(packer)
    longest = share / 2 - _STAMP_TOKENS
    fitting: list[tuple[Message, Item]] = []
    for index in reversed(range(len(messages))):
        if (item := _item(messages[index], packer, longest)) and packer.allows(item):
            opens = index == 0 or messages[index].said_at - messages[index - 1].said_at > SITTING_GAP
            item = item.but(opens_sitting=opens)
            if (share := share - cost(item)) < 0:
                fitting = _from_block_start(fitting, messages[index], block or max(1, int(longest)))
                break
            fitting.insert(0, (messages[index], item))
    while fitting and fitting[0][1].role == "assistant" and not fitting[0][1].opens_sitting:
        del fitting[0]
    items = [item for _, item in fitting]
    for index in reversed(range(len(items))[-_LAST_EXCHANGE:]):
        if (fuller := _item(fitting[index][0], packer, longest + spare)) and packer.allows(fuller):
            fuller = fuller.but(opens_sitting=items[index].opens_sitting)
            spare -= cost(fuller) - cost(items[index])
            items[index] = fuller if spare >= 0 else items[index]
    return items


def _worth_showing(packer: Packer) -> list[Message]:
    """Recall mode's replies are never shown, so its questions would seem to wait. Only the last is kept."""
    recent, answered = packer.candidates.recent, packer.candidates.answered_by_recall
    return [m for m in recent if m.id not in answered or m is recent[-1] or not all(_asking(m))]


def _asking(message: Message) -> Iterator[bool]:
    text = shorten(message.text, BRIEF_TOKENS)
    return (asks(text[start:end]) for start, end in sentences(text))


def _item(message: Message, packer: Packer, tokens: float) -> Item | None:
    documents, too_long = packer.staleness.documents.get(message.id, ()), weigh(message.text) > tokens
    sent = (
        [s for item in packer.pack.used if item.lane == "document" for s in item.spans] if documents else []
    )
    if left_out := [d for d in documents if too_long or not d.current or any(map(d.span.overlaps, sent))]:
        return _without_documents(message, left_out, packer.staleness, tokens)
    reason = "Recent, shortened" if weigh(message.text) > tokens else _WHOLE
    item = packer.staleness.quote("tail", message, ends(message, tokens), reason)
    if item and message.id in packer.candidates.answered_by_recall and any(_asking(message)):
        item = item.but(mark=item.mark or _ANSWERED)
    return item and item.but(section="turns")


def _without_documents(
    message: Message, documents: Sequence[DocumentText], staleness: Staleness, tokens: float
) -> Item:
    """A line stands for those that are outdated, too long or quoted already. Their own lane brings them."""
    reason = "Recent, without its documents"
    mark = "Left out of this turn: " + "; ".join(each.label for each in documents[:_STUBS])
    spans = ends_around(message, [each.span for each in documents], tokens - weigh(mark))
    item = staleness.quote("tail", message, spans, reason)
    item = item or replace(quote("tail", message, (), reason), text=GAP.strip())
    sources = dict.fromkeys([message.id, *(each.named_in for each in documents if each.named_in)])
    mark = "; ".join(filter(None, [mark, item.mark]))
    return item.but(section="turns", mark=mark, sources=tuple(sources))


def _from_block_start(
    fitting: list[tuple[Message, Item]], before: Message, block: int
) -> list[tuple[Message, Item]]:
    """From the first message that begins a new block of the history, so that the start seldom moves."""
    for index, (message, _) in enumerate(fitting[: len(fitting) - _LAST_EXCHANGE + 1]):
        if message.offset // block != before.offset // block:
            return fitting[index:]
    return fitting
