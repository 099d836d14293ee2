"""A rebuild repairs what was derived, and keeps what the person decided."""

import pytest

from perdure.engine.model.memory import change
from perdure.engine.tick.supersession import retire
from support.command import perdure, refusal
from support.exports import bring, chatgpt
from support.model_reading import finding, numbered, stated
from support.model_server import ModelServer
from support.people import stored_bytes

BEES, KITES = "Я держу пчёл.", "Я запускаю воздушных змеев."
"""The fitted reader cannot read this script, so any memory of these is the model's."""


async def rebuild(life):
    return [left async for left in life.entity.rebuilder.rebuild(life.me)]


async def everything(life):
    memories = await life.memories("live", "cold", "superseded", "expired", "merged", "retracted")
    plans = [dict(row) for row in await life.store.database.read.all("SELECT * FROM plans")]
    cards = await life.entity.subjects.cards(life.me)
    return memories, plans, cards, [message.text for message in await life.messages()]


async def run(life, sql):
    async with life.store.database.transaction() as tx:
        await tx.run(sql)


async def test_corrections_erasures_and_reminders_are_left_as_they_are(real_life):
    life = real_life
    entity, me = life.entity, life.me
    for text in [
        "I live in Leeds.", "I drive a Skoda.", "I love olives.", "My sister Zuleika lives in Hull.",
        "I play the oboe.", "I own a canoe.", "I work at Arup.", "Remind me tomorrow at 9 to ring the vet.",
        "I moved to Porto.", "I hate olives.", "I work at Pellham now.", "I play the oboe.",
        "I fed my sourdough starter with rye.", "My sourdough bread came out flat.",
        "I baked sourdough bread in a cast iron pot.", "How long should sourdough prove?",
        "Why is my sourdough bread so dense?",
    ]:  # fmt: skip
        await life.tell(text)
        await life.later(days=1)
    log = {(e.action, e.memory.text): e for e in await life.store.memories.log("me")}
    await entity.memories.edit(me, log["remembered", "I drive a Skoda."].memory.id, "I drive a red Skoda.")
    await entity.memories.pin(me, log["remembered", "I hate olives."].memory.id, True)
    await entity.memories.mute(me, log["remembered", "I play the oboe."].memory.id, True)
    for undone in (("remembered", "I own a canoe."), ("superseded", "I live in Leeds.")):
        await entity.memories.undo(me, log[undone].key)
    [sister] = await entity.subjects.find(me, "Zuleika")
    await entity.subjects.rename(me, sister.subject.id, "Zu")
    [facet] = await life.memories(kinds=["facet"])
    await entity.forgetting.erase(me, await entity.forgetting.preview_text(me, "Pellham"))
    await entity.forgetting.erase(me, await entity.forgetting.preview_memory(me, facet.id))
    before = await everything(life)
    await rebuild(life)
    await entity.tick()
    assert await everything(life) == before


async def test_what_is_lost_or_was_wrongly_derived_is_put_right(life):
    said = [
        "I live in Leeds.",
        "I have a cat.",
        "I own a canoe.",
        "I moved to Porto.",
        "I am allergic to sesame.",
    ]
    await life.tell(*said)
    cat, canoe, _, allergy = await life.memories()
    wrong = [*retire(cat, canoe, reason="A mistake"), change(None, allergy, critical=False)]
    await life.store.memories.apply("me", wrong, life.clock.now())
    await run(life, "DELETE FROM memories WHERE text LIKE '%Leeds%'")
    await rebuild(life)
    assert (await life.texts(), await life.texts("superseded")) == (said[1:], said[:1])
    assert (await life.memories())[-1].critical


@pytest.mark.sqlite
async def test_a_model_reads_only_once_its_cost_is_accepted_and_resumes_after_the_cap(life):
    await life.tell(*(f"{BEES} It is week {number}." for number in range(9)), KITES)
    flags = ["--data-dir", life.folder]
    with ModelServer(default=finding(stated(KITES))) as model:
        await life.use(model)
        await life.entity.background_model.set_cap(1)
        assert perdure("rebuild", *flags).returncode == 0
        declined = refusal(perdure("rebuild", "--with-model", *flags, input="n\n"))
        assert "10 messages: about 2 calls" in declined
        assert (model.requests, await life.entity.rebuilder.left(life.me, "refine")) == ([], 0)
        assert "2 messages left" in refusal(perdure("rebuild", "--with-model", *flags, input="y\n"))
        await life.entity.background_model.set_cap(10)
        assert perdure("rebuild", "--with-model", "--yes", *flags).returncode == 0
        assert [len(numbered(request)) for request in model.requests] == [8, 2]
    assert KITES in await life.texts("live", "cold")


async def test_a_model_reads_a_message_that_was_sent_a_moment_ago(life):
    rebuilder = life.entity.rebuilder
    with ModelServer(default=finding(stated(KITES))) as model:
        await life.use(model)
        await life.tell(KITES)
        steps = [left async for left in rebuilder.with_a_model(life.me, await rebuilder.for_a_model(life.me))]
        assert (steps, len(model.requests)) == ([1, 0], 1)


async def test_a_model_that_keeps_failing_stops_it_with_nothing_skipped(life):
    await life.tell(*(f"{BEES} It is week {number}." for number in range(30)))
    rebuilder = life.entity.rebuilder
    with ModelServer(default="no JSON") as model:
        await life.use(model)
        steps = [left async for left in rebuilder.with_a_model(life.me, await rebuilder.for_a_model(life.me))]
        assert len(model.requests) < 10
    assert (steps, await rebuilder.left(life.me, "refine")) == ([30], 30)


@pytest.mark.sqlite
async def test_the_command_restores_lost_memories(life):
    await life.tell("I live in Leeds.")
    await run(life, "DELETE FROM memories")
    result = perdure("rebuild", "--data-dir", life.folder)
    assert "1 added" in result.stdout, result.stderr
    assert await life.texts("live", "cold") == ["I live in Leeds."]


async def test_what_was_erased_from_an_import_survives_neither_a_second_import_nor_a_rebuild(life):
    export, forgetting = [chatgpt("I owe Bramwell 900 euros.")], life.entity.forgetting
    await bring(life, export)
    assert "900 euros" in await life.prompt("What do I owe?")
    await forgetting.erase(life.me, await forgetting.preview_text(life.me, "I owe Bramwell 900 euros."))
    await bring(life, export)
    await rebuild(life)
    assert "900" not in await life.prompt("What do I owe?")
    assert b"bramwell" not in stored_bytes(life.folder)
