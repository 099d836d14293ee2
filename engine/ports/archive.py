"""What exporting and restoring need beyond the other ports."""

from collections.abc import AsyncIterable, Sequence
from typing import Protocol

from ..model.export import Record


class Archive(Protocol):
    def derived(self, person: str) -> AsyncIterable[Record]:
        """All that an export keeps of what follows from the journal, each after those that it cites."""
        ...

    async def load(self, person: str, batches: AsyncIterable[Sequence[Record]], *, whole: bool) -> int:
        """Write all or nothing, with an `adopt` job for each recallable message. Returns how many were new.

        Records come checked, each after those that it cites. Those of the holder and the entity are passed
        over. Unless `whole`, only new messages are taken, to be learnt from, and with them the marks.
        """
        ...
