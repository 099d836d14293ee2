"""What the demo concludes about its sample life."""

import pytest

from perdure.adapters.wiring import Config
from perdure.evals.demo import live_sample_life
from support.life import open_life


@pytest.mark.slow
async def test_the_demo_always_keeps_the_dose_but_no_figure_of_speech_and_its_facets_are_real(
    tmp_path, minilm
):
    config = Config(tmp_path, environ={"PERDURE_DETECT": "off"}, durable=False)
    async for _ in live_sample_life(config, minilm):
        pass
    async with open_life(tmp_path, embedder=minilm) as life:
        assert any("bag of bees" in message.text for message in await life.messages())
        kept = " ".join(memory.text for memory in await life.memories() if memory.critical)
        facets = await life.texts(kinds=["facet"])
    assert "bag of bees" not in kept
    assert "levothyroxine" in kept and "75 micrograms" in kept
    recurring = ("gertrude", "sourdough", "bread", "plant", "fern", "swim", "presentation", "portuguese")
    assert facets
    assert [facet for facet in facets if not any(topic in facet.lower() for topic in recurring)] == []
