"""Documents, as the versions that share an id."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from ...engine.model.documents import Document, Version
from ...engine.model.journal import Message
from .database import IN_LIST, Database, as_json, to_micros
from .kinds.documents import DocumentVersions
from .memory_changes import still_as_read
from .sources import resting_on, uncite

_KIND = DocumentVersions()
_VERSIONS_EACH = 8
"""How many rows are read for each document wanted, so that the cost does not grow with the history."""


@dataclass(frozen=True)
class SqlDocuments:
    database: Database

    async def get(self, person: str, ids: Sequence[str]) -> list[Document]:
        if not ids:
            return []
        among = f"id IN (SELECT id FROM document_versions WHERE person = ? AND document {IN_LIST})"
        versions: list[Version] = await _KIND.where(
            self.database.read, person, among, person, as_json(list(ids))
        )
        grouped = defaultdict[str, list[Version]](list)
        for version in sorted((each for each in versions if each.spans), key=lambda each: each.order):
            grouped[version.document].append(version)
        found = [Document(id, tuple(each)) for id, each in grouped.items()]
        return sorted(found, key=lambda document: document.latest.order, reverse=True)

    async def version(self, person: str, id: str) -> Version | None:
        return next(iter(await _KIND.select(self.database.read, person, [id])), None)

    async def latest(self, person: str, limit: int, until: datetime | None = None) -> list[str]:
        rows = await self.database.read.all(
            """SELECT document FROM document_versions WHERE person = ? AND said_at <= ?
            ORDER BY said_at DESC, place DESC LIMIT ?""",
            [person, to_micros(until) if until else 2**62, limit * _VERSIONS_EACH],
        )
        return list(dict.fromkeys(row[0] for row in rows))[:limit]

    async def names(self, person: str, limit: int) -> list[tuple[str, str]]:
        rows = await self.database.read.all(
            """SELECT document, name FROM document_versions WHERE person = ? AND naming > 0 AND name != ''
            ORDER BY said_at DESC, place DESC LIMIT ?""",
            [person, limit],
        )
        return list(dict.fromkeys((row[0], row[1]) for row in rows))

    async def in_messages(self, person: str, messages: Sequence[str]) -> list[str]:
        read = self.database.read
        ids = await resting_on(read, person, _KIND.cited_as, messages) if messages else []
        sql = f"SELECT DISTINCT document FROM document_versions WHERE person = ? AND id {IN_LIST}"
        return [row[0] for row in await read.all(sql, [person, as_json(ids)])] if ids else []

    async def save(self, person: str, versions: Sequence[Version], read: Sequence[Message] = ()) -> None:
        async with self.database.transaction(person) as tx:
            if not all([await still_as_read(tx, message) for message in read]):
                return
            for version in versions:
                await tx.run(
                    "DELETE FROM document_versions WHERE (person, id) = (?, ?)", [person, version.id]
                )
                await uncite(tx, person, _KIND.cited_as, version.id)
                await _KIND.insert(tx, person, version)
