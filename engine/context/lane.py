"""A lane is one source of a context's items. `entity.py` lists them all, in the order they are packed."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..model.receipt import Item, LaneName, Section
from .offers import ContextRequest, Offer
from .packing import is_fixed

if TYPE_CHECKING:
    from .packer import Packer


async def _nothing(_: ContextRequest) -> Offer:
    return Offer()


@dataclass(frozen=True, eq=False)
class Lane:
    """Most lanes are only an `offer`. One that depends on what is packed before it overrides `pack`."""

    name: str
    kind: LaneName
    """What receipts call its items."""
    section: Section
    """Where in the prompt they are written."""
    share: float
    """The part of the budget that they may take."""
    offer: Callable[[ContextRequest], Awaitable[Offer]] = _nothing
    """Reads the store at most: it changes nothing, and never waits on the network."""
    digest_share: float | None = None
    """Its share of a digest, where that differs. With 0 the digest skips it, or has its own rule."""
    gives_way: bool = False
    """Whether it leaves later lanes the room that they wish for, unless it has the answer itself."""

    def tokens(self, budget: int) -> float:
        return budget * self.share

    def claim(self, packer: "Packer") -> float:
        """The room that earlier lanes must leave for this one. It is settled when the first of them asks."""
        return 0

    def wish(self, packer: "Packer") -> float:
        """Further room, which only the lanes that give way leave for it."""
        return 0

    def pack(self, offer: Offer, packer: "Packer") -> None:
        """Take what fits of the offer, best first."""
        items = self.place([*offer.items, *filter(None, map(packer.staleness.pick, offer.picks))])
        answers = bool(offer.answer or offer.clue or (offer.sufficient and items))
        room = packer.spare if self.gives_way and not answers else packer.free
        packer.take(items, min(self.tokens(packer.budget), room))
        packer.offered += items
        packer.answered |= answers
        if any(map(is_fixed, items)):
            packer.avoid_repeating()

    def finish(self, packer: "Packer") -> None:
        """A turn at whatever room is left, once every lane has had its share."""

    def place(self, items: Iterable[Item]) -> list[Item]:
        """Those of its kind go in its section. A memory that corrects one stays with what is recalled."""

        def placed(item: Item) -> Item:
            if item.lane != self.kind or (item.section == self.section and not item.needs):
                return item
            needs = tuple(need if need.memory else placed(need) for need in item.needs)
            return item.but(section=self.section, needs=needs)

        return list(map(placed, items))
