"""Keeping subjects and what was said of them."""

from collections.abc import Sequence
from typing import Protocol

from ..model.journal import Message
from ..model.subjects import Relation, Subject


class SubjectStore(Protocol):
    async def add(
        self, person: str, subjects: Sequence[Subject], relations: Sequence[Relation], read: Message | None
    ) -> None:
        """Store those that are new, unless the message that was `read` has changed since.

        Of one thing said many times, the first saying and the latest few are kept.
        """
        ...

    async def get(self, person: str, ids: Sequence[str]) -> dict[str, Subject]: ...

    async def latest(self, person: str, limit: int) -> list[str]:
        """The ids of the subjects last spoken of, without those merged into others."""
        ...

    async def relations(self, person: str, terms: Sequence[str], ids: Sequence[str]) -> list[Relation]:
        """A bounded list, oldest first, for these subjects and those known by any of these terms."""
        ...
