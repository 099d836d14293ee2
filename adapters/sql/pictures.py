"""Attached pictures."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...engine.model.attachments import Picture
from .database import Database
from .kinds.attachments import Attachments

_KIND = Attachments()


@dataclass(frozen=True)
class SqlPictures:
    database: Database

    async def add(self, person: str, picture: Picture) -> None:
        async with self.database.transaction(person) as tx:
            await _KIND.insert(tx, person, picture)

    async def get(self, person: str, ids: Sequence[str]) -> list[Picture]:
        return await _KIND.select(self.database.read, person, list(ids))
