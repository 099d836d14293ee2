"""What is wrong with a store that a killed server has left."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from ...adapters.sqlite.backup_files import BackupFolder
from ...adapters.sqlite.store import FILE_NAME
from ...engine.entity import Entity
from ...engine.model.errors import PerdureError
from ...engine.model.journal import OWNER
from ..clock import ManualClock
from .stage import GUEST, IMPORTED, KILLED_AT, SEEDED, UNLEARNT, Stage, opened

_PAST_EVERY_LEASE = timedelta(minutes=5)
_FLAWS = {
    "The integrity check fails": "SELECT 1 FROM pragma_integrity_check WHERE integrity_check != 'ok'",
    "A row has lost its parent": "SELECT 1 FROM pragma_foreign_key_check",
    "A count of messages is wrong": """SELECT 1 FROM people WHERE messages !=
        (SELECT count(*) FROM messages WHERE person = people.id AND replaced_by IS NULL)""",
}


async def inspect(stage: Stage, acknowledged: Mapping[str, str]) -> tuple[int, list[str]]:
    """How many acknowledged messages are lost, and every other fault, once the store is opened again."""
    store = stage.data_dir / FILE_NAME
    try:
        async with opened(stage.data_dir, ManualClock(KILLED_AT + _PAST_EVERY_LEASE)) as entity:
            found = await entity.store.journal.get(OWNER, list(acknowledged))
            lost = sum(id not in found or found[id].text != text for id, text in acknowledged.items())
            faults = await _unfinished(entity)
    except PerdureError as error:
        return len(acknowledged), [f"The store does not open: {error}"]
    folder = BackupFolder.beside(store)
    for file in (store, *(folder.path / backup.name for backup in folder.all())):
        faults += (f"{flaw} in {file.name}" for flaw in _flaws(file))
    return lost, faults


async def _unfinished(entity: Entity) -> list[str]:
    """Whatever was cut off must end as if it had not been."""
    await entity.imports.attend()
    await entity.worker.drain(["reply"])
    faults: list[str] = []
    for id, expected in ((OWNER, IMPORTED), (GUEST, SEEDED - UNLEARNT)):
        person = await entity.person(id)
        messages = await entity.store.journal.before(id, None, 10_000)
        if any(message.status == "writing" for message in messages):
            faults.append("A reply is still marked as being written")
        imported = sum(id == GUEST or m.text.startswith("Old note") for m in messages if m.role == "user")
        for each in await entity.imports.latest(person):
            if (each.state, imported) != ("finished", expected):
                faults.append(f"An import is {each.state}, with {imported} of {expected} messages")
    return faults


def _flaws(file: Path) -> Iterator[str]:
    try:
        with closing(sqlite3.connect(file)) as store:
            yield from (flaw for flaw, sql in _FLAWS.items() if store.execute(sql).fetchall())
    except sqlite3.DatabaseError as error:
        yield str(error).capitalize()
