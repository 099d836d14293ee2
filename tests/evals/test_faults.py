import sqlite3
from contextlib import closing

import pytest

from perdure.adapters.sqlite.store import FILE_NAME
from perdure.evals.faults.inspection import inspect
from perdure.evals.faults.stage import Stage
from support.command import perdure


@pytest.mark.slow
def test_a_kill_during_each_activity_loses_nothing():
    result = perdure("eval", "faults", "--kills", 4)
    assert result.returncode == 0, result.stdout + result.stderr
    kills = [line.split()[:2] for line in result.stdout.splitlines()[1:]]
    assert kills == [["chat", "1"], ["tick", "1"], ["import", "1"], ["migration", "1"], ["all", "4"]]


@pytest.mark.slow
async def test_a_lost_message_and_a_damaged_store_would_be_noticed(tmp_path):
    stage = Stage(tmp_path)
    await stage.build()
    acknowledged = stage.set_for("chat")
    with closing(sqlite3.connect(stage.data_dir / FILE_NAME, isolation_level=None)) as store:
        store.execute("DELETE FROM messages WHERE id = 'seed-3'")
    lost, faults = await inspect(stage, acknowledged)
    assert (lost, len(faults)) == (1, 2)
