"""The messages that a person has asked to have forgotten, and has not erased."""

from collections.abc import Collection, Sequence
from typing import Protocol

from ..model.journal import Span
from .jobs import JobKind


class Withheld(Protocol):
    async def add(self, person: str, request: str, said: Sequence[Span], messages: Collection[str]) -> None:
        """Take these messages out of the index and off the map. Any withheld already are left alone."""
        ...

    async def all(self, person: str) -> dict[str, str]:
        """For each withheld message, the request."""
        ...

    async def said(self, person: str, request: str) -> list[Span]:
        """The person's own sentences that a request was about."""
        ...

    async def release(self, person: str, request: str, notice: str, jobs: Sequence[JobKind]) -> None:
        """Put all but the request and its replies back in use. Those replies get this notice."""
        ...
