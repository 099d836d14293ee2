"""The record of what was sent has every request that left, no other, and no words."""

import json
from dataclasses import replace

import pytest

from perdure.engine.model.errors import BadInput, PerdureError
from support.embedding import EmbeddingServer
from support.model_server import EMBEDDER, ModelServer, Refusal
from support.privacy import background_work, learn_with


async def record(life, purpose=None, person=None):
    found = await life.entity.outgoing.days(person or life.me, None, 100)
    return [each for each in found if purpose in (None, each.purpose)]


def host(server):
    return server.url.split("/")[2]


async def test_a_chat_is_recorded_with_its_size_receipt_and_messages(life, local, hosted):
    await life.use(local)
    await life.entity.models.choose_for_memory(None, enabled=False)
    told, held = await life.tell("My cat is called Miso."), await life.tell("The clinic rang.")
    await life.entity.local_only.keep_topic(life.me, "clinic")
    await life.say("Hello")
    assert await record(life) == []
    await life.use(hosted)
    reply = await life.say("What is my cat called?")
    [sent] = await record(life)
    assert (sent.host, sent.purpose, sent.reply, sent.requests) == (host(hosted), "chat", reply.id, 1)
    assert (sent.day, sent.size) == (reply.said_at.date(), len(json.dumps(hosted.requests[-1])))
    assert await life.entity.outgoing.hosts_given(life.me, [held.id]) == []
    forgetting = life.entity.forgetting
    await forgetting.erase(life.me, await forgetting.preview_text(life.me, "Miso"))
    assert await life.entity.outgoing.hosts_given(life.me, [told.id]) == [host(hosted)]
    assert await record(life, person=await life.entity.person("noor")) == []


async def test_a_refused_request_has_left_and_an_unreachable_one_has_not(life):
    with ModelServer("openrouter") as hosted:
        await life.use(hosted)
        hosted.queue(Refusal(401))
        refused = await life.say("Hello")
    with ModelServer("openrouter") as gone:
        await life.use(gone)
    unsent = await life.say("Hello again")
    assert (refused.status, refused.hosted, unsent.status, unsent.hosted) == ("failed", True, "failed", False)
    assert [each.reply for each in await record(life)] == [refused.id]


async def test_off_the_record_is_counted_and_no_more(life, hosted):
    told = await life.tell("My cat is called Miso.")
    await life.use(hosted)
    for _ in range(2):
        async for _ in life.entity.off_record.answer(life.me, "What is my cat called?"):
            pass
    assert [(each.purpose, each.reply, each.requests) for each in await record(life)] == [("chat", "", 2)]
    assert await life.entity.outgoing.hosts_given(life.me, [told.id]) == []


async def test_learning_and_deep_recall_are_told_apart(life, local, hosted):
    await life.use(local)
    await learn_with(life, hosted)
    told = await life.tell("My cat is called Miso.", "I keep bees in the garden.", "My bees swarmed in May.")
    await background_work(life)
    assert await life.entity.outgoing.hosts_given(life.me, [told.id]) == [host(hosted)]
    await life.entity.change_settings(deep=True)
    reply = await life.say("What should I do about my bees this year?")
    assert [each.reply for each in await record(life, "deep recall")] == [reply.id]
    assert {each.purpose for each in await record(life)} == {"memory", "deep recall"}
    assert sum(each.requests for each in await record(life)) == len(hosted.requests)


async def test_a_hosted_embedder_is_recorded(life):
    with EmbeddingServer("openrouter", 64) as server:
        await life.entity.models.connect(server.connection)
        await life.entity.reindexing.choose_from_provider(server.name, EMBEDDER, may_leave=True)
        await life.entity.embedder.prepare()
        told = await life.tell("My cat is called Miso.")
        assert await record(life, "embedding")
        assert await life.entity.outgoing.hosts_given(life.me, [told.id]) == [host(server)]


async def test_senses_are_recorded_without_their_addresses(sensing, outside):
    await outside.turn_on(sensing.entity, "weather", "calendar")
    [sent] = await record(sensing)
    assert (sent.host, sent.purpose, sent.requests) == (host(outside), "senses", len(outside.requests))


async def test_a_webhook_is_recorded_only_if_it_is_reached(life):
    notifications = life.entity.notifications
    with ModelServer("openai") as gone:
        pass
    with ModelServer("openai") as refusing:
        for server in (gone, refusing):
            await notifications.save_reach(replace(await notifications.reach(life.me), webhook=server.url))
            with pytest.raises(PerdureError):
                await notifications.try_webhook(life.me)
    assert [(each.host, each.purpose) for each in await record(life)] == [(host(refusing), "webhook")]


async def test_zero_retention_is_asked_for_only_while_it_is_required(life, local, hosted):
    await life.use(local)
    await life.use(hosted)
    for required in (True, False):
        await life.entity.models.require_zdr(hosted.name, required)
        await life.say("Hello")
    assert [each["provider"].get("zdr") for each in hosted.requests] == [True, None]
    with pytest.raises(BadInput, match="Only OpenRouter"):
        await life.entity.models.require_zdr(local.name, True)
