"""A person's documents: reading them, and correcting their names and grouping."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...model.documents import CHOSEN, GUESSED, Document, Edition, difference, editions
from ...model.errors import BadInput, NotFound
from ...model.journal import Person, checked_name, new_id
from ...ports.documents import DocumentStore
from ...ports.store import Journal

_LISTED = 500


@dataclass(frozen=True)
class Documents:
    store: DocumentStore
    journal: Journal

    async def all(self, person: Person, limit: int = _LISTED) -> list[Document]:
        """The latest changed first."""
        return await self.store.get(person.id, await self.store.latest(person.id, limit))

    async def in_messages(self, person: Person, ids: Sequence[str]) -> list[Document]:
        """Those with a version in any of these messages, the latest changed first."""
        return await self.store.get(person.id, await self.store.in_messages(person.id, ids))

    async def get(self, person: Person, id: str) -> Document:
        for document in await self.store.get(person.id, [id]):
            return document
        raise NotFound("There is no such document. It may have been erased, or joined to another.")

    async def editions(self, person: Person, id: str) -> list[Edition]:
        """Its whole text at each version, oldest first."""
        document = await self.get(person, id)
        ids = [span.message for version in document.versions for span in version.spans]
        return await asyncio.to_thread(editions, document, await self.journal.get(person.id, ids))

    async def diff(self, person: Person, id: str, old: int, new: int) -> list[str]:
        """What changed between two version numbers, as the lines of a unified diff."""
        found = await self.editions(person, id)
        before, after = (found[_index(number, len(found))].text for number in (old, new))
        return await asyncio.to_thread(difference, before, after)

    async def rename(self, person: Person, id: str, name: str) -> None:
        if not (name := checked_name(name, "A document's name")):
            raise BadInput("The name is empty. Type one.")
        versions = (await self.get(person, id)).versions
        await self.store.save(
            person.id, [replace(v, name=name, naming=CHOSEN, named_in="") for v in versions]
        )

    async def move(self, person: Person, id: str, number: int, to: str | None = None) -> str:
        """Move one version to another document, or else to a new one. Returns the id of where it is."""
        document = await self.get(person, id)
        version = document.versions[_index(number, document.number)]
        if to == id:
            return id
        target = (await self.get(person, to)).id if to else new_id()
        moved = replace(version, document=target, base="", naming=GUESSED, name="" if to else version.name)
        # The name stays with the document.
        named = document.named_by
        heirs = [each for each in document.versions if each != version][-1:] if named == version else []
        kept = [replace(v, name=named.name, naming=named.naming, named_in=named.named_in) for v in heirs]
        await self.store.save(person.id, [moved, *kept])
        return target


def _index(number: int, count: int) -> int:
    if not 1 <= number <= count:
        raise NotFound(f"This document has no version {number}. Its latest is version {count}.")
    return number - 1
