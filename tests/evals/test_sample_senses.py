"""The demo's senses."""

import pytest

from perdure.adapters.embedders.lexical import LexicalEmbedder
from perdure.adapters.wiring import Config
from perdure.evals.demo import live_sample_life
from perdure.evals.sample_senses import sample_surroundings, sense_a_month
from support.life import START, open_life


async def test_the_samples_are_labelled_and_have_left_a_facet(tmp_path):
    async with open_life(tmp_path, surroundings=sample_surroundings(START)) as life:
        await sense_a_month(life.entity, life.clock, START)
        assert [report.freshness for report in await life.entity.senses.reports(life.me)] == ["fresh"] * 4
        prompt = await life.prompt("What's the weather?")
        assert "a made-up sample" in prompt and "I have lived through smoke and haze in Porto" in prompt
        reply = await life.say("What's the weather?")
        assert "Sample readings" in reply.text and "Open-Meteo" not in reply.text


@pytest.mark.slow
async def test_a_reply_of_the_demo_draws_on_a_reading(tmp_path):
    config = Config(tmp_path, environ={"PERDURE_DETECT": "off"}, durable=False)
    async for _ in live_sample_life(config, LexicalEmbedder()):
        pass
    async with open_life(tmp_path) as life:
        [reply] = [message for message in await life.messages() if "partly cloudy" in message.text]
        used = (await life.entity.history.explain(life.me, reply.id)).receipt.used
        assert [item.freshness for item in used if "partly cloudy" in item.text] == ["fresh"]
