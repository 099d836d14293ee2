"""A word is found under another ending or prefix. The statements and questions are model-written."""

import re
from pathlib import Path

import pytest

from perdure.engine.language.word_forms import filed_forms, is_english, sought_forms
from perdure.engine.language.words import index_terms, terms
from perdure.engine.ports.memories import Selection
from support.life import NoEmbedder, open_life

_, *SECTIONS = re.split(
    r"\n\[\w+\]\n", (Path(__file__).parents[2] / "fixtures/word_forms.txt").read_text("utf-8")
)


@pytest.fixture
async def life(tmp_path):
    async with open_life(tmp_path, NoEmbedder()) as opened:
        yield opened


async def search(life, text):
    return [message.text for message in await life.entity.history.search(life.me, text)]


async def browse(life, text):
    return [memory.text for memory in await life.store.memories.browse(life.me.id, Selection(text), 10)]


def meet(said, asked):
    filed = set(filed_forms(index_terms(said), is_english(said)))
    return any(filed.intersection(keys) for keys in sought_forms(terms(asked), is_english(asked)).values())


@pytest.mark.slow
async def test_questions_find_their_statements_in_ten_languages(life):
    found, wrong = [], 0
    for number, section in enumerate(SECTIONS):
        life.me = await life.entity.person(f"speaker{number}")
        lines = [line.split(" | ") for line in section.splitlines()]
        await life.tell(*(line[0] for line in lines))
        for statement, question in (line for line in lines if line[1:]):
            results = await search(life, question)
            found.append(statement in results)
            wrong += len(set(results) - {statement})
    assert len(found) == 60
    assert sum(found) >= 54
    assert wrong <= 12


@pytest.mark.parametrize(
    "pair",
    [
        "Казань Казани", "дом дома", "ёлка елки", "كتاب والكتاب", "أحمد لاحمد", "ספר והספרים", "שָׁלוֹם בשלום",
        "Rechnung Stromrechnung", "talo talossamme", "okul okullarda", "ciudad ciudades", "किताब किताबें",
    ],
)  # fmt: skip
def test_forms_meet_in_either_direction(pair):
    one, other = pair.split()
    assert meet(one, other)
    assert meet(other, one)


@pytest.mark.parametrize("pair", ["брат брак", "البحر البحث", "المال المدينة", "48213 48214", "แมว แมง"])
def test_a_shared_beginning_is_not_always_enough(pair):
    assert not meet(*pair.split())


def test_english_is_left_to_its_stemmer():
    assert not meet("I planted a gardenia by the café", "Garten garden cafetería")
    assert not meet("Compré una gardenia", "What is in my garden?")
    assert meet("My aunt says that she lives в Самаре", "Who is in Самара?")


async def test_the_word_as_asked_comes_before_its_other_forms(life):
    await life.tell("Звонил Александр", "Звонила Александра", "Идёт снег")
    assert await search(life, "Александра") == ["Звонила Александра", "Звонил Александр"]
    assert await search(life, "Александр") == ["Звонил Александр", "Звонила Александра"]


async def test_a_memory_is_found_by_another_form(life):
    await life.tell("Remember this: Тётя живёт в Самаре")
    assert await browse(life, "Самара") == await life.texts() != []
    assert await browse(life, "Самара Тверь") == []
    receipt = await life.receipt("Самара")
    assert any(item.memory for item in (*receipt.used, *receipt.unused))


async def test_what_was_stored_without_forms_gains_them(life):
    text = "Remember that тётя живёт в Самаре"
    await life.tell(text)
    async with life.store.index._database.transaction(life.me.id) as tx:
        for table, owner in (("keywords", "passages"), ("memory_keywords", "memories")):
            rows = [(key, index_terms(text)) for (key,) in await tx.all(f"SELECT key FROM {owner}")]
            await tx.dialect.file_terms(tx, table, life.me.id, rows)
    assert await search(life, "Самара") == await browse(life, "Самара") == []

    await life.store.jobs.add(life.me.id, [m.id for m in await life.messages()], "refile", life.clock.now())
    await life.entity.reindexing.worker.drain(["refile"])
    for word in ("Самара", "Самаре"):
        assert await search(life, word) == [text]
        assert await browse(life, word) == await life.texts() != []
