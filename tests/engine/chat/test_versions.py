"""Edits and regenerations keep earlier versions, of which only the chosen one counts."""

import io
import threading

import pytest

from perdure.adapters.archive.writer import write_export
from perdure.engine.model.errors import NotFound
from support.life import START, open_life
from support.model_server import ModelServer, Reply
from support.privacy import heard, on_disk


@pytest.fixture
async def model(life):
    with ModelServer("openrouter", default="I see.") as started:
        await life.use(started)
        yield started


async def edit(life, id, text):
    life.wait(minutes=1)
    return await life.finish(await life.entity.conversation.edit(life.me, id, text))


async def again(life, reply):
    life.wait(minutes=1)
    return await life.finish(await life.entity.conversation.regenerate(life.me, reply.id))


async def choose(life, id):
    await life.entity.conversation.choose(life.me, id)
    await life.entity.settle()


async def shown(life):
    messages = await life.messages()
    assert (await life.entity.history.totals(life.me)).messages == len(messages)
    found = await life.entity.history.versions(life.me, messages)
    return [(m.text, found[m.id].number, len(found[m.id].ids)) for m in messages]


async def export_of(life):
    await write_export(life.store, life.me, START, "jsonl", export := io.BytesIO())
    return export.getvalue()


async def load(life, export):
    (file := life.folder / "export").write_bytes(export)
    await life.entity.imports.read(await life.entity.imports.begin(life.me, str(file), file.name))


async def test_only_the_chosen_reply_is_found_and_put_in_prompts(life, model):
    model.queue("Take the ferry", "Take the sleeper train", "Take the bus")
    first = await life.say("How should I travel?")
    totals = await life.entity.history.totals(life.me)
    await again(life, await again(life, first))
    assert (await shown(life))[1] == ("Take the bus", 3, 3)

    await choose(life, first.id)
    assert await shown(life) == [("How should I travel?", 1, 1), ("Take the ferry", 1, 3)]
    assert (await life.entity.history.totals(life.me)).tokens == totals.tokens
    assert first.id in [m.id for m in await life.entity.history.search(life.me, "ferry")]
    for days in (0, 5):
        life.wait(days=days)
        prompt = await life.prompt("What should I take to travel?")
        assert "ferry" in prompt and "sleeper" not in prompt and "the bus" not in prompt


async def test_an_earlier_message_brings_back_its_chosen_reply_memories_and_plans(life, model):
    await life.tell("I live in Leeds.")
    model.queue("Lovely", "Splendid", "Buzzing")
    first = await life.say("I moved to Porto. Remind me to buy stamps tomorrow at 5pm.")
    await again(life, first)
    await choose(life, first.id)
    memories = await life.texts()
    second = await edit(life, first.reply_to, "I keep bees.")
    assert await life.texts() == ["I live in Leeds.", "I keep bees."]

    for _ in range(2):
        await choose(life, first.reply_to)
        assert [each[1:] for each in await shown(life)] == [(1, 1), (1, 2), (1, 2)]
        assert (await life.messages())[-1].text == "Lovely"
        assert await life.texts() == memories and "I moved to Porto." in memories
        assert await life.texts("superseded") == ["I live in Leeds."]
        assert len(await life.store.plans.pending(life.me.id)) == 1
        assert "bees" not in await life.prompt("What do I keep?")

        await choose(life, second.reply_to)
        assert (await shown(life))[1:] == [("I keep bees.", 2, 2), ("Buzzing", 1, 1)]
        assert await life.texts() == ["I live in Leeds.", "I keep bees."]
        assert await life.store.plans.pending(life.me.id) == []


async def test_a_message_that_had_no_reply_comes_back_alone(life, model):
    message = await life.tell("I keep bees.")
    reply = await edit(life, message.id, "I keep hens.")
    await choose(life, message.id)
    assert await shown(life) == [("I keep bees.", 1, 2)]
    with pytest.raises(NotFound):
        await choose(life, reply.id)
    with pytest.raises(NotFound):
        await life.entity.conversation.choose(await life.entity.person("dag"), reply.reply_to)
    await choose(life, reply.reply_to)
    assert await shown(life) == [("I keep hens.", 2, 2), ("I see.", 1, 1)]


async def test_a_regeneration_that_fails_or_is_stopped_empty_leaves_the_good_reply(life, model):
    gate = threading.Event()
    model.queue(
        "Take the ferry", Reply("Take a", error="upstream closed"), Reply("Late", gate=gate, gate_after=0)
    )
    good = await life.say("How should I travel?")
    assert (await again(life, good)).status == "failed"
    assert (await shown(life))[1] == ("Take the ferry", 1, 2)
    assert "upstream closed" in (await life.entity.history.versions(life.me, [good]))[good.id].error

    exchange = await life.entity.conversation.regenerate(life.me, good.id)
    await life.entity.conversation.stop(life.me, exchange.reply.id)
    gate.set()
    await life.entity.settle()
    assert (await shown(life))[1] == ("Take the ferry", 1, 2)
    assert good.id in [m.id for m in await life.entity.history.search(life.me, "ferry")]


async def test_choosing_stops_a_reply_in_progress(life, model):
    gate = threading.Event()
    model.queue("Take the ferry", Reply("Late", gate=gate, gate_after=0))
    first = await life.say("How should I travel?")
    await life.entity.conversation.edit(life.me, first.reply_to, "How should I pack?")
    await choose(life, first.reply_to)
    gate.set()
    assert await shown(life) == [("How should I travel?", 1, 2), ("Take the ferry", 1, 1)]


async def test_what_is_erased_from_an_unchosen_version_does_not_come_back(life, model):
    model.queue("So 4471 opens it.")
    first = await life.say("My gate code is 4471. I keep bees.")
    await edit(life, first.reply_to, "I keep hens.")
    forgetting = life.entity.forgetting
    await forgetting.erase(life.me, await forgetting.preview_text(life.me, "4471"))
    await choose(life, first.reply_to)
    assert await life.texts() == ["I keep bees."]
    assert b"4471" not in on_disk(life.folder) + await export_of(life)


async def test_a_mark_made_while_a_version_was_unchosen_holds_it_and_its_reply(life, model):
    model.queue("Bring your referral letter.")
    first = await life.say("I attend the Quillfeather clinic.")
    await edit(life, first.reply_to, "I keep hens.")
    await life.entity.local_only.keep_topic(life.me, "clinic")
    await choose(life, first.reply_to)
    model.requests.clear()
    life.wait(days=1)
    await life.say("What should I bring?")
    assert "What should I bring?" in heard(model)
    assert "Quillfeather" not in heard(model) and "referral" not in heard(model)


async def test_an_export_carries_every_version_and_an_old_one_does_not_undo_a_choice(
    life, model, tmp_path_factory
):
    model.queue("Buzzing", "Clucking")
    first = await life.say("I keep bees.")
    second = await edit(life, first.reply_to, "I keep hens.")
    old = await export_of(life)
    await choose(life, first.reply_to)
    await life.tell("Good night.")
    expected = await shown(life)

    async with open_life(tmp_path_factory.mktemp("elsewhere")) as moved:
        await load(moved, await export_of(life))
        assert await shown(moved) == expected
        await load(moved, old)
        assert await shown(moved) == expected
        await choose(moved, second.reply_to)
        assert (await shown(moved))[:2] == [("I keep hens.", 2, 2), ("Clucking", 1, 1)]
        assert await moved.texts() == ["I keep hens."]


async def test_only_the_chosen_reply_is_a_version_of_its_document(life, model):
    def script(unit):
        lines = "\n".join(f"    total += weigh(crates[{n}], '{unit}')" for n in range(8))
        return f"Here is scales.py:\n\n```python\ndef load(crates, total):\n{lines}\n    return total\n```"

    async def filed():
        versions = await life.store.database.read.all("SELECT id FROM document_versions")
        life.wait(days=2)
        prompt = await life.prompt("Show me the latest scales.py")
        return len(versions), "ounces" in prompt, "grams" in prompt

    model.queue(script("ounces"), script("grams"), Reply("", error="upstream closed"))
    first = await life.say("Write scales.py, to add up the crates.")
    await again(life, first)
    assert await filed() == (1, False, True)
    await choose(life, first.id)
    assert await filed() == (1, True, False)
    await again(life, first)
    assert await filed() == (1, True, False)
