from dataclasses import replace

import pytest

from perdure.engine.tick.crystallization import MAX_FACETS
from support.life import NoEmbedder, open_life

BEES = [
    "I set up two beehives behind the shed.",
    "The bees were out in the lavender all afternoon.",
    "I opened the hive and finally spotted the queen.",
    "A neighbour got stung by one of my bees.",
    "We took six jars of honey from the hive.",
]


async def live(life, days, **details):
    for text in days:
        await life.tell(text, **details)
        await life.later(days=2)
    return await life.texts(kinds=["facet"])


async def in_prompt(life, person=None):
    return "keep coming back to" in await life.prompt("Hello", person)


async def test_days_on_one_thing_in_different_words_make_one_facet_which_grows_and_fades(real_life):
    life = real_life
    life.me = await life.entity.save_person(replace(life.me, name="Noor"))
    assert await live(life, BEES[:3]) == []
    assert await live(life, BEES[3:]) == ["Noor and I keep coming back to the bees."]
    await live(life, ["I fed the bees some syrup before the frost."])
    [facet] = await life.memories(kinds=["facet"])
    assert (facet.strength, len(facet.sources)) == (6, 6)
    assert await in_prompt(life)
    assert not await in_prompt(life, await life.entity.person("dag"))
    await life.later(days=365)
    assert not await in_prompt(life)


async def test_days_that_are_filed_at_once_make_the_same_facet(real_life):
    for text in BEES:
        real_life.wait(days=2)
        await real_life.tell(text)
    await real_life.entity.tick()
    [facet] = await real_life.memories(kinds=["facet"])
    assert (facet.text, facet.strength) == ("We keep coming back to the bees.", 5)


@pytest.mark.parametrize(
    "days",
    [
        [
            "The server went down.",
            "I feel a bit down.",
            "Prices came down.",
            "I wrote it down.",
            "Calm down!",
        ],
        ["I lost my bank card.", "I drew a card for Gran.", "My graphics card died.", "He got a red card."],
        ["What is the forecast for the marina?", "what's the forecast for the marina"] * 3,
        [
            f"{text}\nSent from my Fairphone"
            for text in ("Yes.", "Running late.", "Thanks!", "See you.", "No.")
        ],
        ["School was closed.", "I walked to school.", "Is school on?", "Late for school again!"],
        [f"> {text}" for text in BEES],
    ],
    ids=["a particle", "a word in four senses", "one question", "a signature", "routine", "quotations"],
)
async def test_what_only_recurs_makes_no_facet(real_life, days):
    assert await live(real_life, days) == []


async def test_what_someone_else_said_makes_no_facet(real_life):
    assert await live(real_life, BEES, speaker="Dag") == []


async def test_days_too_far_apart_make_no_facet(real_life):
    for text in BEES:
        await real_life.tell(text)
        await real_life.later(days=40)
    assert await real_life.memories("live", "cold", kinds=["facet"]) == []


async def test_without_an_embedder_nothing_is_said(tmp_path):
    async with open_life(tmp_path, embedder=NoEmbedder()) as life:
        assert await live(life, [*BEES, "The bees swarmed.", "I fed the bees."]) == []


async def test_a_name_keeps_its_capital_and_has_no_article(real_life):
    days = [
        "I had tapas with Inês.",
        "Inês is ill.",
        "Is Inês coming on Friday?",
        "I argued with Inês again!",
    ]
    assert await live(real_life, days) == ["We keep coming back to Inês."]


async def test_facets_are_capped(life):
    for topic in ("chess", "kayaks", "pottery", "origami", "geology", "falconry", "bonsai"):
        said = ["Any podcast on {}?", "Any club for {}?", "Any book about {}?", "What is the history of {}?"]
        await live(life, [each.format(topic) for each in said])
    assert len(await life.memories(kinds=["facet"])) == MAX_FACETS
