"""A step of the tick is one function and one line of wiring."""

from functools import partial

from perdure.engine.model.memory import change
from perdure.engine.tick.step import Step, Trigger


async def pin_what_is_shouted(memories, event):
    made = await memories.citing(event.person, [message.id for message in event.messages])
    return [
        change("pinned", each, "You said it loudly", source=each.sources[0], pinned=True)
        for each in made
        if each.text.isupper()
    ]


async def test_a_new_steps_changes_are_committed_logged_and_can_be_undone(life):
    life.entity.ticker.steps.append(Step(Trigger.LIVE, partial(pin_what_is_shouted, life.store.memories)))
    await life.tell("I LIVE IN DUNDEE.", "I prefer oat milk.")
    assert [memory.pinned for memory in await life.memories()] == [True, False]

    [entry] = [each for each in await life.store.memories.log(life.me.id) if each.action == "pinned"]
    assert entry.reason == "You said it loudly"
    assert not entry.reverted.pinned


async def test_a_step_runs_only_on_its_trigger(life):
    seen = []

    async def watch(event):
        seen.append(event.trigger)

    life.entity.ticker.steps.append(Step(Trigger.CLOCK, watch))
    await life.tell("I live in Dundee.")
    assert seen == []
    await life.later(hours=1)
    assert seen == [Trigger.CLOCK]
