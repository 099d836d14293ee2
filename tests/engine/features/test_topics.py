from functools import reduce

import numpy as np
import pytest

from perdure.engine.features.topics import filer, sorting
from perdure.engine.features.topics.gists import closeness, joined
from perdure.engine.features.topics.rendering import MAP_TOKENS, MAX_MAP_TOKENS
from perdure.engine.language.reading.topics import phrases
from perdure.engine.language.tokens import count
from perdure.engine.model.errors import BadInput
from perdure.engine.model.journal import Span
from perdure.engine.model.reading import MessageInContext, Statement
from perdure.engine.model.topics import FIXED, Gist
from support.life import NoEmbedder, open_life
from support.people import stored_bytes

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
    assert b"zuleik" not in stored_bytes(life.folder)


async def test_overflow_goes_cold_with_a_reason_but_never_what_is_critical(life, monkeypatch):
    monkeypatch.setattr(sorting, "HOT", 2)
    await life.tell("I am allergic to sesame.", "I live in Leeds.", "I work at Arup.")
    [cooled] = sorting.overflow(await life.memories(), "identity")
    assert ("Leeds" in cooled.after.text, cooled.after.state) == (True, "cold")
    assert "more than 2" in cooled.reason


@pytest.mark.slow
async def test_many_topics_fold_into_a_cold_area_within_the_bounds(life):
    for n in range(130):
        word = "zq" + "".join("bdfgkmnprt"[int(digit)] for digit in f"{n:03}")
        life.wait(days=1)
        await life.tell(*[f"Is the {word}a near the {word}o or the {word}u?"] * 3)
    await life.entity.tick()
    short, full = [await life.entity.map.text(life.me, cold=cold) for cold in (False, True)]
    assert count(short) <= MAP_TOKENS
    assert count(short) < count(full) <= MAX_MAP_TOKENS
    assert "zqbtta" in full.lower()
    assert "zqbtta" not in short.lower()
    assert len(await life.entity.map.topics(life.me)) <= 121


async def test_a_memory_and_a_sitting_are_refiled_and_the_cap_holds_in_the_store(life, monkeypatch):
    for module in (sorting, filer):
        monkeypatch.setattr(module, "HOT", 2)
    await live(life, *DAYS, "I am allergic to sesame.", "I live in Leeds.", "I work at Arup.")
    map, me = life.entity.map, life.me
    assert [m.text for m in await map.memories(me, "identity", hot=False)] == ["I live in Leeds."]

    [repair] = [memory for memory in await life.memories() if "epoxy" in memory.text]
    key = await map.refile(me, repair.id, "identity")
    assert [m.text for m in await map.memories(me, "identity")] == [
        "I work at Arup.",
        "I am allergic to sesame.",
    ]
    assert repair.id in [memory.id for memory in await map.memories(me, "identity", hot=False)]
    with pytest.raises(BadInput):
        await map.refile(me, repair.id, "identity")
    await map.undo(me, key)
    assert len(await map.memories(me, "identity", hot=False)) == 1

    kayak, bread = (each for each in await map.topics(me) if each.sittings == 2)
    await map.refile(me, kayak.ledger[0].filing, bread.topic.id)
    sittings = {each.topic.id: each.sittings for each in await map.topics(me)}
    assert (sittings[kayak.topic.id], sittings[bread.topic.id]) == (1, 3)


@pytest.mark.parametrize("where", ["name", "description", "earlier name", "subject", "alias", "role"])
async def test_words_that_were_only_typed_on_the_map_can_be_forgotten(life, where):
    await live(life, DAYS[0], "My sister Zuleika lives in Harrogate.")
    entity, me = life.entity, life.me
    topic = next(each.topic.id for each in await entity.map.topics(me) if each.sittings)
    [card] = await entity.subjects.find(me, "Zuleika")
    if where == "subject":
        await entity.subjects.rename(me, card.subject.id, "Quillon")
    elif where in ("alias", "role"):
        await entity.subjects.add_alias(me, card.subject.id, "Quillon" if where == "alias" else "my quillon")
    else:
        await entity.map.rename(me, topic, *(["", "Quillon"] if where == "description" else ["Quillon"]))
    if where == "earlier name":
        await entity.map.rename(me, topic, "Bread")
    erasure = await entity.forgetting.preview_text(me, "quillon")
    assert erasure
    await entity.forgetting.erase(me, erasure)
    assert b"quillon" not in stored_bytes(life.folder)
    assert await entity.subjects.find(me, "Zuleika")


async def names(life):
    return [each.name for each in await life.entity.map.topics(life.me) if each.topic.id not in FIXED]


async def test_a_question_makes_a_topic_only_when_it_comes_up_again(real_life):
    await live(
        real_life,
        "What is the currency of Mongolia?",
        "Why is my parser raising an IndexError?",
        "How do I sharpen a chisel on a whetstone?",
    )
    assert await names(real_life) == []
    await live(real_life, "Which bevel angle is right for a chisel?")
    assert await names(real_life) == ["Chisel"]


async def test_a_topic_has_one_name_and_a_name_stays_whole(real_life):
    await live(
        real_life,
        "I volunteer at St Brendan's Hospice on Fridays.",
        "The garden at St Brendan's Hospice needs weeding.",
    )
    assert await names(real_life) == ["St Brendan's Hospice"]


async def test_what_the_reader_took_for_anothers_words_is_not_on_the_map(life):
    for text in DAYS[::2]:
        message = await life.tell(f"{text} Tugboats haul the barges.")
        own, pasted = Span(message.id, 0, len(text)), Span(message.id, len(text) + 1, len(message.text))
        read = MessageInContext(message, statements=[Statement(own), Statement(pasted, "quoted")])
        await life.store.readings.save(life.me.id, [read])
        await life.later(days=1)
    [topic] = [each for each in await life.entity.map.topics(life.me) if each.sittings == 2]
    assert "barges" not in f"{topic.name} {topic.description} {topic.ledger}".lower()
    assert "barg" not in topic.topic.gist.terms


@pytest.mark.parametrize(
    ("sentence", "nouns"),
    [
        ("We toured the Museum of Modern Art with Dr. Okafor.", ["Museum of Modern Art", "Dr. Okafor"]),
        ("Thanks Wren, that helps, Wren!", []),
        ("Yesterday I moved the hive.", ["hive"]),
        ("I love cooking, and my dog.", ["cooking", "dog"]),
        ("I'm gonna sit down, it was stressful.", []),
    ],
)
def test_nouns_are_found_by_where_they_stand(sentence, nouns):
    assert [each.text for each in phrases(sentence) if each.is_noun] == nouns


def test_a_scattered_topic_attracts_less_than_its_centre_would():
    axes = np.eye(9, dtype=np.float32)
    unrelated = [Gist({}, (axes[0] + 2 * axis) / 5**0.5, "model", 1) for axis in axes[1:]]
    assert closeness(unrelated[0], reduce(joined, unrelated[1:])) == pytest.approx(0.2, abs=0.01)
