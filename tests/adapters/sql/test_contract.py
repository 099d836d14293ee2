"""What every store promises, on both databases."""

import asyncio
from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pytest

from perdure.adapters.sql.database import as_json
from perdure.adapters.sql.jobs import enqueue
from perdure.adapters.sql.vectors import VectorTable, to_bytes
from perdure.engine.model.errors import BadInput
from perdure.engine.model.journal import Person
from perdure.engine.model.receipt import PROMPTS_KEPT
from perdure.engine.ports.memories import Selection
from support.life import START, open_life


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def reopen(request, tmp_path):
    """Opens the same store each time, as another process would."""
    url = request.getfixturevalue("postgres").url_for(tmp_path) if request.param == "postgres" else ""
    return lambda: open_life(tmp_path, database_url=url)


@pytest.fixture
async def life(reopen):
    async with reopen() as opened:
        yield opened


async def test_several_openers_of_a_new_store_all_succeed(reopen):
    async def visit(n):
        async with reopen() as life:
            await life.tell(f"Visit {n}")

    await asyncio.gather(*map(visit, range(4)))
    async with reopen() as life:
        assert len(await life.messages()) == 4


async def test_writers_who_race_each_get_a_place_of_their_own(life, reopen):
    async with reopen() as other:
        sides = [life, other] * 10
        await asyncio.gather(
            *(each.entity.conversation.record(each.me, f"Note {n}") for n, each in enumerate(sides))
        )
        granted = await asyncio.gather(
            *(each.store.usage.reserve(date(2026, 3, 2), "refine", 5) for each in sides)
        )
        receipt = await life.receipt("Hello")
        await asyncio.gather(
            *(each.store.receipts.save("me", f"r{n}", receipt) for n, each in enumerate(sides))
        )
    assert sorted(message.place for message in await life.messages()) == list(range(1, 21))
    assert sum(granted) == 5


async def test_a_job_queued_again_while_it_ran_is_not_finished_with_it(life):
    message = await life.entity.conversation.record(life.me, "Hello")
    running = await life.store.jobs.claim("index", START, START + timedelta(seconds=30), 5)
    async with life.store.database.transaction("me") as tx:
        await enqueue(tx, "me", message.id, ["index"])
    await life.store.jobs.finish(running)
    assert (await life.store.jobs.backlog("me")).waiting["index"] == 1


async def test_a_cancelled_transaction_changes_nothing_and_holds_up_nobody(life):
    written = asyncio.Event()

    async def write():
        async with life.store.database.transaction("me") as tx:
            await tx.run("UPDATE people SET name = 'Half' WHERE id = 'me'")
            written.set()
            await asyncio.Event().wait()

    writing = asyncio.create_task(write())
    await written.wait()
    assert (await life.store.people.get("me")).name == ""
    writing.cancel()
    await life.tell("After")
    assert (await life.store.people.get("me")).name == ""


async def test_a_snapshot_sees_one_instant(life):
    await life.tell("Before")
    async with life.store.snapshot() as still:
        await life.tell("After")
        assert [message.text for message in await still.journal.before("me", None, 9)] == ["Before"]


async def test_odd_text_in_a_look_up_finds_nothing(life):
    await life.tell("I live in Leeds.")
    for odd in ("\0", "'); --", "%", "$1", ":id"):
        assert await life.store.journal.get("me", [odd]) == {}
        assert await life.store.people.get(odd) is None
        assert await life.store.memories.browse("me", Selection(text=f"x{odd}"), 9) == []


async def test_json_is_read_alike(life):
    stored = as_json({"text": "Tea", "other": "\0", "edits": [["title", None], ["topic", "a"]]})
    sql = "SELECT json_extract(?1, '$.text'), json_extract(?1, '$.edits[1][0]'), json_extract(?1, '$.none')"
    assert tuple(await life.store.database.read.one(sql, [stored])) == ("Tea", "topic", None)


async def test_the_indexes_in_memory_are_bounded_and_come_back_when_needed(life):
    shelves = life.store.index.shelves
    shelves.most_bytes = 20_000
    people = [Person(f"p{n}") for n in range(8)]
    for person in people:
        await life.store.people.save(person)
        await life.tell(f"A heron, says {person.id}", person=person)
    for person in people * 2:
        assert [m.text for m in await life.entity.history.search(person, "heron")] == [
            f"A heron, says {person.id}"
        ]
        assert 0 < shelves.size <= 20_000


async def test_a_failed_batch_changes_nothing(life):
    first = await life.tell("First")
    before = await life.store.journal.totals("me")
    with pytest.raises(BadInput):
        await life.store.journal.append([replace(first, id="new"), first], ["index"])
    assert await life.store.journal.totals("me") == before
    assert len(await life.messages()) == 1


async def test_a_sitting_ends_after_an_hour_of_silence(life):
    sittings = []
    for minutes in (0, 55, 65, -100):
        life.wait(minutes=minutes)
        sittings.append((await life.tell("Hello")).sitting)
    assert sittings[0] == sittings[1] == sittings[3] != sittings[2]


async def test_a_job_is_leased_to_one_claimant_at_a_time(life):
    await life.entity.conversation.record(life.me, "Hello")
    until = START + timedelta(seconds=30)
    claims = await asyncio.gather(*(life.store.jobs.claim("index", START, until, 5) for _ in range(3)))
    assert sorted(map(len, claims)) == [0, 0, 1]
    assert len(await life.store.jobs.claim("index", until, until, 5)) == 1


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("LEVO", [0]),
        ("take levo", [0]),
        ("13200", [1, 2]),
        ("£13,200", [1, 2]),
        ("моск", [3]),
        ("thyrox", []),
        ("l_vo%", []),
        ("xylophone", []),
    ],
)
async def test_a_search_finds_the_starts_of_words_and_numbers_however_grouped(life, query, found):
    said = ["I take Levothyroxine.", "The roof was 13,200.", "They bid 13200 once.", "Я из Москвы."]
    await life.tell(*said)
    matches = await life.entity.history.find(life.me, query)
    assert sorted(said.index(message.text) for message in matches.direct) == found


async def test_two_processes_see_each_others_index(life, reopen):
    async with reopen() as other:
        assert await life.entity.history.search(life.me, "heron") == []
        message = await other.tell("I saw a heron")
        assert len(await life.entity.history.search(life.me, "heron")) == 1
        await other.finish(await other.entity.conversation.edit(other.me, message.id, "I saw an egret"))
        assert await life.entity.history.search(life.me, "heron") == []


async def test_an_old_receipt_keeps_its_items_but_not_its_prompt(life):
    await life.tell("The spare key is under the pot.")
    receipt = replace(await life.receipt("Where is the key?"), ranked=())
    for n in range(PROMPTS_KEPT + 1):
        await life.store.receipts.save("me", f"r{n}", receipt)
    assert await life.store.receipts.get("me", "r0") == replace(receipt, prompt=())
    assert await life.store.receipts.get("me", "r1") == receipt


def test_the_nearest_of_many_vectors_get_their_true_cosines():
    vectors = np.random.default_rng(1).normal(size=(12_000, 384)).astype(np.float32)
    vectors[:50] += vectors[0] / 2
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    table = VectorTable()
    for part in np.split(vectors, 4):
        table.extend([to_bytes(vector) for vector in part])
    assert table.cosines(vectors[0])[:50] == pytest.approx(vectors[:50] @ vectors[0], abs=0.01)
    for row in (8_191, 8_192, 11_999):
        assert table.cosines(vectors[row])[row] == pytest.approx(1, abs=0.001)
        assert table.cosines(vectors[row]).argmax() == row
