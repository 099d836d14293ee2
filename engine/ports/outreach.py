"""Reaching a person who is not looking at the page."""

from typing import Protocol

from ..model.reach import Reach


class Reaches(Protocol):
    async def get(self, person: str) -> Reach: ...

    async def save(self, reach: Reach) -> None: ...

    async def wanting_remarks(self) -> list[Reach]:
        """Those with check-ins or the morning brief on."""
        ...


class Notifier(Protocol):
    async def send(self, url: str, title: str, text: str) -> None:
        """A failure raises a `PerdureError` that does not quote the address."""
        ...
