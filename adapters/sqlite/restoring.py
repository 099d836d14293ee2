"""Putting a backup in the place of a store that nothing has open. Everything here blocks."""

import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

from ...engine.model.errors import BadInput, StoreError
from ...engine.ports.backups import Backup
from .. import busy_files
from .backup_files import BackupFolder, is_intact, move_durably, opened_unchanged, remove_with_side_files
from .failures import explained
from .guard import accept
from .schema import APPLICATION_ID, migrations


def restore(store: Path, backup: Path, now: datetime) -> Backup | None:
    """Returns the backup that now holds what was replaced, if there was a store."""
    _check(backup, store)
    store.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder = BackupFolder.beside(store)
    with folder.held(), explained(store), opened_unchanged(backup) as source:
        folder.note("passed", folder.noted("passed"))  # So that a crash cannot pass for a finished restore.
        kept = _overwrite(store, source, folder, now) if _has_bytes(store) else None
        kept = kept or _replace(store, source, folder, now)
        accept(store)
        return kept


def _replace(store: Path, source: sqlite3.Connection, folder: BackupFolder, now: datetime) -> Backup | None:
    with folder.unfinished() as copy:
        source.execute("VACUUM INTO ?", [str(copy)])
        remains = _has_bytes(store) or _has_bytes(Path(f"{store}-wal"))
        kept = _set_aside(store, folder, now) if remains else None
        remove_with_side_files(store)  # A log that was left behind would be replayed into the copy.
        move_durably(copy, store)
    return kept


def _has_bytes(file: Path) -> bool:
    return file.exists() and file.stat().st_size > 0


def _check(backup: Path, store: Path) -> None:
    if not backup.is_file():
        raise BadInput(f"There is no backup at {backup}. `perdure backup --list` shows those there are.")
    if store.exists() and backup.samefile(store):
        raise BadInput(f"{backup} is the store itself. Name a backup.")
    if (log := Path(f"{backup}-wal")).exists() and log.stat().st_size:
        raise BadInput(f"Part of {backup} is still in {log.name}. Open it with `perdure doctor` first.")
    try:
        with opened_unchanged(backup) as copy:
            [(version, application)] = copy.execute(
                "SELECT * FROM pragma_user_version, pragma_application_id"
            )
            sound = application == APPLICATION_ID and is_intact(copy)
    except sqlite3.DatabaseError:
        version, sound = 0, False
    if not sound:
        raise BadInput(f"{backup} is damaged or is not a Perdure backup. Nothing was changed.")
    if version > len(migrations()):
        raise BadInput(f"{backup} was written by a newer Perdure. Upgrade to restore it.")


def _overwrite(store: Path, source: sqlite3.Connection, folder: BackupFolder, now: datetime) -> Backup | None:
    """In one transaction, so that a crash leaves one store or the other. None if the store is damaged."""
    with closing(sqlite3.connect(store, timeout=0, isolation_level=None)) as target:
        try:
            # Every connection to a store in WAL mode shares a lock on it, even while it is idle.
            target.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
            if not is_intact(target):
                return None
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
                raise StoreError(
                    f"{store} is in use, perhaps by a running Perdure. Stop that, and restore again. "
                    "Nothing was changed."
                ) from None
            if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                return None
            raise
        kept = folder.write(target, "replaced", now)
        source.backup(target)
        return kept


def _set_aside(store: Path, folder: BackupFolder, now: datetime) -> Backup:
    """Byte for byte and with its log, for whoever wants to salvage it."""
    store.touch(mode=0o600)  # Only the log may be left.
    kept = folder.adopt(store, "damaged", now)
    if (log := Path(f"{store}-wal")).exists():
        busy_files.replace(log, folder.path / f"{kept.name}-wal")
    return kept
