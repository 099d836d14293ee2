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
    share: float = float("inf")
    """The tokens it may take before other lanes have had their turn."""


@dataclass
class Pack:
    """The items chosen so far, and the room that is left."""

    room: float
    used: list[Item] = field(default_factory=list[Item])
    unused: list[Item] = field(default_factory=list[Item])
    headings: frozenset[str] = frozenset()

    def reserve(self, tokens: float) -> bool:
        """Set room aside for something that is not an item, if there is enough."""
        fits = tokens <= self.room
        self.room -= tokens if fits else 0
        return fits

    def fill(self, *lanes: Lane) -> None:
        waiting = [self.take(lane.items, lane.share) for lane in lanes]
        for items in waiting:
            self.leave_out(self.take(items, self.room))

    def take(self, items: Sequence[Item], share: float) -> list[Item]:
        """Take the items that fit in a share, and return those that did not."""
        floor = max(0.0, self.room - share)
        return [item for item in items if not self._take(item, floor)]

    def leave_out(self, items: Sequence[Item]) -> None:
        alone, together = "No room in the budget", "No room for it and its correction"
        self.unused += [item.because(together if item.needs else alone) for item in items]

    def _take(self, item: Item, floor: float) -> bool:
        """An item and the corrections that it needs, or none of them."""
        trial = Pack(self.room, list(self.used), [], self.headings)
        for each in (item, *item.needs):
            trial._put(replace(each, needs=()))
        if trial.room < min(floor, self.room):
            return False
        self.room, self.used, self.headings = trial.room, trial.used, trial.headings
        self.unused += trial.unused
        return True

    def _put(self, item: Item) -> None:
        for other in [other for other in self.used if item.lane != "tail" and not other.carried]:
            if _covers(other, item):
                return self._carry(item, other)
            if _covers(item, other) and _movable(other):
                self._remove(other)
                item = replace(other, text=item.text, spans=item.spans, mark=item.mark or other.mark)
            elif _same_words(item, other):
                # Of two sayings the later one stays, or an old value could seem to be the newest.
                if not (_movable(other) and _when(item) > _when(other)):
                    return self.unused.append(item.because("The same words are already in the context"))
                self._remove(other)
        headings = frozenset(prompt.headings(item)) - self.headings
        self.room -= prompt.cost(item) + sum(map(weigh, sorted(headings)))
        self.headings |= headings
        return self.used.append(replace(item, tokens=int(prompt.cost(item))))

    def _carry(self, item: Item, carrier: Item) -> None:
        """A memory whose words are in the recent turns is in the context, and costs nothing more."""
        if item.memory and carrier.lane == "tail" and all(other.memory != item.memory for other in self.used):
            self.used.append(replace(item, carried=True, reason=f"{item.reason}; in the recent turns"))

    def _remove(self, item: Item) -> None:
        self.used.remove(item)
        self.room += prompt.cost(item)


def _covers(outer: Item, inner: Item) -> bool:
    if not inner.spans:
        return inner.memory is not None and inner.memory == outer.memory
    return all(any(span.covers(each) for span in outer.spans) for each in inner.spans)


def _same_words(a: Item, b: Item) -> bool:
    return bool(a.spans and b.spans) and (a.text, a.speaker, a.mark) == (b.text, b.speaker, b.mark)


def _movable(item: Item) -> bool:
    """The system message and the recent turns stay as they are, for the sake of providers' caches."""
    return item.lane != "tail" and not item.standing


def _when(item: Item) -> tuple[float, int]:
    return item.said_at.timestamp() if item.said_at else 0, item.place
