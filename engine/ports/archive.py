"""What exporting and restoring need beyond the other ports."""

from collections.abc import AsyncIterable, Sequence
from typing import Protocol

from ..model.export import LocalOnlyMark, Record, TaughtWorkflow
from ..model.plans import PlanChange
from ..model.subjects import Relation


class Archive(Protocol):
    """Each list is complete, where the other ports give only as much as a page or a prompt can use."""

    async def unlearnt(self, person: str) -> list[str]:
        """The messages that have a `learn` job."""
        ...

    async def receipts(self, person: str) -> list[str]:
        """The replies that have one, in the order in which those were saved."""
        ...

    async def plan_changes(self, person: str) -> list[PlanChange]:
        """Oldest first."""
        ...

    async def topic_ids(self, person: str) -> list[str]: ...

    async def subject_ids(self, person: str) -> list[str]: ...

    async def relations(self, person: str) -> list[Relation]: ...

    async def workflows(self, person: str) -> list[TaughtWorkflow]: ...

    async def marks(self, person: str) -> list[LocalOnlyMark]: ...

    async def load(self, person: str, batches: AsyncIterable[Sequence[Record]], *, whole: bool) -> int:
        """Write all or nothing, with an `adopt` job for each recallable message. Returns how many were new.

        Records come checked, each after those that it cites. Those of the holder and the entity are passed
        over. Unless `whole`, only new messages are taken, to be learnt from, and with them the marks.
        """
        ...
