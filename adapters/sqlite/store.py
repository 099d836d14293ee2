"""Opening the store in a data directory."""

import os
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

from ...engine.errors import StoreError
from .accounts import SqliteAccounts
from .amendments import SqliteAmendments
from .archive import SqliteArchive
from .backups import SqliteBackups
from .credentials import SqliteCredentials
from .database import Database, connect
from .eraser import SqliteEraser
from .failures import damaged
from .healing import SqliteHealing
from .imports import SqliteImports
from .index import SqliteIndex
from .insights import SqliteInsights
from .jobs import SqliteJobs
from .journal import SqliteJournal
from .marks import SqliteMarks
from .memories import SqliteMemories
from .people import SqlitePeople
from .plans import SqlitePlans
from .profiles import SqliteProfiles
from .reaches import SqliteReaches
from .receipts import SqliteReceipts
from .schema import migrate
from .sensed import SqliteSensed
from .settings import SqliteSettings
from .shares import SqliteShares
from .subjects import SqliteSubjects
from .summaries import SqliteSummaries
from .topics import SqliteTopics
from .usage import SqliteUsage
from .workflows import SqliteWorkflows

FILE_NAME = "perdure.db"


class SqliteStore:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.people = SqlitePeople(database)
        self.journal = SqliteJournal(database)
        self.index = SqliteIndex(database)
        self.accounts = SqliteAccounts(database, self.index.release)
        self.credentials = SqliteCredentials(database)
        self.shares = SqliteShares(database)
        self.memories = SqliteMemories(database)
        self.marks = SqliteMarks(database)
        self.subjects = SqliteSubjects(database)
        self.topics = SqliteTopics(database)
        self.amendments = SqliteAmendments(database)
        self.healing = SqliteHealing(database)
        self.plans = SqlitePlans(database)
        self.reaches = SqliteReaches(database)
        self.eraser = SqliteEraser(database)
        self.receipts = SqliteReceipts(database, self.journal)
        self.imports = SqliteImports(database)
        self.jobs = SqliteJobs(database)
        self.sensed = SqliteSensed(database)
        self.summaries = SqliteSummaries(database)
        self.profiles = SqliteProfiles(database)
        self.insights = SqliteInsights(database)
        self.workflows = SqliteWorkflows(database)
        self.usage = SqliteUsage(database)
        self.archive = SqliteArchive(database)
        self.backups = SqliteBackups(database.path)
        self.settings = SqliteSettings(database)

    @asynccontextmanager
    async def snapshot(self) -> AsyncGenerator["SqliteStore"]:
        async with self.database.snapshot() as still:
            yield SqliteStore(still)

    async def check(self) -> None:
        async with self.database.transaction(lengthy=True) as tx:
            if await tx.value("PRAGMA integrity_check(1)") != "ok":
                raise damaged(self.database.path)
            await tx.run(f"PRAGMA user_version = {await tx.value('PRAGMA user_version')}")


@asynccontextmanager
async def open_store(data_dir: Path, *, durable: bool = True) -> AsyncGenerator[SqliteStore]:
    async with connect(_private_file(data_dir), durable=durable) as database:
        backups = SqliteBackups(database.path)
        await migrate(database, (lambda: backups.make(datetime.now(UTC), "upgrade")) if durable else None)
        yield SqliteStore(database)


def _private_file(data_dir: Path) -> Path:
    """The store's file, made readable by its owner alone. SQLite gives its side files the same mode."""
    path = data_dir / FILE_NAME
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            if not any(data_dir.iterdir()):
                data_dir.chmod(0o700)
            path.touch(mode=0o600)
    except FileExistsError:
        raise StoreError(f"{data_dir} is a file, not a folder. Choose another --data-dir.") from None
    except OSError as error:
        raise StoreError(f"{data_dir} cannot be used: {error.strerror}. Choose another --data-dir.") from None
    if not os.access(path, os.W_OK):
        raise StoreError(f"{path} is read-only. Make it writable, or choose another --data-dir.")
    return path
