"""The service as plain calls, for scripts, notebooks and any thread."""

import asyncio
import os
import threading
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import AsyncExitStack
from datetime import date
from pathlib import Path
from typing import Any, Self, TypeVar

from ..adapters.wiring import Config, default_data_dir, open_entity
from ..engine.entity import Entity
from ..engine.model.errors import PerdureError
from ..engine.model.journal import OWNER
from .errors import code_of
from .records import Erasure, Memories, Memory, Message, Plan, Recall, Reply
from .service import RECALL_BUDGET, Service

T = TypeVar("T")


class Error(Exception):
    """A failure that can be explained. `code` is bad_input, not_found, model_failed or unavailable."""

    def __init__(self, message: str, code: str = "unavailable") -> None:
        super().__init__(message)
        self.code = code


class Perdure:
    """One person's conversation and memory in a data directory. Close it, or use it in a `with` block."""

    def __init__(
        self,
        data_dir: str | os.PathLike[str] | None = None,
        *,
        person: str = OWNER,
        database_url: str | None = None,
    ) -> None:
        folder = Path(data_dir or os.environ.get("PERDURE_DATA_DIR") or default_data_dir()).expanduser()
        url = os.environ.get("PERDURE_DATABASE_URL", "") if database_url is None else database_url
        self._person = person
        self._stack = AsyncExitStack()
        # A loop of its own, so that it also works where one is running already.
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="perdure", daemon=True)
        self._thread.start()
        try:
            self._entity = self._run(self._open(Config(folder, database_url=url)))
        except BaseException:
            self.close()
            raise

    def say(self, text: str, *, id: str | None = None) -> Reply:
        """Take one turn in the conversation. The same `id` and text again returns the same reply."""
        return self._call(lambda service: service.say(text, id))

    def recall(self, text: str, *, budget: int = RECALL_BUDGET) -> Recall:
        """What bears on a message or question, within `budget` tokens. Nothing is stored."""
        return self._call(lambda service: service.recall(text, budget))

    def remember(self, text: str) -> list[Memory]:
        """Keep something in the person's own words, and return the memories that now hold it."""
        return self._call(lambda service: service.remember(text))

    def record(self, user: str, assistant: str = "", *, id: str | None = None) -> list[Message]:
        """Store an exchange that took place elsewhere. The same `id` again stores nothing."""
        return self._call(lambda service: service.record(user, assistant, id))

    def memories(self, search: str = "", *, page: int = 0) -> Memories:
        """A page of the memories that still hold, newest first. `search` is matched literally."""
        return self._call(lambda service: service.memories(search, page))

    def plans(self) -> list[Plan]:
        """The pending plans."""
        return self._call(lambda service: service.plans())

    def add_plan(self, text: str, *, due: date | str = "", cue: str = "") -> Plan:
        """Make a plan that is `due` at a date or time, or comes up when `cue` is mentioned."""
        when = due.isoformat() if isinstance(due, date) else due
        return self._call(lambda service: service.add_plan(text, when, cue))

    def close_plan(self, id: str, *, drop: bool = False) -> Plan:
        """Mark a plan as done (one that repeats moves on to its next time), or `drop` it."""
        return self._call(lambda service: service.close_plan(id, drop))

    def forget(self, text: str, *, confirmation: str = "", trail: bool = False) -> Erasure:
        """Preview erasing all that holds `text`. With that preview's `confirmation`, erase it for good.

        With `trail`, the replies that answered it, lean on it or repeat it go whole too.
        """
        return self._call(lambda service: service.forget(text, confirmation, trail))

    def close(self) -> None:
        """Finish indexing and learning, and close the store."""
        if self._loop.is_closed():
            return
        try:
            self._run(self._stack.aclose())
        finally:
            self._run(self._loop.shutdown_default_executor())
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    async def _open(self, config: Config) -> Entity:
        entity = await self._stack.enter_async_context(open_entity(config))
        await entity.person(self._person)
        await entity.embedder.prepare()
        if (await entity.settings()).thorough:
            await entity.reranker.prepare()
        self._stack.push_async_callback(entity.settle)
        return entity

    def _call(self, operation: Callable[[Service], Awaitable[T]]) -> T:
        async def call() -> T:
            return await operation(Service(self._entity, await self._entity.person(self._person)))

        if self._loop.is_closed():
            raise Error("This Perdure is closed. Open another.")
        return self._run(call())

    def _run(self, work: Coroutine[Any, Any, T]) -> T:
        future = asyncio.run_coroutine_threadsafe(work, self._loop)
        try:
            return future.result()
        except PerdureError as error:
            raise Error(str(error), code_of(error)) from None
        finally:
            future.cancel()  # After Ctrl-C.
