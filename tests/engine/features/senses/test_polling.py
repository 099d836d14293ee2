"""When senses call out, and that nothing waits for them."""

import asyncio
from dataclasses import replace

import pytest

from perdure.engine.model.errors import BadInput
from support.life import eventually
from support.outside import LYON, Answer, poll_after, sensing_life


async def test_nothing_calls_out_until_a_sense_is_on_or_after_it_is_off(sensing, outside):
    senses = sensing.entity.senses
    with pytest.raises(BadInput, match="needs a place"):
        await senses.turn_on(sensing.me, "weather")
    await senses.move(sensing.me, LYON)
    await poll_after(sensing, days=1)
    channel = await senses.turn_on(sensing.me, "weather")
    await sensing.say("What's the weather?")
    await sensing.entity.tick()
    await senses.turn_off(sensing.me, channel.id)
    await poll_after(sensing, days=1)
    assert outside.requests == []


async def test_failures_back_off_and_honour_retry_after(sensing, outside):
    async def minutes_polled(span):
        polled = []
        for minute in range(1, span + 1):
            outside.requests.clear()
            await poll_after(sensing, minutes=1)
            polled += [minute] * len(outside.requests)
        return polled

    outside.answers["/weather"] = Answer(status=500)
    await outside.turn_on(sensing.entity, "weather")
    assert await minutes_polled(20) == [1, 3, 7, 15]
    outside.answers["/weather"] = Answer(status=429, headers={"Retry-After": "3600"})
    assert await minutes_polled(75) == [11, 71]


async def test_two_processes_share_the_polls_and_outlive_each_other(sensing, outside):
    await outside.turn_on(sensing.entity, "weather", "air")
    async with sensing_life(sensing.folder, outside) as other:
        outside.requests.clear()
        await asyncio.gather(poll_after(sensing, hours=1), poll_after(other, hours=1))
        assert len(outside.requests) == 2

        outside.answers["/weather"] = Answer(drips=True)
        dying = asyncio.create_task(poll_after(other, minutes=15))
        await eventually(lambda: asyncio.sleep(0, len(outside.requests) == 3))
        dying.cancel()
    outside.answers["/weather"] = Answer(status=500)
    await poll_after(sensing, minutes=16)
    assert len(outside.requests) == 3
    await poll_after(sensing, minutes=1)
    assert len(outside.requests) == 4


async def test_a_hanging_service_holds_up_no_reply_tick_or_other_sense(tmp_path, outside):
    outside.answers["/weather"] = Answer(drips=True)
    async with sensing_life(tmp_path, outside, seconds=50) as life, life.entity.awake(), asyncio.timeout(20):
        senses = life.entity.senses

        async def air_is_fresh():
            return (await senses.reports(life.me))[1].freshness == "fresh"

        await senses.move(life.me, LYON)
        await senses.turn_on(life.me, "weather")
        await eventually(lambda: asyncio.sleep(0, outside.requests))
        await senses.turn_on(life.me, "air")
        await eventually(air_is_fresh)
        await life.entity.tick()
        assert "not been read yet" in (await life.say("What's the weather?")).text


async def test_a_new_home_never_shows_the_old_ones_weather(sensing, outside):
    senses = sensing.entity.senses
    await outside.turn_on(sensing.entity, "weather")
    [in_flight] = await senses.channels(sensing.me)
    await senses.move(sensing.me, replace(LYON, name="Oslo", latitude=59.9, longitude=10.7))
    await senses.poller.poll(in_flight)
    [report] = await senses.reports(sensing.me)
    assert (report.subject, report.freshness) == ("Weather in Oslo", "unavailable")


async def test_a_clock_set_far_back_does_not_stop_polling(sensing, outside):
    await outside.turn_on(sensing.entity, "weather")
    [report] = await poll_after(sensing, days=-30)
    assert report.freshness == "fresh"
