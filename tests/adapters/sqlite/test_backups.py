import asyncio
import shutil
import sqlite3
import stat
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest

from perdure.adapters.sqlite.restoring import restore
from perdure.adapters.sqlite.store import FILE_NAME, open_store
from perdure.engine.model.errors import BadInput, StoreError
from support.life import START, open_life

FIRST_SCHEMA = Path(__file__).parents[2] / "fixtures" / "first_schema.sql"


def rows(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return [row[0] for row in connection.execute(sql)]


def said(path):
    return rows(path, "SELECT text FROM messages ORDER BY key")


def first_schema_store(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        connection.executescript(FIRST_SCHEMA.read_text("utf-8"))
    return folder / FILE_NAME


@pytest.fixture
async def backed_up(tmp_path):
    """A closed store that has moved on from its one backup."""
    async with open_life(tmp_path) as life:
        await life.tell("I live in Leeds.")
        backup = await life.store.backups.make(START)
        await life.tell("I moved to Porto.")
    return tmp_path / FILE_NAME, tmp_path / "backups" / backup.name


async def test_one_private_backup_is_made_a_day_and_a_week_of_them_is_kept(life):
    await life.entity.back_up()
    assert await life.store.backups.all() == []
    await life.tell("I keep bees.")
    manual = await life.store.backups.make(life.clock.now())
    (mine := life.folder / "backups" / "mine.db").touch(mode=0o600)
    for _ in range(20):
        life.wait(hours=12)
        await life.entity.back_up()
    *daily, oldest = await life.store.backups.all()
    assert [daily[0].made_at - each.made_at for each in daily] == [timedelta(days=n) for n in range(7)]
    assert oldest == manual
    assert mine.exists()
    assert not any(
        stat.S_IMODE(path.stat().st_mode) & 0o077 for path in [mine.parent, *mine.parent.iterdir()]
    )


async def test_a_clock_put_back_neither_stops_backups_nor_loses_the_new_one(life):
    await life.tell("I keep bees.")
    for day in range(7):
        await life.store.backups.make_daily(START + timedelta(days=400 + day))
    made = await life.store.backups.make_daily(START)
    assert made in await life.store.backups.all()


@pytest.mark.slow
async def test_backups_taken_while_two_people_talk_are_each_consistent_and_hold_up_nobody(life):
    async def talk(id):
        person = await life.entity.person(id)
        for number in range(50):
            await life.entity.conversation.record(person, f"Note {number} from {id}.")

    async def keep_up():
        for _ in range(4):
            await life.store.backups.make(START)
            await life.entity.tick()

    await asyncio.gather(talk("noor"), talk("dag"), keep_up())
    assert len(said(life.folder / FILE_NAME)) == 100
    copies = list((life.folder / "backups").glob("*.db"))
    assert len(copies) == 4
    for copy in copies:
        assert rows(copy, "PRAGMA integrity_check") == ["ok"]
        assert rows(copy, "SELECT sum(messages) FROM people") == [len(said(copy))]


async def test_erasure_names_the_backups_that_hold_the_words_of_that_person_and_no_others(life):
    dag, make = await life.entity.person("dag"), life.store.backups.make
    await life.tell("Is Quillfeather a bird?", person=dag)
    await make(START)
    await life.tell("I attend the Quillfeather fertility clinic.")
    holding = await make(START)
    forgetting = life.entity.forgetting
    erasure = await forgetting.preview_memory(life.me, (await life.memories())[0].id)
    await forgetting.erase(life.me, erasure)
    await make(START)
    assert await forgetting.backups_holding(life.me, erasure) == [holding]
    asked_again = await forgetting.preview_text(life.me, "QUILLFEATHER")
    assert await forgetting.backups_holding(life.me, asked_again) == [holding]


async def test_a_store_of_the_first_schema_is_backed_up_as_it_was_and_then_opens_whole(tmp_path):
    before = said(first_schema_store(tmp_path))
    async with open_store(tmp_path) as store:
        await store.check()
        [backup] = await store.backups.all()
    assert rows(tmp_path / "backups" / backup.name, "PRAGMA user_version") == [1]
    assert said(tmp_path / "backups" / backup.name) == said(tmp_path / FILE_NAME) == before
    assert rows(tmp_path / FILE_NAME, "PRAGMA foreign_key_check") == []
    async with open_life(tmp_path) as life:
        await life.entity.settle()
        assert (life.me.name, (await life.entity.settings()).name) == ("Ines", "Wren")
        assert {"I am allergic to sesame.", "I moved to Porto."} <= set(await life.texts())
        assert await life.texts("superseded") == ["I live in Leeds."]
        assert "ลำปาง" in await life.prompt("แมว")
        assert "Pellham" in await life.prompt("Where am I interviewing?", await life.entity.person("noor"))
        assert (await life.store.receipts.get("me", "r1")).used
        assert "Porto" in (await life.say("Where do I live?")).text


async def test_a_store_that_cannot_be_backed_up_is_not_upgraded(tmp_path):
    store = first_schema_store(tmp_path)
    (tmp_path / "backups").touch()
    with pytest.raises(StoreError, match="No backup can be kept"):
        async with open_store(tmp_path):
            pass
    assert rows(store, "PRAGMA user_version") == [1]


async def test_a_restore_can_itself_be_undone(backed_up):
    store, backup = backed_up
    kept = restore(store, backup, START)
    async with open_life(store.parent) as life:
        await life.store.check()
        assert await life.texts() == ["I live in Leeds."]
    restore(store, backup.with_name(kept.name), START)
    assert said(store) == ["I live in Leeds.", "I moved to Porto."]


async def test_a_restore_is_refused_while_the_store_is_open(backed_up):
    store, backup = backed_up
    async with open_life(store.parent) as life:
        with pytest.raises(StoreError, match="in use"):
            restore(store, backup, START)
        assert len(await life.messages()) == 2


@pytest.mark.parametrize("spoilt_from", [0, 8_192])
async def test_a_damaged_store_is_replaced_and_kept_byte_for_byte(backed_up, spoilt_from):
    store, backup = backed_up
    store.write_bytes(spoilt := store.read_bytes()[:spoilt_from] + b"\xff" * 50_000)
    kept = restore(store, backup, START)
    assert said(store) == ["I live in Leeds."]
    assert backup.with_name(kept.name).read_bytes() == spoilt


async def test_a_backup_restores_into_an_empty_directory(backed_up, tmp_path):
    assert restore(tmp_path / "new" / FILE_NAME, backed_up[1], START) is None
    assert said(tmp_path / "new" / FILE_NAME) == ["I live in Leeds."]


@pytest.mark.parametrize("fault", ["cut short", "empty", "newer", "missing"])
async def test_a_bad_backup_changes_nothing(backed_up, tmp_path, fault):
    store, backup = backed_up
    bad = tmp_path / "bad.db"
    if fault == "newer":
        rows(shutil.copy(backup, bad), "PRAGMA user_version = 999")
    elif fault != "missing":
        bad.write_bytes(backup.read_bytes()[: 0 if fault == "empty" else 20_000])
    with pytest.raises(BadInput):
        restore(store, bad, START)
    assert len(said(store)) == 2
