"""Decay: what has a shelf life expires, and what goes unused goes cold. Nothing is deleted."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from ..model.memory import Change, Memory, change


def decay(memories: Iterable[Memory], now: datetime) -> Iterator[Change]:
    for memory in memories:
        source = memory.sources[0] if memory.sources else None
        if memory.holds and memory.expires_at and memory.expires_at <= now:
            yield change("expired", memory, "Its time ran out", source=source, state="expired")
        elif memory.state == "live" and memory.cold_at and memory.cold_at <= now:
            days = (memory.cold_at - memory.touched_at).days
            yield change("cooled", memory, f"It had not come up for {days} days", source=source, state="cold")
