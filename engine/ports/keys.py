"""The secret under which one person's words are hashed."""

from typing import Protocol


class Keys(Protocol):
    async def of(self, person: str) -> bytes:
        """It is made on first use, is never exported, and goes with the person."""
        ...

    async def key_erased_ids(self) -> None:
        """Key the ids of anyone who has erased from a chat client's messages that still have unkeyed ones."""
        ...
