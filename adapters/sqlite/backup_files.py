"""The folder of backups: naming, writing and rotating its files. Everything here blocks."""

import os
import re
import sqlite3
from collections import Counter
from collections.abc import Generator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, cast

from filelock import FileLock

from ...engine.model.errors import StoreError
from ...engine.ports.backups import Backup, Occasion
from .. import busy_files

KEPT: dict[Occasion, int] = {"daily": 7, "manual": 5, "upgrade": 1, "replaced": 5, "damaged": 5}
"""How many of each are kept. Of upgrades, so many for each schema, so that a failing one cannot crowd out
the copy from before it."""
SHELF_LIFE = timedelta(days=30)
"""For the copies that no later one is sure to push out, so that erased words do not stay for ever."""

SET_ASIDE: tuple[Occasion, ...] = ("replaced", "damaged")
"""What a restore found in the store's place."""

Note = Literal["passed", "spared"]
"""A list of backups: those that the store is meant to be behind, or those that are never rotated away."""

_EXPIRING: tuple[Occasion, ...] = ("upgrade", *SET_ASIDE)
_STAMP = "%Y-%m-%dT%H%M%SZ"
_NAME = re.compile(rf"(?P<time>[\d-]{{10}}T\d{{6}}Z)-(?P<occasion>{'|'.join(KEPT)})(-from-\d+)?\.db")
_UNFINISHED = "unfinished"


@dataclass(frozen=True)
class BackupFolder:
    path: Path

    @classmethod
    def beside(cls, store: Path) -> "BackupFolder":
        return cls(store.with_name("backups"))

    def all(self) -> list[Backup]:
        """Newest first. Files with other names are not ours, and are never listed or removed."""
        found = (_backup(file) for file in self.path.glob("*.db"))
        return sorted(filter(None, found), key=lambda backup: backup.name, reverse=True)

    def has_note(self, note: Note) -> bool:
        return (self.path / f".{note}").exists()

    def noted(self, note: Note) -> set[str]:
        file = self.path / f".{note}"
        return set(file.read_text("utf-8", "replace").split()) if self.has_note(note) else set()

    @contextmanager
    def held(self) -> Generator[None]:
        """Keeps out other threads and processes. The methods below need it."""
        try:
            self.path.mkdir(mode=0o700, exist_ok=True)
            with FileLock(self.path / ".lock", mode=0o600):
                yield
        except OSError as error:
            raise StoreError(f"No backup can be kept in {self.path}: {error.strerror}.") from None

    def note(self, note: Note, names: set[str]) -> None:
        with self.unfinished() as file:
            file.write_text("\n".join(sorted(names)), "utf-8")
            move_durably(file, self.path / f".{note}")

    def write(self, source: sqlite3.Connection, occasion: Occasion, now: datetime) -> Backup:
        """A file gets a backup's name only once it is whole and on the disk."""
        series = occasion
        if occasion == "upgrade":
            series = f"upgrade-from-{source.execute('PRAGMA user_version').fetchone()[0]}"
        with self.unfinished() as copy:
            source.execute("VACUUM INTO ?", [str(copy)])
            return self.adopt(copy, series, now)

    @contextmanager
    def unfinished(self) -> Generator[Path]:
        """An empty private file, gone again afterwards, as is any that a killed process left."""
        path = self.path / _UNFINISHED
        remove_with_side_files(path)
        path.touch(mode=0o600)
        try:
            yield path
        finally:
            remove_with_side_files(path)

    def adopt(self, file: Path, series: str, now: datetime) -> Backup:
        """Move a file in, under a name of its own."""
        taken = {backup.made_at for backup in self.all()}
        now = now.astimezone(UTC).replace(microsecond=0)
        while now in taken:
            now += timedelta(seconds=1)
        target = self.path / f"{now:{_STAMP}}-{series}.db"
        move_durably(file, target)
        return cast("Backup", _backup(target))

    def rotate(self, latest: Backup) -> None:
        """Only ever after a backup has been made, which stays even if the clock has been put back."""
        seen, spared = Counter([_series(latest)]), self.noted("spared")
        for backup in self.all():
            if backup != latest and backup.name not in spared:
                seen[_series(backup)] += 1
                expired = backup.occasion in _EXPIRING and latest.made_at - backup.made_at > SHELF_LIFE
                if expired or seen[_series(backup)] > KEPT[backup.occasion]:
                    for file in _with_side_files(self.path / backup.name):
                        busy_files.remove_unless_open(file)


def uri_of(path: Path) -> str:
    """SQLite refuses a host's name, so that of a Windows share goes into the path."""
    return re.sub("^file://(?!/)", "file:////", path.as_uri())


def opened_unchanged(path: Path) -> closing[sqlite3.Connection]:
    """For a file that nothing is writing. No side file is made."""
    return closing(sqlite3.connect(f"{uri_of(path.resolve())}?immutable=1", uri=True))


def is_intact(connection: sqlite3.Connection) -> bool:
    return connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]


def move_durably(source: Path, target: Path) -> None:
    with source.open("rb+") as file:
        os.fsync(file.fileno())
    busy_files.replace(source, target)
    if os.name == "posix":
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def remove_with_side_files(path: Path) -> None:
    for file in _with_side_files(path):
        busy_files.remove(file)


def _with_side_files(path: Path) -> list[Path]:
    return [Path(f"{path}{suffix}") for suffix in ("-journal", "-wal", "-shm", "")]


def _backup(file: Path) -> Backup | None:
    if not (match := _NAME.fullmatch(file.name)):
        return None
    try:
        made_at = datetime.strptime(match["time"], _STAMP).replace(tzinfo=UTC)
        return Backup(file.name, made_at, cast("Occasion", match["occasion"]), file.stat().st_size)
    except (ValueError, FileNotFoundError):
        return None


def _series(backup: Backup) -> str:
    return backup.name.partition("Z-")[2]
