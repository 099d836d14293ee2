import pytest

from perdure.engine.errors import BadInput
from perdure.engine.text.tokens import count
from perdure.engine.topics import sorting
from perdure.engine.topics.rendering import MAP_TOKENS, MAX_MAP_TOKENS
from support.life import NoEmbedder, open_life

DAYS = [
    "The sourdough starter needs rye flour.",
    "I repaired the kayak rudder with epoxy.",
    "My sourdough loaf had rye in it.",
    "The kayak rudder snapped on the estuary.",
]


async def live(life, *days):
    for text in days:
        await life.tell(text)
        await life.later(days=1)


@pytest.mark.parametrize("embedder", [None, NoEmbedder()])
async def test_sittings_are_filed_by_vectors_or_by_terms_and_a_merge_is_undone(tmp_path, embedder):
    async with open_life(tmp_path, embedder=embedder) as life:
        await live(life, *DAYS)
        map = life.entity.map
        kayak, bread = await map.topics(life.me)
        assert "kayak" in kayak.name.lower()
        assert [entry.text for entry in bread.ledger] == [DAYS[2], DAYS[0]]
        assert await map.picks(life.me, "sourdough")
        assert not await map.picks(life.me, "astronomy")
        key = await map.merge(life.me, kayak.topic.id, bread.topic.id)
        assert [each.sittings for each in await map.topics(life.me)] == [4]
        with pytest.raises(BadInput):
            await map.merge(life.me, kayak.topic.id, bread.topic.id)
        await map.undo(life.me, key)
        assert [each.sittings for each in await map.topics(life.me)] == [2, 2]


async def test_what_no_longer_holds_is_off_the_map_and_what_is_erased_is_off_the_disk(life):
    await live(life, "My sister Zuleika lives in Harrogate.", "My dog Pumpernickel loves the estuary.")
    map, entity = life.entity.map, life.entity
    assert "Harrogate" in await map.text(life.me)
    await life.tell("Zuleika moved to Lisbon.")
    [dog] = [memory for memory in await life.memories() if "estuary" in memory.text]
    await entity.memories.mute(life.me, dog.id, True)
    text = await map.text(life.me, cold=True)
    assert "Harrogate" not in text
    assert "Pumpernickel" not in text
    await entity.tick()
    await entity.forgetting.erase(life.me, await entity.forgetting.preview_text(life.me, "Zuleika"))
    assert not any(b"zuleik" in file.read_bytes().lower() for file in life.folder.glob("perdure.db*"))


async def test_overflow_goes_cold_with_a_reason_but_never_what_is_critical(life, monkeypatch):
    monkeypatch.setattr(sorting, "HOT", 2)
    await life.tell("I am allergic to sesame.", "I live in Leeds.", "I work at Arup.")
    [cooled] = sorting.overflow(await life.memories(), "identity")
    assert ("Leeds" in cooled.after.text, cooled.after.state) == (True, "cold")
    assert "more than 2" in cooled.reason


async def test_many_topics_fold_into_a_cold_area_within_the_bounds(life):
    for n in range(130):
        word = "zq" + "".join("bdfgkmnprt"[int(digit)] for digit in f"{n:03}")
        life.wait(days=1)
        await life.tell(f"Is the {word}a near the {word}o or the {word}u?")
    await life.entity.tick()
    short, full = [await life.entity.map.text(life.me, cold=cold) for cold in (False, True)]
    assert count(short) <= MAP_TOKENS
    assert count(short) < count(full) <= MAX_MAP_TOKENS
    assert "zqbtta" in full.lower()
    assert "zqbtta" not in short.lower()
    assert len(await life.entity.map.topics(life.me)) <= 121
