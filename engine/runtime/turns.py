"""Taking turns at one kind of job: a person's batches run one at a time, and wait for nobody else's."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager


class Turns:
    def __init__(self) -> None:
        self._held: dict[object, str | None] = {}
        """By task, whom it works for."""
        self._changed = asyncio.Event()

    @asynccontextmanager
    async def of(self, person: str | None) -> AsyncGenerator[None]:
        """None is for whoever comes next. It waits for all, and all wait until it is `narrowed`."""
        while any(person is None or whose in (None, person) for whose in self._held.values()):
            await self._changed.wait()
        task = asyncio.current_task()
        self._held[task] = person
        try:
            yield
        finally:
            del self._held[task]
            self._tell()

    def narrowed(self, person: str) -> None:
        self._held[asyncio.current_task()] = person
        self._tell()

    def _tell(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
