"""Files on their way into the conversation, and the pictures that are in it."""

from collections.abc import Callable, Sequence
from typing import Protocol

from ..model.attachments import Picture, ReadFile, Unsent


class Uploads(Protocol):
    """Files that are not yet sent. Failures are raised as `BadInput`."""

    async def write(self, person: str, id: str, offset: int, data: bytes) -> None:
        """Writing a piece again is harmless; leaving a gap is refused."""
        ...

    async def read(self, person: str, id: str, name: str) -> ReadFile:
        """Read a whole upload, holding up nothing else, and keep the result in its place."""
        ...

    async def get(self, person: str, id: str) -> ReadFile | None: ...

    async def discard(self, person: str, id: str) -> None: ...

    async def holding(self, person: str, holds: Callable[[str], bool]) -> list[Unsent]:
        """Those whose name or text passes a test."""
        ...

    async def drop(self, person: str, files: Sequence[Unsent]) -> None: ...

    async def discard_abandoned(self) -> None: ...


class Pictures(Protocol):
    async def add(self, person: str, picture: Picture) -> None: ...

    async def get(self, person: str, ids: Sequence[str]) -> list[Picture]: ...
