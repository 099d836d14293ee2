"""Months on a fake clock: what is noticed, what becomes a facet, and what is only noise."""

import math
import random
from dataclasses import replace
from datetime import timedelta

import pytest

from perdure.engine.model.entity_facets import MAX_FACETS, EntityFacet, standings
from perdure.engine.model.observations import HISTORY, Range, baseline, observe
from perdure.senses import weather
from support.life import START
from support.outside import LYON, current, poll_after

HOT, COLD, *_ = weather.NATURE.extremes


async def breathe(life, outside, days, level):
    """Days of air around this level of particles, each read twice."""
    noise = random.Random(days)
    for _ in range(2 * days):
        outside.answers["/air"] = current(pm2_5=level * noise.lognormvariate(0, 0.25))
        await poll_after(life, hours=12)


async def facets_in_prompt(life):
    return [item.text for item in (await life.receipt("Hello")).used if item.lane == "facet"]


@pytest.mark.slow
async def test_a_smoky_month_becomes_a_facet_that_fades(sensing, outside):
    senses = sensing.entity.senses
    sensing.wait(days=-15)
    await outside.turn_on(sensing.entity, "air")
    await breathe(sensing, outside, 14, level=12)
    assert await senses.observations(START - HISTORY) == []

    await breathe(sensing, outside, 3, level=140)
    assert len(await senses.observations(START - HISTORY)) == 4
    assert await facets_in_prompt(sensing) == []
    assert "Unusually smoky today" in [item.reason for item in (await sensing.receipt("Hello")).used]

    await breathe(sensing, outside, 27, level=140)
    observed = await senses.observations(START - HISTORY)
    assert [each.at.day for each in observed] == list(range(1, 32))
    assert await facets_in_prompt(sensing) == ["I have lived through smoke and haze in Lyon, in March 2026."]
    assert "smoke and haze" in (await sensing.receipt("Hello")).prompt[0].content
    [story] = await senses.facets(sensing.me)
    assert story.evidence == observed

    await senses.mute_facet(sensing.me, story.facet.id, True)
    assert await facets_in_prompt(sensing) == []
    await senses.mute_facet(sensing.me, story.facet.id, False)
    sensing.wait(days=200)
    assert await facets_in_prompt(sensing)
    assert "31 unusually smoky days" in (await sensing.say("Was it smoky in March?")).text
    assert "recorded nothing unusual" in (await sensing.say("Was it smoky in June?")).text

    sensing.wait(days=300)
    assert await facets_in_prompt(sensing) == []
    assert [story.standing for story in await senses.facets(sensing.me)] == ["fading"]
    assert "31 unusually smoky days" in await sensing.prompt("Has it ever been smoky?")


@pytest.mark.parametrize("level", [12, 140])
async def test_a_month_that_is_ordinary_for_its_place_leaves_nothing(sensing, outside, level):
    outside.answers["/air"] = current(pm2_5=level)
    await outside.turn_on(sensing.entity, "air")
    await breathe(sensing, outside, 30, level)
    assert [
        each for each in await sensing.entity.senses.observations(START) if "danger" not in each.text
    ] == []
    assert await sensing.entity.senses.facets(sensing.me) == []


async def test_a_first_afternoon_after_many_nights_is_no_heatwave(sensing, outside):
    outside.answers["/weather"] = current(temperature_2m=16)
    sensing.wait(hours=-7)
    await outside.turn_on(sensing.entity, "weather")
    for _ in range(10):
        await poll_after(sensing, days=1)
    outside.answers["/weather"] = current(temperature_2m=32)
    await poll_after(sensing, hours=12)
    assert await sensing.entity.senses.observations(START) == []

    await poll_after(sensing, hours=12)
    [hot_night] = await sensing.entity.senses.observations(START)
    assert hot_night.text == "It was unusually hot in Lyon: 32 °C (90 °F), against a usual 16 °C (61 °F)."


def days_observed(extreme, values):
    history, observed = [], []
    for number, value in enumerate(values):
        at = START + timedelta(days=number)
        peaks = baseline(extreme, history[-HISTORY.days :], observed, at.date())
        if observe("weather", extreme, value, peaks, LYON, at):
            observed.append(at.date())
        history.append(Range(at.date(), extreme.measure, value, value))
    return len(observed)


@pytest.mark.parametrize(("swing", "spread"), [(2, 1), (8, 2.5), (15, 4)])
def test_the_seasons_and_their_noise_are_seldom_remarked_on(swing, spread):
    noise = random.Random(1)
    days = [17 + swing * math.sin(day * math.tau / 365) + noise.gauss(0, spread) for day in range(3 * 365)]
    assert days_observed(HOT, days) + days_observed(COLD, days) <= 6


def test_a_lasting_change_becomes_the_new_usual():
    assert 30 <= days_observed(HOT, [20] * 90 + [35] * 365) <= 90


def test_only_the_strongest_facets_are_live_and_only_while_their_sense_is_on():
    first = EntityFacet(LYON.key, "weather", "hot", "", 5, START, START)
    facets = [replace(first, extreme=str(days), days=days) for days in range(5, 10)]
    live = [facet.days for facet, standing in standings(facets, {"weather"}, START) if standing == "live"]
    assert live == [9, 8, 7, 6, 5][:MAX_FACETS]
    assert standings([first], {"air"}, START) == [(first, "resting")]


async def test_hazardous_air_is_noticed_on_the_first_day(sensing, outside):
    outside.answers["/air"] = current(pm2_5=310)
    await outside.turn_on(sensing.entity, "air")
    [seen] = await sensing.entity.senses.observations(START - HISTORY)
    assert seen.text == "It was dangerously smoky in Lyon: PM2.5 of 310 µg/m³."


async def test_smoke_that_comes_in_quiet_hours_gets_one_check_in_next_morning(sensing, outside):
    notifications = sensing.entity.notifications
    await notifications.save_reach(replace(await notifications.reach(sensing.me), check_ins=True))
    await outside.turn_on(sensing.entity, "air")
    await sensing.tell("Off to work")
    sensing.wait(hours=12)
    outside.answers["/air"] = current(pm2_5=310)
    for _ in range(4 * 8):
        await poll_after(sensing, hours=3)
        await notifications.speak()
    [remark] = [message for message in await sensing.messages() if message.unprompted]
    assert f"{remark.said_at:%d %H}" == "03 09"
    assert "smoky in Lyon" in remark.text and "Open-Meteo" in remark.text
    [grounds] = (await sensing.entity.history.explain(sensing.me, remark.id)).receipt.used
    assert grounds.reason == "An unusual reading"
