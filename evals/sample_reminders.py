"""The demo's reminders: given on time between the turns of the sample life, and seen to in time."""

from datetime import datetime, timedelta

from ..engine.entity import Entity
from ..engine.model.journal import Person
from .clock import ManualClock

_DONE_WITHIN = timedelta(days=1)


async def remind_until(entity: Entity, person: Person, clock: ManualClock, end: datetime) -> None:
    while waking := await entity.store.plans.waking(end, 1):
        clock.set(waking[0].wake_at or end)
        await entity.notifications.speak()
    for plan in await entity.plans.pending(person):
        if plan.reminded_at and end - plan.reminded_at > _DONE_WITHIN:
            await entity.plans.finish(person, plan.id)
