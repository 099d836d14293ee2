"""What is wrong with a store that a killed server has left."""

from collections.abc import Collection, Iterator, Mapping
from datetime import timedelta
from pathlib import Path

from ...adapters.attachments import formats
from ...adapters.sqlite.backup_files import BackupFolder
from ...adapters.sqlite.store import FILE_NAME
from ...engine.entity import Entity
from ...engine.model.errors import PerdureError
from ...engine.model.journal import OWNER
from ..clock import ManualClock
from .remains import files_holding, flaws, rows, tables_holding
from .script import (
    DOOMED,
    FILES,
    GONE,
    GUEST,
    IMPORTED,
    KILLED_AT,
    SECRET_ID,
    SECRETS,
    SEEDED,
    UNLEARNT,
    Activity,
)
from .stage import Stage, opened
from .victim import ENDED, attach

_PAST_EVERY_LEASE = timedelta(minutes=5)
_MEMORIES = "SELECT text, kind, state, attribute, strength FROM memories ORDER BY 1, 2, 3, 4, 5"
_TEXTS = "SELECT id, text FROM messages ORDER BY key"
_UNINDEXED = "SELECT 1 FROM messages WHERE file LIKE '%.md' AND key NOT IN (SELECT message FROM passages)"
_SCHEMA = "SELECT name, sql FROM sqlite_master ORDER BY name"
_TO_REREAD = "SELECT message FROM jobs WHERE kind = 'reread' ORDER BY message"


async def inspect(
    stage: Stage, activity: Activity, acknowledged: Mapping[str, str], told: Collection[str] = ()
) -> tuple[int, list[str]]:
    """How many acknowledged messages are lost, and every other fault, once the store is opened again.

    `told` is what the server had said it had done.
    """
    store = stage.data_dir / FILE_NAME
    try:
        async with opened(stage.data_dir, ManualClock(KILLED_AT + _PAST_EVERY_LEASE), durable=True) as entity:
            found = await entity.store.journal.get(OWNER, [SECRET_ID, *acknowledged])
            lost = sum(id not in found or found[id].text != text for id, text in acknowledged.items())
            whole = SECRET_ID in found and found[SECRET_ID].text == SECRETS[DOOMED]
            lost += not whole and activity != "erasure"
            erased = [GONE, DOOMED] if activity == "erasure" and (ENDED in told or not whole) else [GONE]
            # Now, because later writes and a clean close would cover what the start had left.
            faults = [f"Erased words are in {f}" for w in erased for f in files_holding(stage.data_dir, w)]
            faults += await _unfinished(entity)
            if activity == "attachment":
                faults += await _unattached(entity, told)
            if activity == "rereading":
                await entity.reindexing.worker.drain()
    except PerdureError as error:
        return len(acknowledged), [f"The store does not open, or refuses to go on: {error}"]
    faults += (f"Erased words are in the table {t}" for word in erased for t in tables_holding(store, word))
    faults += _differences(stage, activity, erased=DOOMED in erased)
    folder, older = (
        BackupFolder.beside(store),
        BackupFolder.beside(stage.start_of(activity) / FILE_NAME).all(),
    )
    for file in (store, *(folder.path / backup.name for backup in folder.all() if backup not in older)):
        faults += (f"{flaw} in {file.name}" for flaw in flaws(file))
    faults += (f"Erased words are in the backup {name}" for name in files_holding(folder.path, GONE))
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


async def _unattached(entity: Entity, told: Collection[str]) -> list[str]:
    """Once the page has sent again what was not acknowledged, each file is there whole, once, and indexed."""
    await attach(entity, told, lambda _: None)
    faults: list[str] = []
    for id, (name, data) in FILES.items():
        file, parts = formats.read(name, data), await entity.store.journal.parts_of(OWNER, f"file-{id}")
        pictures = await entity.store.pictures.get(OWNER, [f"file-{id}-1"])
        stored = [(part.page, part.text) for part in parts], "".join(each.data for each in pictures)
        if stored != (file.parts(), file.picture):
            faults.append(f"{name} is not whole")
    await entity.reindexing.worker.drain()
    return faults


def _differences(stage: Stage, activity: Activity, *, erased: bool) -> Iterator[str]:
    """From a store in which the work was never cut off, or never begun."""

    def differs(sql: str, folder: Path) -> bool:
        return rows(stage.data_dir / FILE_NAME, sql) != rows(folder / FILE_NAME, sql)

    upgraded, settled = stage.start_of("rereading"), stage.start_of("erasure")
    if activity.startswith("migration") and (differs(_SCHEMA, upgraded) or differs(_TO_REREAD, upgraded)):
        yield "The migration has not ended as an unbroken one does"
    if activity == "migration" and differs(_MEMORIES, upgraded):
        yield "The migration has changed memories"
    if activity == "rereading" and (differs(_MEMORIES, stage.reread) or differs(_TO_REREAD, stage.reread)):
        yield "Re-reading has not ended as an unbroken one does"
    if activity == "erasure" and not erased and (differs(_MEMORIES, settled) or differs(_TEXTS, settled)):
        yield "An erasure is half done"
    if activity == "attachment" and rows(stage.data_dir / FILE_NAME, _UNINDEXED):
        yield "A part of a file cannot be searched"
