"""What may enter a context for a hosted model. Every item of every lane is checked here as it is packed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from ..model.marks import Clearance
from ..model.receipt import Item
from ..runtime.masking import masked, masked_quotation
from .loaded_memories import LoadedMemories

LOCAL_ONLY = "Local-only, and this model is hosted"
CORRECTION_STAYS = "What may correct it is local-only"
MASKED = "A key or card number was masked before the prompt left this machine."


@dataclass
class Border:
    known: LoadedMemories
    clearance: Clearance | None
    """None for a model on this machine, which may be shown anything."""
    stopped: list[Item] = field(default_factory=list[Item])
    """What was kept back, each with the reason."""
    _altered: set[str] = field(default_factory=set[str])

    def admit(self, items: Sequence[Item]) -> Sequence[Item]:
        """Those that may go, with their keys masked."""
        if self.clearance is None:
            return items
        return [self._masked(item) for item in items if self.allows(item)]

    def allows(self, item: Item) -> bool:
        if self.clearance is None or self.clearance.cleared is None or item.lane == "persona":
            return True
        if reason := self._why_not(item, self.clearance):
            self.stopped.append(item.because(reason))
        return not reason

    def mask(self, text: str) -> str:
        return text if self.clearance is None else self._noted(text, masked(text))

    def has_masked(self, texts: Iterable[str]) -> bool:
        return not self._altered.isdisjoint(texts)

    def _why_not(self, item: Item, clearance: Clearance) -> str | None:
        def cleared(each: Item) -> bool:
            return clearance.allows([*each.sources, *(span.message for span in each.spans)], each.text)

        if not cleared(item):
            return LOCAL_ONLY
        # A recent turn lists no corrections, since it counts on later turns to bring them.
        known = self.known
        stated = [m for own in item.spans for span, m in known.marks(own.message) if span.overlaps(own)]
        corrections = [each for memory in stated for each in known.corrections(memory)]
        travel = all(map(cleared, item.needs)) and all(
            clearance.allows(m.sources, m.text) for m in corrections
        )
        return None if travel else CORRECTION_STAYS

    def _masked(self, item: Item) -> Item:
        message = self.known.messages.get(item.spans[0].message) if item.spans else None
        text = masked_quotation(item.text, message.text, item.spans) if message else masked(item.text)
        return replace(item, text=self._noted(item.text, text), needs=tuple(map(self._masked, item.needs)))

    def _noted(self, text: str, altered: str) -> str:
        if altered != text:
            self._altered.add(altered)
        return altered
