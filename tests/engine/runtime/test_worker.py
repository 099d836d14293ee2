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
