"""Keeping what is local-only, and the messages that each mark holds."""

from collections.abc import Collection
from typing import Protocol

from ..model.journal import Message
from ..model.marks import Mark


class Marks(Protocol):
    async def of(self, person: str) -> list[Mark]: ...

    async def people(self) -> list[str]:
        """Everyone who has a mark."""
        ...

    async def add(self, person: str, mark: Mark) -> None: ...

    async def remove(self, person: str, id: str) -> None:
        """Its messages are let go, unless another mark holds them."""
        ...

    async def changed(self, person: str, after: int, until: int) -> list[Message]:
        """Every message last changed between two revisions, replaced ones included."""
        ...

    async def preceding(self, person: str, messages: Collection[str]) -> list[Message]:
        """For each of the person's own among these, the message before it and their own last one."""
        ...

    async def newly_filed(self, person: str, mark: Mark) -> set[str]:
        """The messages under its topic of the map, or what that was merged into, that it does not hold."""
        ...

    async def hold(
        self, person: str, mark: str, messages: Collection[str], suspects: Collection[str], swept: int
    ) -> None:
        """Hold these messages, any suspect that draws on a held one, and all that draws on those in turn.

        An edit draws on the message that it replaced, and a reply on the message that it answers and on
        everything that its receipt used. A hosted model's reply can hold nothing that had not left
        already, so for it only the person's own words count, and not those that are in every context.
        """
        ...

    async def held(self, person: str, messages: Collection[str], mark: str | None = None) -> set[str]:
        """Those of these messages that this mark holds, or else any."""
        ...

    async def sizes(self, person: str) -> dict[str, int]:
        """How many messages each mark holds."""
        ...
