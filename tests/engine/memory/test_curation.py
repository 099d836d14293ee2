import pytest

from perdure.engine.model.errors import NotFound


async def only_memory(life, text):
    await life.tell(text)
    await life.tell(f"Noted: {text}", role="assistant")
    life.wait(days=2)
    [memory] = await life.memories()
    return memory


async def test_an_edited_memory_stands_in_for_its_source(life):
    memory = await only_memory(life, "My gate code is 4471.")
    await life.entity.memories.edit(life.me, memory.id, "My gate code is 9920.")
    prompt = await life.prompt("What is my gate code?")
    assert "9920" in prompt and "4471" not in prompt


async def test_a_pinned_memory_is_in_every_context_for_good(life):
    memory = await only_memory(life, "I repaired the garden gate yesterday.")
    await life.entity.memories.pin(life.me, memory.id, True)
    await life.later(days=3_000)
    assert "I repaired the garden gate yesterday." in await life.prompt("thanks!")


async def test_a_muted_memory_and_its_echo_stay_out_even_when_asked_for(life):
    memory = await only_memory(life, "My gate code is 4471.")
    await life.entity.memories.mute(life.me, memory.id, True)
    assert "4471" not in await life.prompt("What was my gate code?")


async def test_undoing_what_was_remembered_restores_what_it_replaced(life):
    second = await life.tell("I live in Leeds.", "I live in Porto.")
    remembered, replaced = (await life.entity.memories.notes(life.me, [second.id]))[second.id]
    assert (replaced.action, replaced.memory.text) == ("superseded", "I live in Leeds.")
    await life.entity.memories.undo(life.me, remembered.key)
    await life.later(days=1)
    assert await life.texts() == ["I live in Leeds."]


async def test_nobody_else_can_see_or_change_a_memory(life):
    memory = await only_memory(life, "I keep bees.")
    dag, memories = await life.entity.person("dag"), life.entity.memories
    [entry] = await memories.log(life.me)
    for attempt in (
        memories.story(dag, memory.id),
        memories.mute(dag, memory.id, True),
        memories.undo(dag, entry.key),
    ):
        with pytest.raises(NotFound):
            await attempt
