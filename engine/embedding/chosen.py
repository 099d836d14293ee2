"""The embedder that Settings names. A change of it never splits one piece of work between two spaces."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Generator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import count, groupby

from ..errors import ProviderError, StoreError
from ..journal import Message
from ..ports.clock import Clock
from ..ports.embedder import Embedder, EmbedderChoice, Embedders, EmbedderStatus, Vector
from ..ports.providers import Connection
from ..ports.store import Store
from ..worker import GaveWay, Work, unless_interrupted

_LOOK_SECONDS = 2
"""How soon another process's choice, or a provider's failure, is noticed."""
_LONGEST_WAIT_SECONDS = 300

LocalOnly = Callable[[str, Sequence[Message]], Awaitable[Collection[str]]]
"""The ids of those of a person's messages that must not leave the machine."""


@dataclass(frozen=True)
class _InUse:
    embedder: Embedder
    choice: EmbedderChoice | None = None
    connection: Connection | None = None


@dataclass(frozen=True)
class _Hold:
    in_use: _InUse
    may_leave: bool


class ChosenEmbedder:
    """An `Embedder`. A hosted one is sent nothing, and gives no vectors, except inside `held`."""

    def __init__(
        self, store: Store, clock: Clock, default: Embedder, others: Embedders, local_only: LocalOnly
    ) -> None:
        self._store, self._clock, self._local_only = store, clock, local_only
        self._default, self._others = default, others
        self._latest = _InUse(default)
        self._hold: ContextVar[_Hold | None] = ContextVar("hold", default=None)
        self._changed = asyncio.Event()

    @property
    def name(self) -> str:
        return self._in_use.embedder.name

    @property
    def status(self) -> EmbedderStatus:
        return self._in_use.embedder.status

    @property
    def hosted(self) -> bool:
        return bool((choice := self._in_use.choice) and choice.hosted)

    async def prepare(self) -> None:
        await self._in_use.embedder.prepare()

    async def embed(self, texts: Sequence[str]) -> list[Vector | None]:
        """Outside `held`, the vectors are in the space that `name` gives until the caller next waits."""
        hold, in_use = self._hold.get(), self._in_use
        nothing: list[Vector | None] = [None] * len(texts)
        if self.hosted and not (hold and hold.may_leave):
            return nothing
        if hold:
            return await in_use.embedder.embed(texts)
        with suppress(ProviderError):
            vectors = await in_use.embedder.embed(texts)
            return vectors if in_use is self._latest else nothing
        return nothing

    def criticality(self, vector: Vector) -> float | None:
        return self._in_use.embedder.criticality(vector)

    @contextmanager
    def held(self, *, may_leave: bool, in_use: _InUse | None = None) -> Generator[None]:
        """For this task, the embedder stays the same until the block ends. It can raise `ProviderError`."""
        token = self._hold.set(_Hold(in_use or self._latest, may_leave))
        try:
            yield
        finally:
            self._hold.reset(token)

    def steady(self, work: Work) -> Work:
        """The work, done in one space. What it leaves in a space that was given up meanwhile is queued."""

        async def steadily(person: str, messages: Sequence[Message]) -> None:
            in_use = self._latest
            private = await self._local_only(person, messages) if self.hosted else ()
            try:
                for may_leave, run in groupby(messages, key=lambda message: message.id not in private):
                    with self.held(may_leave=may_leave, in_use=in_use):
                        await work(person, list(run))
            except ProviderError:
                if in_use.embedder.status.ready or in_use.connection is None:
                    raise
                raise GaveWay from None  # No fault of these messages. They wait for the provider.
            await self.follow()
            if in_use.choice != self._latest.choice:
                await self._store.jobs.add(person, [m.id for m in messages], "reindex", self._clock.now())

        return steadily

    async def follow(self) -> None:
        """Take up whatever Settings names now."""
        settings = await self._store.settings.load()
        choice = settings.embedder
        connection = settings.connection(choice.connection) if choice else None
        if (choice, connection) != (self._latest.choice, self._latest.connection):
            embedder = self._others.open(choice, connection) if choice else self._default
            self._latest = _InUse(embedder, choice, connection)
            self._changed.set()

    async def keep_ready(self, on_ready: Callable[[], None]) -> None:
        """Until cancelled: load each embedder that is chosen, and again whenever it has failed."""
        while True:
            self._changed.clear()
            with suppress(GaveWay):
                await unless_interrupted(self._tend(on_ready), self._changed)

    async def _tend(self, on_ready: Callable[[], None]) -> None:
        wait, next_try = _LOOK_SECONDS, 0
        for seconds in count(0, _LOOK_SECONDS):
            if self.status.ready:
                wait = _LOOK_SECONDS
            elif seconds >= next_try:
                await self.prepare()
                on_ready()
                wait = min(2 * wait, _LONGEST_WAIT_SECONDS)
                next_try = seconds + wait
            await asyncio.sleep(_LOOK_SECONDS)
            with suppress(StoreError):
                await self.follow()

    @property
    def _in_use(self) -> _InUse:
        hold = self._hold.get()
        return hold.in_use if hold else self._latest
