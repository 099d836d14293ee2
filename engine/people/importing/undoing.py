"""Undoing an import: what it added goes, and what that had retired stands again."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...model.erasure import Erasure, Redaction, redaction, sentences_quoting
from ...model.errors import BadInput
from ...model.imports import Import
from ...model.journal import Message
from ...model.profile import aspect_of
from ...ports.imports import Imports
from ...ports.store import Eraser, Receipts
from ...runtime.worker import MESSAGE_JOBS
from ...tick.tick import Tick
from ..exporting import all_memories

_AT_ONCE = 100
"""Messages to a commit, so that live turns get in between."""


@dataclass(frozen=True)
class Undoing:
    imports: Imports
    eraser: Eraser
    receipts: Receipts
    tick: Tick

    async def undo(self, ended: Import) -> None:
        """If it is interrupted, doing it again finishes it."""
        if not ended.undoable:
            raise BadInput(_why_not(ended))
        person = ended.person
        await self.imports.begin_undo(ended)
        while messages := await self.imports.added_by(ended, _AT_ONCE):
            erasure = Erasure(await self._quotations(person, messages), [], removed=messages)
            await self.eraser.remove(person, erasure, MESSAGE_JOBS)
        await self.eraser.erase(person, Erasure([], []), MESSAGE_JOBS)  # Wipes the disk, once.
        await self.tick.consolidate(person)
        await self._redraw_profile(person)
        await self.imports.finish_undo(ended)
        self.tick.broadcast.publish(person)

    async def _redraw_profile(self, person: str) -> None:
        """It keeps only the best few of each aspect, so the import may have crowded some out."""
        store = self.tick.store
        ids = [m.sources[0] for m in await all_memories(store.memories, person) if m.holds and aspect_of(m)]
        await self.tick.revised(person, list((await store.journal.get(person, ids)).values()))

    async def _quotations(self, person: str, messages: Sequence[Message]) -> list[Redaction]:
        texts = {message.id: message.text for message in messages}
        found: list[Redaction] = []
        for reply in await self.eraser.quoting(person, list(texts)):
            receipt = await self.receipts.get(person, reply.id)
            used = [item for item in (receipt.used if receipt else ()) if texts.keys() & item.sources]
            if reply.id not in texts and (cuts := sentences_quoting(reply, [item.text for item in used])):
                found.append(redaction(reply, cuts))
        return found


def _why_not(ended: Import) -> str:
    if ended.state == "undone":
        return "That import has been undone already."
    if not ended.report.messages:
        return "That import added nothing, so there is nothing to undo."
    return (
        "Perdure's own export, or an import made by an earlier release, cannot be undone. "
        "Restore a backup from before it."
    )
