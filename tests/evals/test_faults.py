import asyncio
import sqlite3
from contextlib import closing
from typing import get_args

import pytest

from perdure.adapters.sqlite.store import FILE_NAME
from perdure.evals.clock import ManualClock
from perdure.evals.faults.inspection import inspect
from perdure.evals.faults.remains import midway, tables_holding
from perdure.evals.faults.script import DOOMED, GONE, KILLED_AT, Activity
from perdure.evals.faults.stage import Stage, opened
from perdure.evals.faults.victim import ENDED, attach
from support.command import perdure

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    stage = Stage(tmp_path_factory.mktemp("stage"))
    asyncio.run(stage.build())
    return stage


def spoil(stage, sql):
    with closing(sqlite3.connect(stage.data_dir / FILE_NAME)) as store:
        store.executescript(sql)


def test_a_kill_during_each_activity_loses_nothing():
    names = get_args(Activity)
    result = perdure("eval", "faults", "--kills", len(names))
    assert result.returncode == 0, result.stdout + result.stderr
    kills = [line.split()[:2] for line in result.stdout.splitlines()[1:]]
    assert kills == [*([name, "1"] for name in names), ["all", str(len(names))]]


def test_the_word_to_be_erased_has_spread_and_rereading_has_work_to_do(stage):
    store = stage.start_of("erasure") / FILE_NAME
    assert {"messages", "memories", "keywords"} <= set(tables_holding(store, DOOMED))
    assert "memories" not in tables_holding(stage.start_of("rereading") / FILE_NAME, "garage")
    assert "memories" in tables_holding(stage.reread / FILE_NAME, "garage")


@pytest.mark.parametrize("activity", get_args(Activity))
async def test_work_that_was_never_begun_is_neither_half_done_nor_at_fault(stage, activity):
    acknowledged = stage.set_for(activity)
    assert not midway(stage.data_dir, activity)
    assert await inspect(stage, activity, acknowledged) == (0, [])


async def test_a_changed_message_counts_as_lost(stage):
    acknowledged = stage.set_for("chat")
    spoil(stage, "UPDATE messages SET text = 'I rent' WHERE id = 'seed-5'")
    assert await inspect(stage, "chat", acknowledged) == (1, [])


async def test_a_missing_message_is_noticed(stage):
    acknowledged = stage.set_for("chat")
    spoil(stage, "DELETE FROM messages WHERE id = 'seed-3'")
    lost, faults = await inspect(stage, "chat", acknowledged)
    assert lost and faults


@pytest.mark.parametrize(
    ("activity", "sql", "told", "fault"),
    [
        ("chat", f"UPDATE people SET name = '{GONE}'", [], "Erased words are in the table people"),
        (
            "chat",
            f"PRAGMA secure_delete = OFF; CREATE TABLE t AS SELECT '{GONE}' AS word; DROP TABLE t",
            [],
            f"Erased words are in {FILE_NAME}",
        ),
        ("erasure", "", [ENDED], "Erased words are in the table messages"),
        ("erasure", f"DELETE FROM memories WHERE text LIKE '%{DOOMED}%'", [], "An erasure is half done"),
        ("attachment", "", ["read lease", "read photo", ENDED], "lease.md is not whole"),
        ("attachment", "", ["read lease"], "no longer here"),
        ("migration", "DROP INDEX jobs_by_kind", [], "The migration has not ended"),
        ("migration", "UPDATE memories SET state = 'cold'", [], "The migration has changed memories"),
        ("rereading", "DELETE FROM jobs WHERE message = 'seed-5'", [], "Re-reading has not ended"),
    ],
)
async def test_each_check_can_fail(stage, activity, sql, told, fault):
    acknowledged = stage.set_for(activity)
    spoil(stage, sql)
    _, faults = await inspect(stage, activity, acknowledged, told)
    assert fault in "\n".join(faults)


async def test_a_lost_picture_and_a_file_that_cannot_be_searched_are_noticed(stage):
    acknowledged, told = stage.set_for("attachment"), [ENDED]
    async with opened(stage.data_dir, ManualClock(KILLED_AT)) as entity:
        await attach(entity, (), told.append)
    spoil(stage, "DELETE FROM pictures; DELETE FROM jobs; DELETE FROM vectors; DELETE FROM passages")
    _, faults = await inspect(stage, "attachment", acknowledged, told)
    assert faults == ["photo.gif is not whole", "A part of a file cannot be searched"]
