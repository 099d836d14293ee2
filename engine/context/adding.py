"""Adding picks to a context that is already packed. They get a pack of their own, so they evict nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, zip_longest

from ..language.tokens import weigh
from ..model.receipt import Item, by_message
from .border import Border
from .circumstances import Additions
from .offers import Offer
from .packing import Pack
from .staleness import Staleness

_WORTH_DIVIDING, _KEPT_BACK = 500, 250
"""With this much room, so much of it or a quarter is kept for a search that may come later."""
_WORTH_A_SEARCH = 150


@dataclass
class PickCounts:
    """What became of one offer's picks."""

    added: int = 0
    present: int = 0
    unfitted: int = 0


@dataclass(frozen=True)
class Added:
    items: Sequence[Item] = ()
    unused: Sequence[Item] = ()
    notes: Sequence[str] = ()
    tallies: Sequence[PickCounts] = ()
    """One for each offer, and last for the later one."""
    closed: bool = False
    """Whether the closing note went in."""


@dataclass
class Adding:
    used: Sequence[Item]
    staleness: Staleness
    border: Border
    room: float
    _pack: Pack = field(init=False)

    def add(self, additions: Additions) -> Added:
        """The first offers fare the same with and without a later one, so the last receipt covers both."""
        pack = self._pack = Pack(self.room, self.border.admit, repeats=self.staleness.query.counts)
        self.staleness.shown = by_message(self.used)
        notes = [additions.note] if additions.note and pack.reserve(weigh(additions.note + "\n")) else []
        kept_back = max(_KEPT_BACK, pack.room / 4) if pack.room >= _WORTH_DIVIDING else 0
        tallies = self._take(additions.offers, kept_back)
        closed = bool(additions.closing) and (additions.later is not None or pack.room >= _WORTH_A_SEARCH)
        closed = closed and pack.reserve(weigh(additions.closing + "\n"))
        tallies += self._take([additions.later], 0) if additions.later else []
        return Added(pack.priced(), pack.unused, notes + [additions.closing] * closed, tallies, closed)

    def _take(self, offers: Sequence[Offer], kept_back: float) -> list[PickCounts]:
        """By turns, so that one large topic does not crowd out the rest."""
        pack, tallies = self._pack, [PickCounts() for _ in offers]
        queues = [[(n, item) for item in self._items(offer)] for n, offer in enumerate(offers)]
        for n, item in filter(None, chain(*zip_longest(*queues))):
            if self._is_among(item, [*self.used, *pack.used]):
                tallies[n].present += 1
            elif self.border.allows(item):
                item = replace(item, needs=tuple(n for n in item.needs if not _is_within(n, self.used)))
                left = pack.take([item], pack.room - kept_back)
                pack.leave_out(left)
                tallies[n].unfitted += len(left)
                tallies[n].added += not left
        return tallies

    def _items(self, offer: Offer) -> Iterator[Item]:
        """Where the words that were picked have been superseded, what replaced them comes instead."""
        staleness, known = self.staleness, self.staleness.known
        for pick in offer.picks:
            if item := staleness.pick(pick):
                yield item
            memory = known.memories.get(pick.memory or "")
            spans = pick.spans or (memory.spans[:1] if memory else ())
            if spans and (message := known.messages.get(spans[0].message)):
                yield from staleness.replacements(message, spans)

    def _is_among(self, item: Item, others: Sequence[Item]) -> bool:
        return any(
            (item.memory and item.memory == other.memory)
            or any(span.overlaps(each) for span in item.spans for each in other.spans)
            or (not self.staleness.query.counts and (item.text, item.speaker) == (other.text, other.speaker))
            for other in others
        )


def _is_within(item: Item, others: Sequence[Item]) -> bool:
    if not item.spans:
        return any(item.memory == other.memory and item.text == other.text for other in others)
    return all(any(each.covers(span) for other in others for each in other.spans) for span in item.spans)
