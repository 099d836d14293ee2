"""Screening outside the composer, for pages and for wordings that are not quotations."""

from collections.abc import Iterable
from datetime import datetime

from ..model.journal import Span
from ..ports.store import Store
from .loaded_memories import LoadedMemories
from .search.query import read_query
from .staleness import Staleness


async def present_screen(store: Store, person: str, messages: Iterable[str], now: datetime) -> Staleness:
    """A screen over these messages, as for a question about the present."""
    known = LoadedMemories(store, person)
    await known.load((await store.journal.get(person, list(dict.fromkeys(messages)))).values(), [])
    return Staleness(known, read_query("What is so now?", now), now)


def stands(screen: Staleness, span: Span, *, recurring: bool = False) -> bool:
    """Whether nothing in these words has been replaced, corrected, muted or outlived.

    A paraphrase cannot lose a part as a quotation can, so it is used only while all behind it stands.
    What is `recurring` happened on its day, whatever like it was said later.
    """
    message = screen.known.messages.get(span.message)
    return bool(message and message.recallable) and not any(
        memory.muted
        or memory.edited
        or (memory.revised_by and not recurring)
        or memory.state_at(screen.now) not in ("live", "cold")
        for marked, memory in screen.known.marks(span.message)
        if marked.overlaps(span)
    )
