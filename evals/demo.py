"""The demo: a sample life, model-written, lived through the real engine so that each reply has a receipt."""

from collections.abc import AsyncGenerator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from importlib import resources

from ..adapters.wiring import Config, open_entity
from ..engine.entity import Entity
from ..engine.model.journal import Message, Person, new_id
from ..engine.ports.embedder import Embedder
from ..engine.runtime.worker import MESSAGE_JOBS
from .clock import ManualClock
from .sample_senses import sample_surroundings, sense_a_month
from .script import Event, read_script

_WRITER = "sample reply"
"""Stands where a model's name would, since these replies come from the script."""


async def live_sample_life(config: Config, embedder: Embedder) -> AsyncGenerator[int]:
    """Fill an empty data directory, yielding the number of turns after each.

    The life is moved by whole weeks, to end within the last one.
    """
    events = read_script((resources.files("perdure.evals") / "sample_life.jsonl").read_bytes())
    end = max(event.at for event in events if event.at)
    shift = timedelta(weeks=(datetime.now(UTC) - end - timedelta(hours=1)).days // 7)
    clock = ManualClock(end)
    today = datetime.now(UTC)
    async with open_entity(
        config, clock=clock, embedder=embedder, surroundings=sample_surroundings(today)
    ) as entity:
        await entity.change_settings(name="Wren")
        person = await entity.save_person(replace(await entity.person(), name="Noor", welcomed=True))
        for message, reply in zip(events[::2], events[1::2], strict=True):
            at = (
                message.at.replace(tzinfo=person.tz) + shift
                if message.at
                else clock.now() + timedelta(minutes=2)
            )
            await _remind_until(entity, person, clock, at)
            if message.at == end:  # The last sitting has readings to draw on.
                await sense_a_month(entity, clock, at)
            clock.set(min(at, datetime.now(UTC)))
            await _exchange(entity, person, message, reply)
            yield len(events) // 2
        clock.set(today)
        await entity.senses.poller.poll_due()


async def _remind_until(entity: Entity, person: Person, clock: ManualClock, end: datetime) -> None:
    """Reminders are given on time between the turns, and seen to within a day."""
    while waking := await entity.store.plans.waking(end, 1):
        clock.set(waking[0].wake_at or end)
        await entity.notifications.speak()
    for plan in await entity.plans.pending(person):
        if plan.reminded_at and end - plan.reminded_at > timedelta(days=1):
            await entity.plans.finish(person, plan.id)


async def _exchange(entity: Entity, person: Person, said: Event, answered: Event) -> None:
    receipt = await entity.recall(person, said.text)
    message = await entity.conversation.record(person, said.text)
    reply = Message(
        person.id, new_id(), "assistant", answered.text, message.said_at, message.stored_at,
        reply_to=message.id, model=_WRITER,
    )  # fmt: skip
    await entity.store.journal.append([reply], MESSAGE_JOBS)
    await entity.store.receipts.save(person.id, reply.id, receipt)
    await entity.tick()
