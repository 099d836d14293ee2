"""The sense that the manual shows how to write."""

import re
from dataclasses import replace
from pathlib import Path

from perdure.senses.catalogue import surroundings
from support.life import open_life
from support.outside import Answer, poll_after

MANUAL = Path(__file__).parents[2] / "docs" / "senses.md"


async def test_the_example_senses_answers_and_observes(tmp_path, outside):
    [source] = re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    example = {}
    exec(source, example)
    world = replace(surroundings(outside.environ), senses=[example["Waves"](f"{outside.url}/buoy")])

    async with open_life(tmp_path, surroundings=world) as life:
        outside.answers["/buoy"] = Answer({"metres": None})
        await outside.turn_on(life.entity, "waves")
        assert "The buoy gave no height." in (await life.say("How's the sea?")).text
        for metres in [1.4] * 8 + [6] * 5:
            outside.answers["/buoy"] = Answer({"metres": metres})
            await poll_after(life, days=1)
        assert "waves of 6.0 m" in (await life.say("How's the sea?")).text
        assert "I have lived through rough seas in Lyon" in await life.prompt("Hello")
