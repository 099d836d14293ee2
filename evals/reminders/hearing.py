"""Saying a case to a real entity, and noting what it stored and answered."""

from dataclasses import dataclass, replace
from datetime import UTC

from ...engine.model.journal import new_id
from ...engine.model.plans import Plan
from ..replay import Player
from .cases import Case


@dataclass(frozen=True)
class Heard:
    case: Case
    plans: tuple[Plan, ...]
    """All that are pending afterwards."""
    reply: str
    """To the last message."""


async def hear(player: Player, case: Case) -> Heard:
    """From a new person. The clock stands still, so "in an hour" means the same in a second message."""
    entity, locale, reply = player.entity, "en-US" if case.month_first else "en-GB", ""
    player.clock.set(case.now.astimezone(UTC))
    person = await entity.save_person(replace(await entity.person(new_id()), zone=case.zone, locale=locale))
    for text in case.messages:
        exchange = await entity.conversation.send(person, text)
        reply = (await entity.replies.finished(exchange.reply)).text
        await entity.settle()
    return Heard(case, tuple(await entity.plans.pending(person)), reply)
