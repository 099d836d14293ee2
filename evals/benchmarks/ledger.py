"""A run's results on disk, so that it can be stopped at any moment and resumed."""

import json
import sqlite3
import zlib
from collections.abc import Generator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from ...engine.model.errors import BadInput, StoreError
from ...engine.model.turns import Turn
from .model import Context, Grade, History, Outcome

_SCHEMA = """
CREATE TABLE IF NOT EXISTS hashes (part TEXT PRIMARY KEY, hash TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS outcomes (system TEXT, history TEXT, data BLOB, PRIMARY KEY (system, history));
CREATE TABLE IF NOT EXISTS grades (
    system TEXT, history TEXT, question TEXT, reply TEXT, verdict TEXT,
    PRIMARY KEY (system, history, question)
)"""


class Ledger:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def outcomes(self, system: str, history: History) -> list[Outcome] | None:
        """With any grades. None if this system has not finished this history."""
        where, key = "WHERE system = ? AND history = ?", (system, history.id)
        if not (row := self._database.execute(f"SELECT data FROM outcomes {where}", key).fetchone()):
            return None
        graded = self._database.execute(f"SELECT question, reply, verdict FROM grades {where}", key)
        grades = {question: Grade(reply, verdict) for question, reply, verdict in graded}
        stored = zip(history.questions, json.loads(zlib.decompress(row[0])), strict=True)
        return [
            Outcome(history, question, tuple(ranked), dict(map(_context, contexts)), grades.get(question.id))
            for question, (ranked, contexts) in stored
        ]

    def save(self, system: str, history: History, outcomes: Sequence[Outcome]) -> None:
        rows = [(each.ranked, [_row(*pair) for pair in each.contexts.items()]) for each in outcomes]
        data = zlib.compress(json.dumps(rows).encode())
        with self._database:
            self._database.execute("REPLACE INTO outcomes VALUES (?, ?, ?)", (system, history.id, data))

    def save_grade(self, system: str, outcome: Outcome, grade: Grade) -> None:
        row = (system, outcome.history.id, outcome.question.id, grade.reply, grade.verdict)
        with self._database:
            self._database.execute("REPLACE INTO grades VALUES (?, ?, ?, ?, ?)", row)


@contextmanager
def open_ledger(folder: Path, hashes: Mapping[str, str]) -> Generator[Ledger]:
    """Refuses a folder whose results were made with other `hashes`."""
    folder.mkdir(parents=True, exist_ok=True)
    file = folder / "run.db"
    try:
        with closing(sqlite3.connect(file, timeout=60)) as database:
            database.executescript(_SCHEMA)
            with database:
                database.executemany("INSERT OR IGNORE INTO hashes VALUES (?, ?)", hashes.items())
            earlier = dict(database.execute("SELECT part, hash FROM hashes"))
            if changed := [part for part in hashes if earlier[part] != hashes[part]]:
                raise BadInput(
                    f"{folder} holds a run with different {' and '.join(changed)}, and the two cannot be "
                    "mixed. Choose another folder, or delete that one."
                )
            yield Ledger(database)
    except sqlite3.Error as error:
        raise StoreError(f"The run in {file} or the cache of vectors cannot be used: {error}.") from None


def _row(budget: int, context: Context) -> list[object]:
    return [
        budget,
        [(turn.role, turn.content) for turn in context.prompt],
        context.tokens,
        sorted(context.found),
    ]


def _context(row: list[Any]) -> tuple[int, Context]:
    budget, turns, tokens, found = row
    return budget, Context(tuple(Turn(*turn) for turn in turns), tokens, frozenset(found))
