import json

import pytest

from perdure.adapters.embedders.lexical import LexicalEmbedder
from perdure.engine.language.reading.relations import read_link, read_roles
from perdure.engine.model.errors import BadInput, NotFound
from perdure.evals.replay import replay
from perdure.evals.script import read_script
from support.people import stored_bytes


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
        ("Tom is Inês's husband.", ("Tom", "husband", "Inês")),
        ("tom is inês's husband", ("tom", "husband", "inês")),
        ("My sister is Portuguese.", None),
        ("my sister called yesterday", None),
        ("my cat litter is dusty", None),
        ("Luckily, my sister, who drives, came.", None),
    ],
)
def test_reading(sentence, expected):
    found = [(each.subject.name, each.word, each.other.name) for each in read_roles(sentence)]
    assert found == ([expected] if expected else [])


@pytest.mark.parametrize(
    ("statement", "attribute", "name"),
    [
        ("I'm a porter at St Bartholomew's Hospital in London.", "work", "St Bartholomew's Hospital"),
        ("I do nights at St. Luke's", "work", "St. Luke's"),
        ("I'm an economist at the Bank of England now", "work", "Bank of England"),
        ("I buy fabric for Marks & Spencer and I like it", "work", "Marks & Spencer"),
        ("i work at farfetch", "work", "farfetch"),
        ("We went from Hull to Newcastle upon Tyne in May.", "home", "Newcastle upon Tyne"),
        ("Since March we are in Stoke-on-Trent", "home", "Stoke-on-Trent"),
        ("I'm staying in Tom's spare room.", "home", None),
        ("We live in the Victorian part of town.", "home", None),
        ("I've lived in Ghent for years.", "home", "Ghent"),
        ("I lived in Ghent for years.", "home", None),
        ("I work at night.", "work", None),
        ("I swim at Bramley Baths.", "routine", None),
    ],
)
def test_the_name_of_a_place_is_whole(statement, attribute, name):
    link = read_link(statement, attribute, own=True, change=False)
    assert (link and link.other.name) == name


@pytest.mark.parametrize(
    "said",
    [
        "Is Tom my brother?",
        "If Inês works at Farfetch, good.",
        "I might move to Ghent one day.",
        "I dreamt that I lived in Ghent with my wife Odile.",
        'Proofread this: "I work at Halden Mills with my brother Piet."',
        "I used to live in Ghent.",
        "I don't work at Halden Mills any more.",
    ],
)
async def test_what_is_not_so_links_nobody(life, said):
    await life.tell(said)
    assert not any((await known(life)).values())


async def test_a_question_tells_what_it_takes_for_granted(life):
    await life.tell("What can I get my nephew Piet for his birthday?")
    assert await known(life) == {"Piet": ["your nephew"]}


@pytest.mark.parametrize("trade", ["I'm a locksmith.", "I'm an upholsterer."])
async def test_the_memories_the_profile_and_the_map_agree(life, trade):
    await life.tell(trade, "I live in Dundee.")
    life.wait(days=40)
    await life.tell("We've resettled in Ghent.")
    profile = {entry.aspect: memory.text for entry, memory in await life.entity.profile.lines(life.me)}
    assert profile == {"work": trade, "home": "We've resettled in Ghent."}
    assert set(await life.texts()) == set(profile.values())
    assert await known(life) == {"Ghent": ["you live here"], "Dundee": []}


async def test_an_employer_is_whole_on_the_map_until_the_job_ends(life):
    await life.tell("I'm a radiographer at St Columba's Hospice.")
    assert await known(life) == {"St Columba's Hospice": ["you work here"]}
    await life.tell("I quit my job at St Columba's Hospice.")
    assert await known(life) == {"St Columba's Hospice": []}


async def test_an_edit_is_read_as_a_message_is(life):
    await life.tell("I live in Dundee with my partner Morag.")
    before, [home], memories = await known(life), await life.memories(), life.entity.memories
    assert before == {"Dundee": ["you live here"], "Morag": ["your partner"]}
    await memories.edit(life.me, home.id, "I live in Ghent with my wife Odile.")
    assert await known(life) == {"Ghent": ["you live here"], "Odile": ["your wife"]}
    await memories.edit(life.me, home.id, "I work at Halden Mills.")
    assert await known(life) == {"Halden Mills": ["you work here"]}
    assert [entry.aspect for entry, _ in await life.entity.profile.lines(life.me)] == ["work"]
    for entry in await memories.log(life.me, about=home.id):
        if entry.action == "edited":
            await memories.undo(life.me, entry.key)
    assert await known(life) == before


async def test_erasing_an_edited_memory_takes_the_names_in_the_edit(life):
    await life.tell("I live in Dundee.")
    [home], forgetting = await life.memories(), life.entity.forgetting
    await life.entity.memories.edit(life.me, home.id, "I live in Ghent with my wife Odile.")
    await forgetting.erase(life.me, await forgetting.preview_memory(life.me, home.id))
    assert not [name for name in (b"ghent", b"odile") if name in stored_bytes(life.folder)]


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
