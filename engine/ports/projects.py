"""Where projects are kept."""

from collections.abc import Collection, Sequence
from typing import Protocol

from ..model.journal import Message
from ..model.projects import Choice, Note, Placing, Project, Scopes


class ProjectStore(Protocol):
    async def all(self, person: str) -> list[Project]:
        """The one last spoken of first."""
        ...

    async def save(self, person: str, project: Project) -> None: ...

    async def remove(self, person: str, id: str) -> None:
        """With its placings and notes. The messages stay."""
        ...

    async def place(
        self, message: Message, founded: Sequence[Project], placings: Sequence[Placing], notes: Sequence[Note]
    ) -> None:
        """In place of those that the message had, unless it has changed since it was read."""
        ...

    async def scopes(self, person: str, messages: Collection[str]) -> Scopes: ...

    async def messages(self, person: str, project: str, limit: int) -> list[str]:
        """The ids of its latest messages, the latest first."""
        ...

    async def namings(self, person: str) -> dict[str, str]:
        """For each project, a message that its name comes from."""
        ...

    async def notes(self, person: str, project: str, limit: int) -> list[Note]:
        """The latest of each kind, oldest first."""
        ...

    async def choice(self, person: str) -> Choice | None: ...

    async def choose(self, person: str, choice: Choice | None) -> None: ...
