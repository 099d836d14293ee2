import json

import pytest

from perdure.adapters.embedders.lexical import LexicalEmbedder
from perdure.engine.language.reading.relations import read_relations
from perdure.engine.model.errors import BadInput, NotFound
from perdure.evals.replay import replay
from perdure.evals.script import read_script


async def known(life):
    cards = await life.entity.subjects.cards(life.me)
    return {card.name: [card.describe(each) for each in card.relationships if each.current] for card in cards}


async def id_of(life, name):
    [card] = await life.entity.subjects.find(life.me, name)
    return card.subject.id


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("I saw my sister Inês today.", ("Inês", "sister", "")),
        ("Inês, my sister, is a nurse.", ("Inês", "sister", "")),
        ("my sister inês is a nurse", ("inês", "sister", "")),
        ("our dog is called biscuit", ("biscuit", "dog", "")),
        ("inês works at farfetch", ("inês", "works at", "farfetch")),
        ("Tom is Inês's husband.", ("Tom", "husband", "Inês")),
        ("tom is inês's husband", ("tom", "husband", "inês")),
        ("My sister is Portuguese.", None),
        ("my sister called yesterday", None),
        ("my cat litter is dusty", None),
        ("Luckily, my sister, who drives, came.", None),
        ("Is Tom my brother?", None),
        ("If Inês works at Farfetch, good.", None),
    ],
)
def test_reading(sentence, expected):
    found = [(each.subject.name, each.word, each.other.name) for each in read_relations(sentence)]
    assert found == ([expected] if expected else [])


async def test_a_replay_resolves_an_alias_months_later_with_no_model():
    said = ["I had lunch with my sister Inês.", "Inês works at Farfetch.", "Priya works at Arup."]
    events = [
        *({"op": "say", "at": f"2026-0{n}-01T09:00:00Z", "text": text} for n, text in enumerate(said, 1)),
        {"op": "say", "at": "2026-05-01T09:00:00Z", "text": "It is raining."},
        {"op": "ask", "at": "2026-09-01T09:00:00Z", "text": "What do you know about my sister?"},
    ]
    script = read_script("\n".join(map(json.dumps, events)).encode())
    [answer] = [each.as_json() async for each in replay(script, LexicalEmbedder()) if each]
    assert "Farfetch" in str(answer["prompt"])
    assert "Arup" not in str(answer["prompt"])


@pytest.mark.parametrize("order", [(0, 1, 2), (1, 2, 0)])
async def test_a_name_supersedes_a_role_whenever_they_are_joined(life, order):
    said = ["Inês is my sister.", "My sister lives in Porto.", "Inês moved to Lisbon."]
    await life.tell(*(said[n] for n in order))
    assert [text.rstrip(".") for text in await life.texts("superseded")] == ["My sister lives in Porto"]
    assert "lives in Porto" not in (await known(life))["Inês"]


async def test_two_sisters_stay_two(life):
    await life.tell("My sister Inês lives in Porto.", "My sister Ana lives in Faro.", "Ana moved to Braga.")
    await life.tell("My sister lives in Lisbon now.")
    assert ["Faro" in text for text in await life.texts("superseded")] == [True]
    assert len(await life.entity.subjects.find(life.me, "my sister")) == 2


async def test_a_question_pulls_in_one_hop_and_only_for_its_own_person(life):
    await life.tell("My sister Inês is a nurse.", "Tom is Inês's husband.", "Tom works at Arup.")
    life.wait(days=3)
    await life.tell("It is raining.")
    life.wait(days=3)
    assert "Tom is Inês's husband" in await life.prompt("What could I cook for my sister?")
    assert "Arup" in await life.prompt("Where does my sister's husband work?")
    other = await life.entity.person("other")
    assert await life.entity.subjects.cards(other) == []
    with pytest.raises(NotFound):
        await life.entity.subjects.rename(other, await id_of(life, "Tom"), "Tim")


async def test_corrections_and_their_undo(life):
    await life.tell("My sister Inês is a nurse.", "Nini works at Farfetch.")
    subjects, ines = life.entity.subjects, await id_of(life, "Inês")
    key = await subjects.merge(life.me, await id_of(life, "Nini"), ines)
    assert (await known(life))["Inês"] == ["your sister", "works at Farfetch"]
    await life.entity.map.undo(life.me, key)
    assert (await known(life))["Nini"] == ["works at Farfetch"]
    await subjects.add_alias(life.me, ines, "Mana")
    assert await id_of(life, "mana") == ines
    with pytest.raises(BadInput):
        await subjects.rename(life.me, ines, " !! ")
