"""Telling open pages what is happening, as it happens."""

from contextlib import AbstractContextManager
from typing import Protocol

from ..model.journal import Message


class Listener(Protocol):
    async def next(self, seconds: float) -> list[Message]:
        """Wait at most this long for news, and return the latest draft of each reply in progress."""
        ...


class Broadcast(Protocol):
    """Best effort: whatever a listener misses, it finds in the store."""

    def publish(self, person: str, draft: Message | None = None) -> None:
        """Wake this person's listeners, with a reply's whole text so far if there is one."""
        ...

    def listen(self, person: str) -> AbstractContextManager[Listener]: ...
