"""The unsure memories, about which the person has yet to say whether to always keep them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from ...engine.model.memory import LogEntry, Memory
from ..visit import Visit

_IN_SIGHT = timedelta(days=1)
"""How long the question under a message is enough."""
_JUST_NOW = timedelta(minutes=10)


@dataclass(frozen=True)
class Questions:
    unsure: Sequence[Memory]
    answered: Sequence[LogEntry]
    """What the person's last tap changed, while its undo is still worth having at hand."""


async def questions(visit: Visit) -> Questions:
    memories, now = visit.entity.memories, visit.entity.clock.now()
    answers = [entry for entry in await memories.answers(visit.person) if now - entry.at < _JUST_NOW]
    last = [entry for entry in answers if (entry.at, entry.reason) == (answers[0].at, answers[0].reason)]
    return Questions(await memories.unsure(visit.person), last)


async def waiting(visit: Visit) -> int:
    """How many there are, if any is under an old message, as an upgrade or an import leaves them."""
    unsure, now = await visit.entity.memories.unsure(visit.person), visit.entity.clock.now()
    return len(unsure) if any(now - memory.said_at > _IN_SIGHT for memory in unsure) else 0
