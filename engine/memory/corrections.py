"""The one way to list corrections and to undo one. Memories, the map and plans each keep such a log."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar, Unpack

from ..model.corrections import Correction, Which
from ..model.errors import NotFound
from ..model.journal import Person
from ..ports.broadcast import Broadcast

Logged = TypeVar("Logged", bound=Correction)


class Correctable(ABC, Generic[Logged]):
    broadcast: Broadcast

    @abstractmethod
    async def log(self, person: Person, **which: Unpack[Which]) -> list[Logged]: ...

    @abstractmethod
    async def _revert(self, person: Person, correction: Logged, /) -> None:
        """Put back what it changed."""

    async def undo(self, person: Person, key: int) -> None:
        """Undoing twice is the same as undoing once."""
        found = await self.log(person, key=key)
        if not found:
            raise NotFound("That change is no longer in the log.")
        if not found[0].undone:
            await self._revert(person, found[0])
            self.broadcast.publish(person.id)
