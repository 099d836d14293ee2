"""What to say under a message about the plans that it changed or brought up."""

from collections.abc import Sequence

from ...engine.model.journal import Message
from ...engine.model.plans import PlanEntry
from ..visit import Visit


async def plan_notes_under(visit: Visit, messages: Sequence[Message]) -> dict[str, list[PlanEntry]]:
    """By message id. A change that has been undone has no note."""
    ids = [message.id for message in messages if message.status != "writing"]
    notes: dict[str, list[PlanEntry]] = {}
    log = await visit.entity.plans.log(visit.person, sources=ids, limit=2_000) if ids else []
    for entry in reversed(log):
        if entry.source and entry.change.action != "asked" and not entry.undone:
            notes.setdefault(entry.source, []).append(entry)
    return notes
