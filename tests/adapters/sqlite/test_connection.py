import asyncio
import sqlite3
from contextlib import closing

import pytest

from perdure.adapters.sqlite.database import connect

COUNT_UP = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?) SELECT max(i) FROM n"


@pytest.fixture(params=[True, False], ids=["durable", "throwaway"])
async def database(request, tmp_path):
    async with connect(tmp_path / "test.db", durable=request.param) as opened:
        async with opened.alone() as writer:
            await writer.run("PRAGMA journal_mode = WAL")
            await writer.run("CREATE TABLE notes (text)")
        yield opened


async def write(database, text):
    async with database.transaction() as tx:
        await tx.run("INSERT INTO notes VALUES (?)", [text])


async def notes(database):
    return [row[0] for row in await database.read.all("SELECT text FROM notes")]


async def test_a_read_never_sees_half_a_transaction(database):
    async with database.transaction() as tx:
        await tx.run("INSERT INTO notes VALUES ('a')")
        assert await notes(database) == []
    assert await notes(database) == ["a"]


async def test_a_long_read_leaves_the_loop_free(database):
    reading = asyncio.create_task(database.read.value(COUNT_UP, [500_000]))
    turns = 0
    while not reading.done():
        await asyncio.sleep(0)
        turns += 1
    assert await reading == 500_000
    assert turns > 3


async def test_a_write_waits_for_another_process_without_holding_up_the_loop(database):
    with closing(sqlite3.connect(database.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        writing = asyncio.create_task(write(database, "a"))
        await asyncio.sleep(0.05)
        assert await notes(database) == []
        other.execute("COMMIT")
    await writing
    assert await notes(database) == ["a"]


async def test_a_write_cancelled_twice_leaves_nothing_behind(database):
    started = asyncio.Event()

    async def write_many():
        async with database.transaction() as tx:
            started.set()
            await tx.run_many("INSERT INTO notes VALUES (?)", [("lost",)] * 50_000)

    writing = asyncio.create_task(write_many())
    await started.wait()
    for _ in range(2):
        writing.cancel()
        await asyncio.sleep(0)
    await asyncio.wait([writing])
    assert await notes(database) == []
    await write(database, "kept")
    assert await notes(database) == ["kept"]
