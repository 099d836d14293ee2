import asyncio

from perdure.engine.runtime.worker import MAX_ATTEMPTS


async def test_a_message_that_always_fails_is_parked_and_blocks_no_other(life):
    working = life.entity.embedder.embed

    async def choking(texts):
        if "poison" in texts:
            raise ValueError("poison")
        return await working(texts)

    life.entity.embedder.embed = choking
    good = await life.tell("poison", "bread")
    assert await life.store.index.vectors("me", "lexical", [good.id])
    for _ in range(MAX_ATTEMPTS):
        life.wait(hours=1)
        await life.entity.settle()
    parked, *_ = (await life.entity.health(life.me)).backlog.parked
    assert "ValueError" in parked.error and "poison" not in parked.error

    life.entity.embedder.embed = working
    await life.entity.retry_parked(life.me)
    await life.entity.settle()
    assert await life.store.index.vectors("me", "lexical", [parked.message])


async def test_a_server_ticks_though_messages_come_faster_than_it_can_learn_them(life):
    working, another = life.entity.embedder.embed, life.entity.conversation.record

    async def overtaken(texts):
        await another(life.me, "And one more thing.")
        return await working(texts)

    life.entity.embedder.embed = overtaken
    await another(life.me, "I keep bees.")
    async with life.entity.awake(), asyncio.timeout(60):
        await life.entity.tick()
    assert await life.store.sensed.last_tick() == life.clock.now()


async def test_with_no_server_a_tick_does_all_that_is_waiting(life):
    for number in range(12):
        await life.entity.conversation.record(await life.entity.person(f"guest{number}"), "I keep bees.")
    await life.entity.tick()
    assert await life.texts(person=await life.entity.person("guest11")) == ["I keep bees."]
