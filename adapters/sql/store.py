"""The store's parts, over either database."""

from collections.abc import AsyncGenerator
from contextlib import AbstractAsyncContextManager, asynccontextmanager

from ...engine.ports.backups import Backups
from .accounts import SqlAccounts
from .amendments import SqlAmendments
from .archive import SqlArchive
from .cascade import SqlEraser
from .credentials import SqlCredentials
from .database import Database
from .documents import SqlDocuments
from .handoffs import SqlHandoffs
from .healing import SqlHealing
from .imports import SqlImports
from .index import SqlIndex
from .insights import SqlInsights
from .jobs import SqlJobs
from .journal import SqlJournal
from .keys import SqlKeys
from .marks import SqlMarks
from .memories import SqlMemories
from .people import SqlPeople
from .pictures import SqlPictures
from .plans import SqlPlans
from .profiles import SqlProfiles
from .projects import SqlProjects
from .reaches import SqlReaches
from .readings import SqlReadings
from .receipts import SqlReceipts
from .sensed import SqlSensed
from .sent import SqlSentLog
from .settings import SqlSettings
from .shares import SqlShares
from .subjects import SqlSubjects
from .summaries import SqlSummaries
from .topics import SqlTopics
from .usage import SqlUsage
from .withheld import SqlWithheld
from .workflows import SqlWorkflows


class SqlStore:
    def __init__(self, database: Database, backups: Backups) -> None:
        self.database = database
        self.people = SqlPeople(database)
        self.journal = SqlJournal(database)
        self.index = SqlIndex(database)
        self.accounts = SqlAccounts(database, self.index.release)
        self.credentials = SqlCredentials(database)
        self.keys = SqlKeys(database)
        self.shares = SqlShares(database)
        self.readings = SqlReadings(database)
        self.memories = SqlMemories(database)
        self.marks = SqlMarks(database)
        self.withheld = SqlWithheld(database)
        self.subjects = SqlSubjects(database)
        self.topics = SqlTopics(database)
        self.amendments = SqlAmendments(database)
        self.healing = SqlHealing(database)
        self.plans = SqlPlans(database)
        self.reaches = SqlReaches(database)
        self.eraser = SqlEraser(database)
        self.receipts = SqlReceipts(database)
        self.imports = SqlImports(database)
        self.pictures = SqlPictures(database)
        self.jobs = SqlJobs(database)
        self.sensed = SqlSensed(database)
        self.handoffs = SqlHandoffs(database)
        self.summaries = SqlSummaries(database)
        self.profiles = SqlProfiles(database)
        self.projects = SqlProjects(database)
        self.insights = SqlInsights(database)
        self.documents = SqlDocuments(database)
        self.workflows = SqlWorkflows(database)
        self.sent = SqlSentLog(database)
        self.usage = SqlUsage(database)
        self.archive = SqlArchive(database)
        self.backups = backups
        self.settings = SqlSettings(database)

    @asynccontextmanager
    async def snapshot(self) -> AsyncGenerator["SqlStore"]:
        async with self.database.snapshot() as still:
            yield SqlStore(still, self.backups)

    def claim(self, name: str) -> AbstractAsyncContextManager[bool]:
        return self.database.claim(name)

    def turn(self, name: str) -> AbstractAsyncContextManager[None]:
        return self.database.turn(name)

    async def check(self) -> None:
        await self.database.check()
