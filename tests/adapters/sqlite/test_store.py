import sqlite3
import stat
from contextlib import closing

import pytest

from perdure.adapters.sqlite.store import FILE_NAME, open_store
from perdure.engine.model.errors import StoreError
from support.life import open_life

pytestmark = pytest.mark.sqlite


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
