"""Reinforcement: by being restated, confirmed or really used. Being retrieved is not enough."""

from datetime import datetime

from ..model.corrections import Author
from ..model.memory import Change, Memory, change


def reinforce(
    memory: Memory, at: datetime, reason: str, source: str | None, by: Author = "tick"
) -> list[Change]:
    """At most once a day, so that one long talk is not mistaken for a lasting interest."""
    same_day = at.astimezone(memory.touched_at.tzinfo).date() <= memory.touched_at.date()
    if same_day or memory.rejected or not memory.holds:
        return []
    stronger = {"strength": memory.strength + 1, "touched_at": at, "state": "live"}
    return [change("reinforced", memory, reason, source=source, by=by, **stronger)]
