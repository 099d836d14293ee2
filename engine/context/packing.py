"""A set of items within a number of tokens, in which no words are paid for twice."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass

from ..language.tokens import weigh
from ..model.receipt import Item
from . import prompt


@dataclass(eq=False)
class _Slot:
    item: Item
    cost: float
    filled: bool = False


class Pack:
    """The items chosen so far, and the room that is left."""

    def __init__(
        self,
        room: float,
        admit: Callable[[Sequence[Item]], Sequence[Item]],
        *,
        repeats: bool,
        titles: prompt.Titles,
    ) -> None:
        """Only what `admit` returns can go in. With `repeats`, the same words from different days both do."""
        self._admit = admit
        self._repeats = repeats
        self._titles = titles
        self.room = room
        self.unused: list[Item] = []
        self._slots: list[_Slot] = []
        self._headings: frozenset[str] = frozenset()
        self._alike: defaultdict[Hashable, list[_Slot]] = defaultdict(list)
        """The slots by message, memory and wording, so that a repeat is found without a search."""
        self._flipped: list[_Slot] = []
        """Those filled or emptied by the attempt in hand."""

    @property
    def used(self) -> list[Item]:
        return [slot.item for slot in self._slots if slot.filled]

    def priced(self) -> list[Item]:
        """What is used, as a receipt shows it."""
        return [slot.item.but(tokens=int(slot.cost), needs=()) for slot in self._slots if slot.filled]

    def reserve(self, tokens: float) -> bool:
        """Set room aside for something that is not an item, if there is enough."""
        fits = tokens <= self.room
        self.room -= tokens if fits else 0
        return fits

    def take(self, items: Sequence[Item], share: float) -> list[Item]:
        """Take the items that fit in a share, and return those that did not."""
        floor = max(0.0, self.room - share)
        return [item for item in self._admit(items) if not self._attempt([item, *item.needs], floor)]

    def take_all(self, items: Sequence[Item], share: float) -> bool:
        """All of them within a share, or none."""
        return self._attempt(
            [each for item in self._admit(items) for each in (item, *item.needs)], max(0.0, self.room - share)
        )

    def lengthen_turns(self, turns: Sequence[Item], fits: Callable[[Sequence[Item]], bool]) -> bool:
        """Put these in place of the recent turns, if they lose none of their words and the whole `fits`.

        It is the last thing done to a pack. Plain quotations that the turns now hold are not written twice.
        """
        turns = self._admit(turns)
        by_id = {turn.spans[0].message: turn for turn in turns if turn.spans}

        def held(item: Item) -> bool:
            if item.section == "turns" and not item.spans:  # It only stood for a document.
                return any(turn.sources[:1] == item.sources[:1] for turn in turns)
            turn = by_id.get(item.spans[0].message) if item.spans else None
            return turn is not None and _covers(turn, item)

        slots: list[_Slot] = []
        for slot in (slot for slot in self._slots if slot.filled):
            item = slot.item
            if item.section == "turns":
                if not held(item):
                    return False
            elif item.lane not in ("message", "memory") or item.mark or item.carried or not held(item):
                slots.append(slot)
            elif item.memory:
                carried = item.but(carried=True, reason=f"{item.reason}; in the recent turns")
                slots.append(_Slot(carried, 0, filled=True))
        slots += [_Slot(turn, prompt.cost(turn), filled=True) for turn in turns]
        if not fits([slot.item for slot in slots]):
            return False
        self._slots, self.room = slots, 0
        return True

    def leave_out(self, items: Sequence[Item]) -> None:
        alone, together = "No room in the budget", "No room for it and its correction"
        self.unused += [item.because(together if item.needs else alone) for item in items]

    def _attempt(self, items: Iterable[Item], floor: float) -> bool:
        room, headings, refused = self.room, self._headings, len(self.unused)
        self._flipped = []
        for item in items:
            self._put(item)
        if self.room >= min(floor, room):
            return True
        self.room, self._headings = room, headings
        del self.unused[refused:]
        for slot in self._flipped:
            slot.filled = not slot.filled
        return False

    def _put(self, item: Item) -> None:
        alike = {slot: None for key in _keys(item) for slot in self._alike.get(key, ()) if slot.filled}
        for slot in alike if item.section != "turns" else ():
            other = slot.item
            # A document with a hole in it would mislead, so it does not give way to a quotation.
            if _covers(other, item) and (item.section != "documents" or is_fixed(other)):
                return self._carry(item, other) if other.section == "turns" else None
            if _covers(item, other) and other.standing and not (is_fixed(other) or item.standing):
                self._flip(slot)
                self._carry(other, item)
            elif _covers(item, other) and _movable(other):
                self._flip(slot)
                if item.section != "documents" and (item.memory is None or other.memory):
                    item = other.but(text=item.text, spans=item.spans, mark=item.mark or other.mark)
            elif _same_words(item, other) and not (self._repeats and _day(item) != _day(other)):
                # Of two sayings the later one stays, or an old value could seem to be the newest.
                if not (_movable(other) and _when(item) > _when(other)):
                    return self.unused.append(item.because("The same words are already in the context"))
                self._flip(slot)
        if headings := frozenset(prompt.headings(item, self._titles)) - self._headings:
            self.room -= sum(map(weigh, sorted(headings)))
            self._headings |= headings
        slot = self._fill(item, prompt.cost(item))
        for key in _keys(item):
            self._alike[key].append(slot)
        return None

    def _carry(self, item: Item, carrier: Item) -> None:
        """A memory whose words are in a longer quotation is in the context, and costs nothing more."""
        if item.memory and not any(slot.filled for slot in self._alike["carried", item.memory]):
            where = "in the recent turns" if carrier.section == "turns" else "in a recalled message"
            carried = item.but(carried=True, reason=f"{item.reason}; {where}")
            self._alike["carried", item.memory].append(self._fill(carried, 0))

    def _fill(self, item: Item, cost: float) -> _Slot:
        self._slots.append(slot := _Slot(item, cost))
        self._flip(slot)
        return slot

    def _flip(self, slot: _Slot) -> None:
        slot.filled = not slot.filled
        self.room += -slot.cost if slot.filled else slot.cost
        self._flipped.append(slot)


def _keys(item: Item) -> list[Hashable]:
    quoting = [("message", item.spans[0].message), ("words", item.text)] if item.spans else []
    return [*quoting, ("memory", item.memory)] if item.memory else [*quoting]


def _covers(outer: Item, inner: Item) -> bool:
    if not inner.spans:
        return inner.memory is not None and inner.memory == outer.memory
    return all(any(span.covers(each) for span in outer.spans) for each in inner.spans)


def _same_words(a: Item, b: Item) -> bool:
    return bool(a.spans and b.spans) and (a.text, a.speaker, a.mark) == (b.text, b.speaker, b.mark)


def is_fixed(item: Item) -> bool:
    """Whether its words mean something else anywhere else in the prompt: a turn, a step or an instruction.

    The profile stays put too, so that the system message does not change with what is recalled.
    """
    return item.section in ("turns", "workflow", "instructions", "profile", "documents")


def _movable(item: Item) -> bool:
    """The system message and the recent turns stay as they are, for the sake of providers' caches."""
    return not (is_fixed(item) or item.standing)


def _when(item: Item) -> tuple[float, int]:
    return item.said_at.timestamp() if item.said_at else 0, item.place


def _day(item: Item) -> int:
    return item.said_at.toordinal() if item.said_at else 0
