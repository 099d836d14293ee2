"""Who waits for whom, when two servers erase and learn on one store."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from perdure.adapters.postgres.dialect import PostgresDialect
from perdure.engine.runtime.worker import MESSAGE_JOBS
from perdure.engine.tick.step import Step, Trigger
from support.life import text_of
from support.people import invited, turn_on

ASKED = "Where does Noor live?"


@pytest.fixture
async def dag(life):
    await turn_on(life.entity)
    return await invited(life.entity, "dag")


@pytest.fixture
async def ida(life, dag):
    return await invited(life.entity, "ida")


@pytest.fixture
def midway(monkeypatch):
    """Holds an erasure or a removal just short of its commit, for the length of a block."""

    @asynccontextmanager
    async def holding(work):
        reached, released = asyncio.Event(), asyncio.Event()

        async def last_step(self, tx):
            reached.set()
            await released.wait()

        monkeypatch.setattr(PostgresDialect, "merge_keywords", last_step)
        task = asyncio.create_task(work)
        try:
            async with asyncio.timeout(15):
                await reached.wait()
                yield
        finally:
            released.set()
            await task

    return holding


async def erase(life, person, text):
    forgetting = life.entity.forgetting
    await forgetting.erase(person, await forgetting.preview_text(person, text))


async def share(life, person, text):
    await life.tell(text, person=person)
    [memory] = [each for each in await life.memories(person=person) if each.text == text]
    await life.entity.sharing.share(person, memory.id)


async def waiting(*works):
    tasks = [asyncio.create_task(work) for work in works]
    done, _ = await asyncio.wait(tasks, timeout=0.3)
    assert not done
    return asyncio.gather(*tasks)


async def said(life, person):
    return " ".join(message.text for message in await life.messages(person))


async def test_others_talk_and_are_learnt_from_during_an_erasure(life, other, dag, midway):
    await life.tell("I live in Tromsund.")
    await life.entity.conversation.record(life.me, "This is first in every queue.")
    async with midway(erase(life, life.me, "Tromsund")):
        # More than there are connections to write with.
        own = await waiting(*(life.entity.conversation.record(life.me, f"Note {n}") for n in range(8)))
        await life.say("I keep bees.", dag)
        await other.say("I'm allergic to sesame.", dag)
        assert await life.texts(person=dag) == ["I keep bees.", "I'm allergic to sesame."]
    await own
    assert "Tromsund" not in await said(life, life.me)


async def test_others_talk_while_a_person_is_removed(life, other, dag, midway):
    await life.tell("I keep bees.", person=dag)
    async with midway(life.store.accounts.remove(dag.id, MESSAGE_JOBS)):
        assert (await other.say("I live in Tromsund.")).status == "complete"
    assert await life.messages(dag) == []


async def test_erasing_a_share_holds_up_only_whoever_was_told_it(life, other, dag, ida, midway):
    await share(life, life.me, "I live in Tromsund.")
    assert "Tromsund" in (await life.say(ASKED, dag)).text
    async with midway(erase(life, life.me, "Tromsund")):
        told = await waiting(other.entity.conversation.record(dag, "Thanks"))
        assert (await other.say("I keep bees.", ida)).status == "complete"
    await told
    assert "Tromsund" not in await said(life, dag)


async def test_a_share_first_told_during_its_erasure_stays_in_no_prompt(life, other, ida, midway):
    await share(life, life.me, "I live in Tromsund.")
    reply, receipt = await life.say("Hello", ida), await life.receipt(ASKED, ida)
    assert "Tromsund" in text_of(receipt)
    async with midway(erase(life, life.me, "Tromsund")):
        saving = await waiting(other.store.receipts.save(ida.id, reply.id, receipt))
    await saving
    assert "Tromsund" not in repr(await life.store.receipts.get(ida.id, reply.id))


async def test_two_people_erase_at_once_what_each_told_the_other(life, other, dag):
    await share(life, life.me, "I live in Tromsund.")
    await share(life, dag, "My cat is called Valdory.")
    assert "Tromsund" in (await life.say(ASKED, dag)).text
    assert "Valdory" in (await life.say("What is Dag's cat called?")).text
    # Both are under way before either can have the other's scope.
    async with life.store.database.transaction(life.me.id, dag.id):
        both = await waiting(erase(life, life.me, "Tromsund"), erase(other, dag, "Valdory"))
    await both
    everything = await said(life, life.me) + await said(life, dag)
    assert "Tromsund" not in everything and "Valdory" not in everything


def pause_at(life, trigger):
    reached, released = asyncio.Event(), asyncio.Event()

    async def pause(event):
        reached.set()
        await released.wait()

    life.entity.ticker.steps.insert(0, Step(trigger, pause))
    return reached, released


@pytest.mark.parametrize("trigger", [Trigger.READ, Trigger.LIVE])
async def test_a_persons_messages_are_learnt_in_order_by_two_servers(life, other, trigger):
    reached, released = pause_at(life, trigger)
    first = asyncio.create_task(life.tell("I live in Leeds.", "Remind me tomorrow at 9am to call the bank."))
    await reached.wait()
    second = await waiting(other.tell("We moved to Porto last week."))
    assert "Porto" not in " ".join(await life.texts())
    released.set()
    await asyncio.gather(first, second)
    assert await life.texts("superseded") == ["I live in Leeds."]


async def test_one_server_at_a_time_settles_a_persons_memories(life, other, dag):
    async with life.entity.ticker.writing(life.me.id):
        await life.entity.ticker.consolidate(life.me.id)
        same = await waiting(*(each.entity.ticker.consolidate(life.me.id) for each in (life, other)))
        await life.tell("I keep bees.", person=dag)
        await other.tell("I'm allergic to sesame.", person=dag)
    await same


async def test_a_turn_ends_with_work_that_is_cancelled(life, other):
    reached, _ = pause_at(life, Trigger.MESSAGE)
    first = asyncio.create_task(life.tell("I live in Leeds."))
    await reached.wait()
    first.cancel()
    await asyncio.wait([first])
    await other.entity.settle()
    assert await other.texts() == ["I live in Leeds."]
