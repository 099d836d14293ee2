"""`perdure import`, as a process."""

import json
import sqlite3
import subprocess
import time
from contextlib import closing, suppress

import pytest

from support.benchmark_data import beam_folder
from support.command import COMMAND, environment, perdure, refusal
from support.exports import chatgpt, lines, plain


def stored(folder):
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(f"file:{folder}/perdure.db?mode=ro", uri=True)) as db,
    ):
        return db.execute("SELECT count(*) FROM messages").fetchone()[0]
    return 0


@pytest.mark.slow
def test_standard_input_is_imported_and_can_be_recalled_and_nonsense_is_refused(tmp_path):
    done = perdure(
        "import", "-", "--data-dir", tmp_path, input=lines(plain("My cat is called Miso.", "Sweet."))
    )
    assert (done.returncode, done.stdout) == (
        0,
        "Imported 2 messages from JSON Lines, with 1 new conversation.\n",
    )
    assert "Miso" in perdure("recall", "What is my cat called?", "--data-dir", tmp_path).stdout
    assert "holds no conversations" in refusal(
        perdure("import", "-", "--data-dir", tmp_path, input="Dear diary")
    )


@pytest.mark.slow
def test_a_killed_import_carries_on_where_it_was(tmp_path):
    export, data = tmp_path / "export.json", tmp_path / "data"
    export.write_text(json.dumps([chatgpt(*["ok"] * 20, id=f"c{n}") for n in range(400)]))
    arguments = ["import", str(export), "--no-wait", "--json", "--data-dir", str(data)]
    with subprocess.Popen([*COMMAND, *arguments], env=environment()) as process:
        while process.poll() is None and not stored(data):
            time.sleep(0.01)
        process.kill()
    assert 0 < stored(data) < 8000
    report = json.loads(perdure(*arguments).stdout)
    assert (report["messages"], report["notes"], stored(data)) == (8000, [], 8000)


@pytest.mark.slow
def test_an_undone_import_is_not_taken_for_a_lost_store(tmp_path):
    here, export = ("--data-dir", tmp_path), lines(plain("My cat is called Miso.", "Sweet."))
    perdure("import", "-", "--no-wait", *here, input=export)
    assert perdure("backup", *here).returncode == 0
    assert (perdure("imports", "--undo", "last", *here, input="n\n").returncode, stored(tmp_path)) == (1, 2)
    assert "Removed the 2 messages" in perdure("imports", "--undo", "last", "--yes", *here).stdout
    assert ("undone" in perdure("imports", *here).stdout, stored(tmp_path)) == (True, 0)


@pytest.mark.slow
def test_an_import_of_a_benchmarks_messages_is_timed(tmp_path):
    beam_folder(tmp_path / "beam")
    timed = perdure("eval", "import", "--data", tmp_path / "beam", "--messages", "3")
    assert timed.stdout.startswith("This version: 3 messages in ")
