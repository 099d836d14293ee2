"""What has been sent to which host."""

from collections.abc import Collection
from datetime import date
from typing import Protocol

from ..model.sent import Sent


class SentLog(Protocol):
    async def add(self, person: str, sent: Sent, messages: Collection[str]) -> None:
        """Add to the counts, and note that the host has had words from these messages."""
        ...

    async def days(self, person: str, before: date | None, limit: int) -> list[Sent]:
        """All of the latest days that have any, newest first. `reply` is empty where no receipt is kept."""
        ...

    async def hosts_given(self, person: str, messages: Collection[str]) -> list[str]: ...
