"""Reading a store's files directly, and not through Perdure."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from ...adapters.sqlite.schema import migrations
from ...adapters.sqlite.store import FILE_NAME
from .script import DOOMED, SECRET_ID, Activity
from .stage import RELEASED_SCHEMA

_FLAWS = {
    "The integrity check fails": "SELECT 1 FROM pragma_integrity_check WHERE integrity_check != 'ok'",
    "A row has lost its parent": "SELECT 1 FROM pragma_foreign_key_check",
    "A count of messages is wrong": """SELECT 1 FROM people WHERE messages !=
        (SELECT count(*) FROM messages WHERE person = people.id AND replaced_by IS NULL)""",
}
_BETWEEN = "SELECT 1 FROM pragma_user_version WHERE user_version > {} AND user_version < {}"
_MIDWAY: dict[Activity, str] = {
    "chat": "SELECT 1 FROM jobs",
    "tick": "SELECT 1 FROM jobs WHERE not_before > 0",
    "import": "SELECT 1 FROM imports WHERE state != 'finished'",
    "migration": _BETWEEN.format(RELEASED_SCHEMA, len(migrations())),
    "migration-1": _BETWEEN.format(1, len(migrations())),
    "erasure": f"SELECT 1 FROM messages WHERE id = '{SECRET_ID}' AND text NOT LIKE '%{DOOMED}%'",
    "attachment": "SELECT 1 FROM messages WHERE file != ''",
    "rereading": "SELECT 1 FROM readings, jobs WHERE kind = 'reread' LIMIT 1",
}


def rows(file: Path, sql: str) -> list[Any]:
    with closing(sqlite3.connect(file)) as store:
        return store.execute(sql).fetchall()


def midway(data_dir: Path, activity: Activity) -> bool:
    """Whether the kill left work half done. It looks at a copy, since to open a store is to recover it."""
    with tempfile.TemporaryDirectory(dir=data_dir.parent) as folder:
        for file in data_dir.glob(f"{FILE_NAME}*"):
            shutil.copy(file, folder)
        try:
            found = bool(rows(Path(folder, FILE_NAME), _MIDWAY[activity]))
        except sqlite3.DatabaseError:
            return False  # The inspection reports it.
    return found and (activity != "erasure" or bool(files_holding(data_dir, DOOMED)))


def files_holding(folder: Path, word: str) -> list[str]:
    """The keyword index may share a word's first letters with the word before, so those are left out."""
    files = (file for file in sorted(folder.glob("*")) if file.is_file())
    return [file.name for file in files if word[2:].encode() in file.read_bytes()]


def tables_holding(file: Path, word: str) -> list[str]:
    with closing(sqlite3.connect(file)) as store:
        tables = [name for (name,) in store.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return [t for t in tables if word in repr(store.execute(f'SELECT * FROM "{t}"').fetchall()).lower()]


def flaws(file: Path) -> Iterator[str]:
    try:
        with closing(sqlite3.connect(file)) as store:
            yield from (flaw for flaw, sql in _FLAWS.items() if store.execute(sql).fetchall())
    except sqlite3.DatabaseError as error:
        yield str(error).capitalize()
