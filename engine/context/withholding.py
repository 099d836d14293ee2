"""What the egress filter means for one item of a hosted model's context."""

from ..model.receipt import Item
from ..runtime.egress import EgressFilter
from ..runtime.masking import Secrets, masked, masked_quotation
from .loaded_memories import LoadedMemories

LOCAL_ONLY = "Local-only, and this model is hosted"
CORRECTION_STAYS = "What may correct it is local-only"
MASKED = "A password, key or card number was masked for the hosted model."


def why_withheld(item: Item, egress: EgressFilter, known: LoadedMemories) -> str | None:
    """None if it may go, and so may everything that corrects it."""

    def allowed(each: Item) -> bool:
        return egress.allows([*each.sources, *(span.message for span in each.spans)], each.text)

    if not egress.has_marks or item.lane == "persona":
        return None
    if not allowed(item):
        return LOCAL_ONLY
    # A recent turn lists no corrections, since it counts on later turns to bring them.
    stated = [m for own in item.spans for span, m in known.marks(own.message) if span.overlaps(own)]
    corrections = [each for memory in stated for each in known.corrections(memory)]
    travel = all(map(allowed, item.needs)) and all(egress.allows(m.sources, m.text) for m in corrections)
    return None if travel else CORRECTION_STAYS


def masked_text(item: Item, known: LoadedMemories, secrets: Secrets) -> str:
    message = known.messages.get(item.spans[0].message) if item.spans else None
    if message:
        return masked_quotation(item.text, message.text, item.spans, secrets)
    return masked(item.text, secrets)
