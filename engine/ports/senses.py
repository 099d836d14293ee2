"""The world outside: senses that read it, and a way to find places in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from ..model.senses import Channel, Description, Nature, Place, Reading, Viewpoint


class Sense(Protocol):
    @property
    def nature(self) -> Nature: ...

    async def read(self, channel: Channel, now: datetime) -> Reading:
        """Never called during a reply. Raises `SenseError`, whose message never holds the address."""
        ...

    def describe(self, reading: Reading, viewpoint: Viewpoint) -> Description:
        """Called for every reply, so it is quick and does no I/O."""
        ...


class Gazetteer(Protocol):
    @property
    def credit(self) -> str:
        """Markdown, shown beside its results."""
        ...

    async def search(self, name: str) -> list[Place]:
        """The likeliest first. Raises `SenseError`."""
        ...


@dataclass(frozen=True)
class Surroundings:
    senses: Sequence[Sense]
    gazetteer: Gazetteer
