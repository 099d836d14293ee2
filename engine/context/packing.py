"""Filling the budget: each lane within its share, then whatever is left over, lane by lane."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ..text.tokens import weigh
from . import prompt
from .receipt import Item


@dataclass(frozen=True)
class Lane:
    items: Sequence[Item]
    """Best first."""
    share: float
    """The tokens it may take before other lanes have had their turn."""


@dataclass
class Pack:
    """The items chosen so far, and the room that is left."""

    room: float
    used: list[Item] = field(default_factory=list[Item])
    unused: list[Item] = field(default_factory=list[Item])
    _headings: set[tuple[str, str]] = field(default_factory=set[tuple[str, str]])

    def reserve(self, tokens: float) -> bool:
        """Set room aside for something that is not an item, if there is enough."""
        fits = tokens <= self.room
        self.room -= tokens if fits else 0
        return fits

    def fill(self, lanes: Sequence[Lane]) -> None:
        waiting = [self._take_all(lane.items, lane.share) for lane in lanes]
        for items in waiting:
            self.unused += [
                item.because("No room in the budget") for item in self._take_all(items, self.room)
            ]

    def _take_all(self, items: Sequence[Item], share: float) -> list[Item]:
        """Take the items that fit, and return those that did not."""
        floor = max(0.0, self.room - share)
        return [item for item in items if not self._take(item, self.room - floor)]

    def _take(self, item: Item, room: float) -> bool:
        if repeat := self._repeat_of(item):
            if repeat.sources != item.sources:
                self.unused.append(item.because("The same words are already in the context"))
            return True
        headings = {(item.lane, heading) for heading in prompt.headings(item)} - self._headings
        cost = prompt.cost(item) + sum(weigh(heading) for _, heading in sorted(headings))
        if cost > room:
            return False
        self.room -= cost
        self._headings |= headings
        self.used.append(replace(item, tokens=int(prompt.cost(item))))
        return True

    def _repeat_of(self, item: Item) -> Item | None:
        if item.lane == "tail" or not item.spans:
            return None
        return next((other for other in self.used if _repeats(item, other)), None)


def _repeats(item: Item, other: Item) -> bool:
    if item.sources == other.sources:
        return any(mine.overlaps(theirs) for mine in item.spans for theirs in other.spans)
    return item.text == other.text and item.speaker == other.speaker
