"""Attaching files: each is uploaded and read, and joins the journal when its message is sent."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..model.attachments import MAX_FILE_BYTES, MAX_FILES, Picture, ReadFile, file_name
from ..model.errors import BadInput, NotFound
from ..model.journal import Message, Person, checked_name
from ..ports.attachments import Pictures, Uploads
from ..ports.broadcast import Broadcast
from ..ports.clock import Clock
from ..ports.store import Journal
from ..runtime.indexing import Indexer
from ..runtime.worker import Work, Worker

_AT_ONCE = 8
"""Parts to a commit, so that other people's messages get in between."""
_FILED_AT_ONCE = 40


@dataclass(frozen=True)
class Attaching:
    journal: Journal
    pictures: Pictures
    uploads: Uploads
    indexer: Indexer
    file_as_document: Work
    clock: Clock
    broadcast: Broadcast
    embedding: Worker
    """One that no reply waits for."""

    async def upload(self, person: Person, id: str, offset: int, data: bytes, size: int) -> None:
        """A piece of a file that has `size` bytes in all."""
        if (size := max(size, offset + len(data))) > MAX_FILE_BYTES:
            raise BadInput(f"It has {size / 1e6:,.1f} MB, and the limit is {MAX_FILE_BYTES // 10**6} MB.")
        await self.uploads.write(person.id, _checked(id), offset, data)

    async def read(self, person: Person, id: str, name: str) -> ReadFile:
        return await self.uploads.read(person.id, _checked(id), file_name(name))

    async def discard(self, person: Person, id: str) -> None:
        await self.uploads.discard(person.id, _checked(id))

    async def attach(self, person: Person, ids: Sequence[str]) -> None:
        """Commit files that have been read, findable by keyword. Doing so again only finishes the work."""
        if len(ids) > MAX_FILES:
            raise BadInput(f"A message can have at most {MAX_FILES} files.")
        files = {id: await self.uploads.get(person.id, _checked(id)) for id in ids}
        for id, file in files.items():
            if file is None and not await self.journal.has_id_starting(person.id, f"file-{id}-"):
                raise BadInput("An attached file is no longer here. Remove it, and attach it again.")
        for id, file in files.items():
            if file:
                await self._commit(person, f"file-{id}", file)
                await self.uploads.discard(person.id, id)

    async def picture(self, person: Person, id: str) -> Picture:
        for picture in await self.pictures.get(person.id, [id]):
            return picture
        raise NotFound("That picture is not in the conversation.")

    async def _commit(self, person: Person, attachment: str, file: ReadFile) -> None:
        now = self.clock.now()
        blank = Message(person.id, "", "user", "", now.astimezone(person.tz), now, file=file.name)
        blank = blank.following(await self.journal.before(person.id, None, 1, parts="all"))
        parts = [
            replace(blank, id=f"{attachment}-{number}", text=text, page=page)
            for number, (page, text) in enumerate(await asyncio.to_thread(file.parts), 1)
        ]
        if file.picture:
            await self.pictures.add(person.id, Picture(parts[0].id, file.media_type, file.picture))
        for start in range(0, len(parts), _AT_ONCE):
            batch = parts[start : start + _AT_ONCE]
            here = await self.journal.get(person.id, [part.id for part in batch])
            if new := [part for part in batch if part.id not in here]:
                await self.indexer.index(person.id, await self.journal.append(new, ["reindex"]))
        stored = await self.journal.parts_of(person.id, attachment)
        for start in range(0, len(stored), _FILED_AT_ONCE):
            await self.file_as_document(person.id, stored[start : start + _FILED_AT_ONCE])
        self.broadcast.publish(person.id)
        self.embedding.wake()


def _checked(id: str) -> str:
    if not (id.isascii() and id.isalnum()):
        raise BadInput("An upload's id must be letters and digits.")
    return checked_name(id, "An upload's id")
