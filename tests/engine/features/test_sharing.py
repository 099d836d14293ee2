import asyncio
import json
import threading

import pytest

from perdure.engine.model.errors import BadInput, NotFound
from perdure.engine.model.shares import UNSHARED
from support.life import eventually
from support.model_server import ModelServer, Reply
from support.people import invited, stored_bytes, turn_on

ASKED = "Where does Noor live?"


@pytest.fixture
async def dag(life):
    await turn_on(life.entity)
    return await invited(life.entity, "dag")


@pytest.fixture
async def shared(life, dag):
    await life.tell("I live in Tromsund.", "My cat is called Miso.")
    memory = (await life.memories())[0]
    await life.entity.sharing.share(life.me, memory.id)
    return memory


@pytest.fixture
async def model(life):
    with ModelServer("ollama") as server:
        await life.use(server)
        yield server


async def test_a_secret_reaches_nothing_that_is_sent_for_a_flatmate(life, dag, model):
    for _ in range(6):
        await life.say("I'm interviewing at Pellham, don't tell anyone.")
        await life.later(days=1)
    assert "Pellham" in json.dumps(model.requests)
    model.requests.clear()
    for text in (
        "Any news about Noor's work?",
        "Who is interviewing, and where?",
        "What do you know about me?",
    ):
        reply = await life.say(text, dag)
        assert "Pellham" not in repr(await life.store.receipts.get(dag.id, reply.id))
    assert model.requests and "Pellham" not in json.dumps(model.requests)


async def test_only_what_was_shared_travels_and_it_is_attributed(life, dag, shared):
    assert 'noor: "I live in Tromsund." (shared by noor' in await life.prompt(ASKED, dag)
    assert "noor shared this" in (await life.say(ASKED, dag)).text
    assert "Miso" not in await life.prompt("What is Noor's cat called?", dag)
    assert "Tromsund" not in await life.prompt("How do I sort a spreadsheet?", dag)
    with pytest.raises(NotFound):
        await life.entity.sharing.share(dag, (await life.memories())[1].id)
    await life.entity.sharing.unshare(dag, shared.id)
    assert await life.entity.sharing.from_others(dag)


async def test_nobody_supersedes_anybody_else(life, dag, shared):
    await life.tell(
        "I live in Leeds.", "Noor moved to Porto.", "Noor no longer lives in Tromsund.", person=dag
    )
    await life.say(ASKED, dag)
    await life.entity.sharing.share(dag, (await life.memories(person=dag))[0].id)
    await life.later(days=1)
    assert "I live in Tromsund." in await life.texts()
    assert "I live in Leeds." in await life.texts(person=dag)
    assert "I live in Tromsund." not in await life.texts(person=dag)


@pytest.mark.parametrize("change", ["moves", "rewords", "mutes", "local"])
async def test_a_share_that_may_be_stale_is_held_back_with_its_private_correction(life, dag, shared, change):
    await {
        "moves": lambda: life.tell("I moved to Porto."),
        "rewords": lambda: life.entity.memories.edit(life.me, shared.id, "I live in Porto."),
        "mutes": lambda: life.entity.memories.mute(life.me, shared.id, True),
        "local": lambda: life.entity.local_only.keep_topic(life.me, "Tromsund"),
    }[change]()
    prompt = await life.prompt(ASKED, dag)
    assert "Tromsund" not in prompt and "Porto" not in prompt


async def test_what_is_local_only_cannot_be_shared(life, dag, shared):
    await life.entity.local_only.keep_memory(life.me, shared.id)
    with pytest.raises(BadInput, match="local-only"):
        await life.entity.sharing.share(life.me, shared.id)


@pytest.mark.parametrize("how", ["unshare", "erase", "reword and erase"])
async def test_taking_it_back_clears_other_peoples_replies_receipts_and_contexts(life, dag, shared, how):
    replies = [await life.say(ASKED, dag)]
    with ModelServer("ollama") as model:
        await life.use(model)
        model.queue("Up north, in Tromsund. Shall I find a train?", "Trains to Tromsund leave hourly.")
        replies += [await life.say(ASKED, dag), await life.say("Yes please", dag)]
    assert all("Tromsund" in reply.text for reply in replies)

    if how == "unshare":
        await life.entity.sharing.unshare(life.me, shared.id)
    else:
        if how != "erase":
            await life.entity.memories.edit(life.me, shared.id, "I live in the north.")
        forgetting = life.entity.forgetting
        await forgetting.erase(life.me, await forgetting.preview_text(life.me, "Tromsund"))
        assert b"tromsund" not in stored_bytes(life.folder)
    await life.entity.settle()
    receipts = [await life.store.receipts.get(dag.id, reply.id) for reply in replies]
    seen = repr([receipts, await life.messages(dag), await life.receipt(ASKED, dag)])
    assert "Tromsund" not in seen
    assert UNSHARED in seen and "Shall I find a train?" in seen


async def test_a_reply_that_is_being_written_from_it_is_stopped(life, dag, shared, model):
    gate = threading.Event()
    model.queue(Reply("She lives in Tromsund.", gate=gate))
    exchange = await life.entity.conversation.send(dag, ASKED)
    await eventually(lambda: life.store.receipts.get(dag.id, exchange.reply.id))
    await life.entity.sharing.unshare(life.me, shared.id)
    gate.set()
    assert "Tromsund" not in (await life.finish(exchange)).text


@pytest.mark.sqlite
@pytest.mark.slow
async def test_two_people_lose_nothing_during_upkeep_and_a_backup(life, dag):
    async def talk(person):
        for n in range(50):
            await life.entity.conversation.send(person, f"Note {n} of {person.id}")

    await asyncio.gather(
        talk(life.me), talk(dag), life.entity.tick(), life.store.backups.make(life.clock.now())
    )
    for person in (life.me, dag):
        messages = [await life.entity.replies.finished(each) for each in await life.messages(person)]
        assert [m.text for m in messages if m.role == "user"] == [
            f"Note {n} of {person.id}" for n in range(50)
        ]
        assert {m.status for m in messages} == {"complete"}


async def test_no_write_waits_for_a_model_that_is_answering_someone_else(life, dag, model):
    gate = threading.Event()
    model.queue(Reply("One two three", gate=gate))
    held = await life.entity.conversation.send(life.me, "Count for me.")

    async def asked():
        return model.requests

    await eventually(asked)
    try:
        async with asyncio.timeout(30):
            await life.tell("I keep bees.", person=dag)
        assert (await life.messages())[-1].status == "writing"
    finally:
        gate.set()
    assert (await life.finish(held)).status == "complete"
