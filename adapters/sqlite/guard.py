"""Noticing that a store has lost what its backups hold. Everything here blocks, and changes no store."""

import shlex
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ...engine.model.errors import StoreError
from ...engine.ports.backups import Backup
from .backup_files import SET_ASIDE, BackupFolder, is_intact, opened_unchanged, uri_of
from .failures import explained
from .schema import APPLICATION_ID, migrations

Trouble = Literal["missing", "empty", "damaged", "behind its backups"]


class StoreLost(StoreError):
    """Nothing opens the store, or touches its backups, until somebody has chosen what to do."""

    def __init__(self, store: Path, trouble: Trouble) -> None:
        self.store, self.trouble = store, trouble
        self.backup, self.messages, self.has_accounts = _offer(BackupFolder.beside(store))
        self.can_be_kept = trouble == "behind its backups"
        choices = {"--fresh": "start afresh"}
        if self.backup:
            choices = {self.backup.name: f"restore the backup (messages: {self.messages:,})"} | choices
        if self.can_be_kept:
            choices["--keep"] = "carry on with it as it is"
        # Windows' Command Prompt takes single quotes as part of the name.
        folder = f'"{store.parent}"' if sys.platform == "win32" else shlex.quote(str(store.parent))
        super().__init__(
            f"{store} is {trouble}, so Perdure has stopped. Nothing was changed, and no choice deletes it "
            "or a backup."
            + "".join(f"\nTo {to}: perdure restore {how} --data-dir {folder}" for how, to in choices.items())
        )


@dataclass(frozen=True)
class _Progress:
    """Counts that nothing Perdure does to a store can lower, short of a restore."""

    messages: int
    """Those that it holds, and those that went with a person."""
    erasures: int = 0

    def lacks(self, other: "_Progress") -> bool:
        return self.messages < other.messages or self.erasures < other.erasures


def require_whole(store: Path) -> None:
    if trouble := trouble_with(store):
        raise StoreLost(store, trouble)


def trouble_with(store: Path) -> Trouble | None:
    folder = BackupFolder.beside(store)
    if not folder.all():
        return None
    # The backup is read first, so that one made meanwhile cannot seem to be ahead.
    expected = next(filter(None, (_progress_of(folder, each) for each in _predecessors(folder))), None)
    found = _examine(store)
    if isinstance(found, _Progress):
        return "behind its backups" if expected and found.lacks(expected) else None
    return found


def accept(store: Path) -> None:
    """Record that the store is meant to be as it is, whichever backups are ahead. Hold the folder."""
    folder = BackupFolder.beside(store)
    if isinstance(found := _examine(store), _Progress):
        ahead = (each for each in folder.all() if (had := _progress_of(folder, each)) and found.lacks(had))
        folder.note("passed", {each.name for each in ahead})


def _predecessors(folder: BackupFolder) -> Iterator[Backup]:
    """The backups that the store should have grown from, newest first."""
    passed = folder.noted("passed")
    for backup in folder.all():
        if backup.occasion in SET_ASIDE:
            if not folder.has_note("passed"):
                return  # It is the only record that an earlier release made of a restore.
        elif backup.name not in passed:
            yield backup


def _examine(store: Path) -> _Progress | Trouble | None:
    """None for the store of a newer Perdure, which has a refusal of its own."""
    if not store.exists():
        return "missing"
    if not (size := store.stat().st_size):
        return "empty"  # Opening it would delete its log.
    logged = Path(f"{store}-wal").exists()  # Closing a writable connection would move that into the file.
    address = f"{uri_of(store.resolve())}?mode={'ro' if logged else 'rw'}"
    with explained(store), closing(sqlite3.connect(address, uri=True, timeout=20)) as connection:
        try:
            connection.execute("BEGIN")
            [(version, application, page)] = connection.execute(
                "SELECT * FROM pragma_user_version, pragma_application_id, pragma_page_size"
            )
            if not connection.execute("SELECT 1 FROM sqlite_master").fetchall():
                return "empty"
            if application != APPLICATION_ID or (size % page and not logged):
                return "damaged"
            return None if version > len(migrations()) else _progress(connection)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
                return "damaged"
            raise


def _progress(connection: sqlite3.Connection) -> _Progress:
    if _has_table(connection, "wipes"):
        sql = "SELECT (SELECT count(*) FROM messages) + coalesce(sum(messages), 0), count(*) FROM wipes"
    else:
        sql = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'messages'"
    return _Progress(*connection.execute(sql).fetchone())


def _progress_of(folder: BackupFolder, backup: Backup) -> _Progress | None:
    with suppress(sqlite3.DatabaseError), opened_unchanged(folder.path / backup.name) as copy:
        return _progress(copy)
    return None


def _offer(folder: BackupFolder) -> tuple[Backup | None, int, bool]:
    """The best sound backup, how many messages it holds, and whether it has accounts."""
    passed = folder.noted("passed")
    for backup in sorted(folder.all(), key=lambda each: (each.occasion in SET_ASIDE, each.name in passed)):
        with suppress(sqlite3.DatabaseError), opened_unchanged(folder.path / backup.name) as copy:
            if is_intact(copy):
                [(messages,)] = copy.execute("SELECT count(*) FROM messages")
                accounts = _has_table(copy, "accounts") and copy.execute("SELECT 1 FROM accounts").fetchall()
                return backup, messages, bool(accounts)
    return None, 0, False


def _has_table(connection: sqlite3.Connection, name: str) -> bool:
    return bool(connection.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [name]).fetchall())
