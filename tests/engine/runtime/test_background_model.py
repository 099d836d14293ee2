"""Background model use is counted, and waits at the cap."""

import json

import pytest

from perdure.engine.memory.model_reading import MESSAGES_TO_A_CALL
from perdure.engine.model.errors import BadInput
from perdure.engine.model.settings import ModelChoice
from support.model_server import ModelServer, Raw, Refusal, Reply

NOTHING = '{"statements": []}'


async def refine(life, **wait):
    life.wait(**wait)
    await life.entity.refining.drain()
    return await life.entity.background_model.report()


async def test_work_waits_at_the_cap_until_a_new_day_or_a_higher_cap(life):
    with ModelServer(default=Reply(NOTHING, prompt_tokens=700)) as server:
        await life.use(server)
        await life.entity.background_model.set_cap(1)
        await life.tell(*(f"I own {n} kayaks." for n in range(2 * MESSAGES_TO_A_CALL + 1)))
        report = await refine(life, minutes=5)
        assert report.capped and len(server.requests) == 1
        use = report.today["refining memories"]
        assert (use.calls, use.prompt_tokens, use.cost) == (1, 700, None)

        assert (await refine(life, days=1)).lately["refining memories"].calls == 2
        await life.entity.background_model.set_cap(5)
        assert not (await refine(life)).capped and len(server.requests) == 3
    backlog = (await life.entity.health(life.me)).backlog
    assert (backlog.waiting, backlog.parked) == ({}, [])
    with pytest.raises(BadInput):
        await life.entity.background_model.set_cap(-1)


async def test_cost_is_kept_where_reported_and_a_failed_call_counts(life):
    usage = {"prompt_tokens": 90, "completion_tokens": 10, "cost": 0.002}
    event = {"choices": [{"delta": {"content": NOTHING}, "finish_reason": "stop"}], "usage": usage}
    priced = Raw(
        f"data: {json.dumps(event)}\n\ndata: [DONE]\n\n", headers={"Content-Type": "text/event-stream"}
    )
    with ModelServer("openrouter", default=priced) as server:
        await life.entity.models.connect(server.connection)
        await life.entity.models.choose_for_memory(ModelChoice(server.name, server.model))
        server.queue(Refusal(402))
        await life.tell("I keep bees.")
        await refine(life, minutes=5)
        await refine(life, minutes=5)
        await life.tell("I own a kayak.")
        use = (await refine(life, minutes=5)).today["refining memories"]
    assert (use.calls, use.tokens, use.cost) == (3, 200, 0.004)
