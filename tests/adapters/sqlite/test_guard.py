"""The store is never silently new, and an interrupted erasure is finished."""

import gzip
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import httpx
import pytest

from perdure.adapters.sqlite.guard import StoreLost, trouble_with
from perdure.adapters.sqlite.restoring import restore
from perdure.adapters.sqlite.settling import loss_in, settle
from perdure.adapters.sqlite.store import FILE_NAME, open_store
from perdure.api import Error, Perdure
from support.command import perdure, refusal, serving
from support.life import START, open_life

RELEASED = Path(__file__).parents[2] / "releases" / "bede9df" / "sqlite.db.gz"
BOTH = ["I live in Leeds.", "I keep bees."]


def run(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return [row[0] for row in connection.execute(sql)]


def said(store):
    return run(store, "SELECT text FROM messages ORDER BY key")


def backups(store):
    return sorted(store.with_name("backups").glob("*.db"))


def files(store):
    return {file: file.read_bytes() for file in store.parent.rglob("*.db")}


LOSSES = {
    "deleted": lambda store: store.unlink(),
    "zero bytes": lambda store: store.write_bytes(b""),
    "halved": lambda store: store.write_bytes(store.read_bytes()[: store.stat().st_size // 2]),
    "clipped": lambda store: store.write_bytes(store.read_bytes()[:-100]),
    "rows deleted": lambda store: run(store, "DELETE FROM messages"),
    "older": lambda store: shutil.copy(backups(store)[0], store),
}


@pytest.fixture
async def store(tmp_path):
    async with open_life(tmp_path) as life:
        for day, text in enumerate(BOTH):
            await life.tell(text)
            await life.store.backups.make_daily(START + timedelta(days=day))
    return tmp_path / FILE_NAME


@pytest.mark.parametrize("choice", ["restore", "fresh"])
@pytest.mark.parametrize("how", LOSSES)
async def test_a_loss_stops_perdure_until_it_is_settled_and_no_backup_goes(store, how, choice):
    made = backups(store)
    LOSSES[how](store)
    before = files(store)
    with pytest.raises(StoreLost, match=made[-1].name) as stopped:
        async with open_store(store.parent):
            pass
    assert files(store) == before
    await settle(stopped.value, choice, START + timedelta(days=2))
    async with open_store(store.parent):
        assert said(store) == (BOTH if choice == "restore" else [])
    assert all(file.read_bytes() == before[file] for file in made)
    assert len(backups(store)) == 2 + bool(before.get(store))


@pytest.mark.parametrize("choice", ["fresh", "keep"])
async def test_backups_that_were_declined_never_rotate_away(store, choice):
    LOSSES["older"](store)
    await settle(await loss_in(store.parent), choice, START + timedelta(days=2))
    declined = backups(store)
    async with open_life(store.parent) as life:
        await life.tell("I play the oboe.")
        for day in range(40, 49):
            await life.store.backups.make_daily(START + timedelta(days=day))
    assert backups(store)[:-7] == declined


async def test_a_store_lost_while_it_is_open_is_not_backed_up(store):
    async with open_store(store.parent) as opened:
        run(store, "DELETE FROM messages WHERE key = 1")
        with pytest.raises(StoreLost):
            await opened.backups.make_daily(START + timedelta(days=9))
    assert len(backups(store)) == 2


async def test_a_log_that_outlived_its_store_is_kept_and_a_spoilt_backup_is_not_offered(store):
    store.write_bytes(b"")
    Path(f"{store}-wal").write_bytes(b"the last words")
    backups(store)[-1].write_bytes(b"spoilt")
    await settle(await loss_in(store.parent), "restore", START + timedelta(days=2))
    assert said(store) == BOTH[:1]
    assert Path(f"{backups(store)[-1]}-wal").read_bytes() == b"the last words"


async def test_erasure_removal_and_restore_are_no_loss(store):
    async with open_life(store.parent) as life:
        forgetting = life.entity.forgetting
        await forgetting.erase(life.me, await forgetting.preview_text(life.me, "bees"))
        assert trouble_with(store) is None
        await life.store.accounts.remove(life.me.id, [])
    assert (said(store), trouble_with(store)) == ([], None)
    store.unlink()
    restore(store, backups(store)[0], START)
    assert trouble_with(store) is None
    LOSSES["rows deleted"](store)
    assert trouble_with(store)


@pytest.mark.parametrize("restored", [False, True])
async def test_what_an_earlier_release_removed_or_restored_is_no_loss(tmp_path, restored):
    (store := tmp_path / FILE_NAME).write_bytes(gzip.decompress(RELEASED.read_bytes()))
    (tmp_path / "backups").mkdir()
    daily = shutil.copy(store, tmp_path / "backups" / "2020-01-01T000000Z-daily.db")
    if restored:
        run(daily, "UPDATE sqlite_sequence SET seq = seq + 5")
        shutil.copy(daily, tmp_path / "backups" / "2020-01-02T000000Z-replaced.db")
    else:
        run(store, "DELETE FROM messages WHERE key = (SELECT max(key) FROM messages)")
    async with open_store(tmp_path):
        assert trouble_with(store) is None


def test_every_way_in_stops_and_the_command_settles_it(store):
    here = ("--data-dir", store.parent)
    assert "nothing was changed" in refusal(perdure("restore", "--fresh", *here))
    store.unlink()
    for command in (["say", "Hello"], ["tick"], ["backup"], ["export", store.parent / "out"], ["mcp"]):
        assert "perdure restore --fresh" in refusal(perdure(*command, *here))
    doctor = perdure("doctor", *here)
    assert (doctor.returncode, "is missing" in doctor.stdout) == (1, True)
    with pytest.raises(Error, match="is missing"):
        Perdure(store.parent)
    assert "cannot be kept" in refusal(perdure("restore", "--keep", *here))
    assert not store.exists()
    assert perdure("restore", "--fresh", *here).returncode == 0
    assert (said(store), trouble_with(store)) == ([], None)


@pytest.mark.slow
def test_the_page_offers_the_backup_and_then_becomes_the_app(store):
    store.unlink()
    with (
        serving("serve", "--data-dir", store.parent) as (process, url),
        httpx.Client(base_url=url, headers={"accept": "text/html"}, timeout=60, trust_env=False) as http,
    ):
        assert "Restore the backup" in http.get("/").text
        assert http.get("/healthz").status_code == http.post("/api/v1/say").status_code == 503
        assert http.post("/store/fresh", headers={"origin": "http://localhost:1"}).status_code == 403
        elsewhere = http.get("/v1/models", headers={"origin": "http://localhost:1", "accept": "text/html"})
        assert elsewhere.json()["error"]["code"] == "unavailable"
        assert "I keep bees." in http.post("/store/restore", follow_redirects=True).text
        process.terminate()
        assert process.wait(30) == 0


@pytest.mark.slow
def test_with_accounts_only_the_command_line_chooses(store):
    assert perdure("password", "--data-dir", store.parent, input="a long enough phrase\n" * 2).returncode == 0
    assert perdure("backup", "--data-dir", store.parent).returncode == 0
    store.unlink()
    with (
        serving("serve", "--data-dir", store.parent) as (_, url),
        httpx.Client(base_url=url, headers={"accept": "text/html"}, timeout=60, trust_env=False) as http,
    ):
        assert http.post("/store/fresh").status_code == 403
        assert perdure("restore", "--yes", "--data-dir", store.parent).returncode == 0
        assert http.get("/", follow_redirects=True).url.path == "/sign-in"


DIES_BEFORE_WIPING = """
import os, sys
from perdure.adapters.sqlite.database import SqliteDatabase
from perdure.cli.main import main
SqliteDatabase.wipe = lambda self: os._exit(9)
sys.argv[1:] = ["forget", "bees", "--yes", "--data-dir", sys.argv[1]]
main()
"""


def stored_bytes(store):
    return b"".join(file.read_bytes() for file in store.parent.glob(f"{FILE_NAME}*"))


@pytest.fixture
def killed(store):
    command = [sys.executable, "-c", DIES_BEFORE_WIPING, store.parent]
    assert subprocess.run(command, check=False).returncode == 9
    assert b"bees" in stored_bytes(store)
    return store


async def test_an_erasure_killed_after_its_commit_is_finished_at_the_next_start(killed):
    async with open_store(killed.parent) as opened:
        assert await opened.database.read.value("SELECT count(*) FROM wipes WHERE NOT done") == 0
        assert b"bees" not in stored_bytes(killed)
