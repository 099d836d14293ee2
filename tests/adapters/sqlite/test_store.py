import asyncio
import sqlite3
import stat
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import numpy as np
import pytest

from perdure.adapters.sqlite.store import FILE_NAME, open_store
from perdure.adapters.sqlite.vectors import VectorTable, to_bytes
from perdure.engine.context.receipt import PROMPTS_KEPT
from perdure.engine.errors import BadInput, StoreError
from support.life import START, open_life


async def test_only_the_owner_can_read_the_store(tmp_path):
    async with open_life(tmp_path / "new") as life:
        await life.tell("Hello")
        modes = {
            path.name: stat.S_IMODE(path.stat().st_mode) for path in [life.folder, *life.folder.iterdir()]
        }
    assert modes == {"new": 0o700, FILE_NAME: 0o600, f"{FILE_NAME}-wal": 0o600, f"{FILE_NAME}-shm": 0o600}


@pytest.mark.parametrize(
    ("change", "cause"),
    [("PRAGMA user_version = 999", "newer Perdure"), ("PRAGMA application_id = 0", "not a Perdure")],
)
async def test_a_store_that_is_not_ours_to_read_is_refused_untouched(tmp_path, change, cause):
    async with open_store(tmp_path):
        pass
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        connection.execute(change)
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(StoreError, match=cause):
        async with open_store(tmp_path):
            pass
    assert (tmp_path / FILE_NAME).read_bytes() == before


async def test_several_openers_of_a_new_store_all_succeed(tmp_path):
    async def visit(n):
        async with open_life(tmp_path) as life:
            await life.tell(f"Visit {n}")

    await asyncio.gather(*map(visit, range(4)))
    async with open_life(tmp_path) as life:
        assert len(await life.messages()) == 4


@pytest.mark.parametrize(
    ("trouble", "cure", "cause"),
    [
        ("max_page_count = 1", "max_page_count = 100000", "full"),
        ("query_only = 1", "query_only = 0", "read-only"),
    ],
)
async def test_a_store_that_cannot_be_written_says_why_and_loses_nothing(life, trouble, cure, cause):
    async def pragma(setting):
        async with life.store.database.alone() as writer:
            await writer.run(f"PRAGMA {setting}")

    await life.tell("Before")
    await pragma(trouble)
    with pytest.raises(StoreError, match=cause):
        await life.say("word " * 30_000)
    await pragma(cure)
    await life.tell("After")
    assert [message.text for message in await life.messages()] == ["Before", "After"]
    await life.store.check()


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


async def test_two_processes_see_each_others_index(life):
    async with open_life(life.folder) as other:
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
