"""Adding picks to a context that is already packed. They get their own packer, so they evict nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest

from ..model.receipt import Item, by_message
from .offers import Offer, Pick
from .packer import Packer
from .staleness import Staleness

_WORTH_DIVIDING, _KEPT_BACK = 500, 250
"""With this much room, so much of it or a quarter is kept for a search that may come later."""
_WORTH_A_SEARCH = 150


@dataclass(frozen=True)
class Additions:
    """What goes in once everything else has, in whatever room is left."""

    offers: Sequence[Offer] = ()
    """Only their picks count, and they share the room by turns."""
    tokens: int = 0
    """Room beyond the budget, for these alone."""
    note: str = ""
    """A line for the model, which has the first claim on the room."""
    closing: str = ""
    """A line about a later search. Before that search, it goes in only if there is room for results too."""
    later: Offer | None = None
    """What that search found."""

    @property
    def picks(self) -> list[Pick]:
        return [pick for offer in (*self.offers, self.later) if offer for pick in offer.picks]


@dataclass
class PickCounts:
    """What became of one offer's picks."""

    added: int = 0
    present: int = 0
    unfitted: int = 0


@dataclass(frozen=True)
class Added:
    counts: Sequence[PickCounts] = ()
    """One for each offer, and last for the later one."""
    closed: bool = False
    """Whether the closing note went in."""


def add(additions: Additions, used: Sequence[Item], packer: Packer) -> Added:
    """The first offers fare the same with and without a later one, so the last receipt covers both."""
    pack = packer.pack
    packer.staleness.shown = by_message(used)
    if additions.note:
        packer.note(additions.note)
    kept_back = max(_KEPT_BACK, pack.room / 4) if pack.room >= _WORTH_DIVIDING else 0
    counts = _take(additions.offers, used, packer, kept_back)
    closes = bool(additions.closing) and (additions.later is not None or pack.room >= _WORTH_A_SEARCH)
    closed = closes and packer.note(additions.closing)
    return Added(counts + (_take([additions.later], used, packer, 0) if additions.later else []), closed)


def _take(
    offers: Sequence[Offer], used: Sequence[Item], packer: Packer, kept_back: float
) -> list[PickCounts]:
    """By turns, so that one large topic does not crowd out the rest."""
    pack, counts = packer.pack, [PickCounts() for _ in offers]
    queues = [[(n, item) for item in _items(offer, packer.staleness)] for n, offer in enumerate(offers)]
    for n, item in filter(None, chain(*zip_longest(*queues))):
        if _is_among(item, [*used, *pack.used], repeats=packer.request.query.counts):
            counts[n].present += 1
        elif packer.allows(item):
            item = replace(item, needs=tuple(need for need in item.needs if not _is_within(need, used)))
            left = pack.take([item], pack.room - kept_back)
            pack.leave_out(left)
            counts[n].unfitted += len(left)
            counts[n].added += not left
    return counts


def _items(offer: Offer, staleness: Staleness) -> Iterator[Item]:
    """Where the words that were picked have been superseded, what replaced them comes instead."""
    for pick in offer.picks:
        if item := staleness.pick(pick):
            yield item
        memory = staleness.known.memories.get(pick.memory or "")
        spans = pick.spans or (memory.spans[:1] if memory else ())
        if spans and (message := staleness.known.messages.get(spans[0].message)):
            yield from staleness.replacements(message, spans)


def _is_among(item: Item, others: Sequence[Item], *, repeats: bool) -> bool:
    return any(
        (item.memory and item.memory == other.memory)
        or any(span.overlaps(each) for span in item.spans for each in other.spans)
        or (not repeats and (item.text, item.speaker) == (other.text, other.speaker))
        for other in others
    )


def _is_within(item: Item, others: Sequence[Item]) -> bool:
    if not item.spans:
        return any(item.memory == other.memory and item.text == other.text for other in others)
    return all(any(each.covers(span) for other in others for each in other.spans) for span in item.spans)
