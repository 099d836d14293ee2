"""The embedder that Settings names. A change of it never splits one piece of work between two spaces."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Generator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import count, groupby

from ..model.connection import Connection
from ..model.embedding import EmbedderChoice, Vector
from ..model.errors import ProviderError, StoreError
from ..model.journal import Message, new_id
from ..ports.clock import Clock
from ..ports.embedder import Embedder, Embedders, EmbedderStatus
from ..ports.jobs import Jobs
from ..ports.store import SettingsStore
from .egress import EgressFilter
from .local_only import LocalOnly
from .outgoing import Outgoing
from .worker import GaveWay, Work, unless_interrupted

_LOOK_SECONDS = 2
"""How soon another process's choice, or a provider's failure, is noticed."""
_LONGEST_WAIT_SECONDS = 300


@dataclass(frozen=True)
class _InUse:
    embedder: Embedder
    choice: EmbedderChoice | None = None
    connection: Connection | None = None

    @property
    def hosted(self) -> bool:
        return bool(self.choice and self.choice.hosted)


@dataclass(frozen=True)
class _Hold:
    in_use: _InUse
    egress: EgressFilter | None
    """None if nothing may leave the machine."""
    person: str
    messages: Sequence[str]


class ChosenEmbedder:
    """An `Embedder`. A hosted one is sent nothing, and gives no vectors, except in `steady` and `asking`."""

    def __init__(
        self,
        settings: SettingsStore,
        jobs: Jobs,
        local_only: LocalOnly,
        clock: Clock,
        default: Embedder,
        others: Embedders,
        outgoing: Outgoing,
    ) -> None:
        self._settings, self._jobs, self._local_only, self._clock = settings, jobs, local_only, clock
        self._default, self._others, self._outgoing = default, others, outgoing
        self._latest = _InUse(default)
        self._hold: ContextVar[_Hold | None] = ContextVar("hold", default=None)
        self._changed = asyncio.Event()

    @property
    def name(self) -> str:
        return self._in_use.embedder.name

    @property
    def status(self) -> EmbedderStatus:
        return self._in_use.embedder.status

    def on_this_machine(self) -> Embedder:
        """The chosen one, or the default if that is hosted."""
        return self._default if self._latest.hosted else self._latest.embedder

    async def prepare(self) -> None:
        await self._in_use.embedder.prepare()

    async def embed(self, texts: Sequence[str]) -> list[Vector | None]:
        """Even with no hold, the vectors are in the space that `name` gives until the caller next waits."""
        hold, in_use = self._hold.get(), self._in_use
        if hold and not in_use.hosted:
            return await in_use.embedder.embed(texts)
        if hold and hold.egress:
            sent = [text for text in texts if hold.egress.allows_unmasked((), text)]
            with self._outgoing.errand(hold.person, "embedding", hold.messages):
                found = dict(zip(sent, await in_use.embedder.embed(sent), strict=True))
            return [found.get(text) for text in texts]
        if not in_use.hosted:
            with suppress(ProviderError):
                vectors = await in_use.embedder.embed(texts)
                if in_use is self._latest:
                    return vectors
        return [None] * len(texts)

    @asynccontextmanager
    async def asking(
        self, person: str, message: str, earlier: str, stored: Message | None, unrecorded: Sequence[Message]
    ) -> AsyncGenerator[None]:
        """Hold one space for a question, and any turn that it leans on. `embed` can raise `ProviderError`.

        The question is either `stored` in the journal, or follows its last turn and the `unrecorded` ones.
        """
        in_use, egress, said = self._latest, None, f"{earlier}\n{message}"
        if in_use.hosted:
            now = self._clock.now()
            turn = stored or Message(person, new_id(), "user", message, now, now)
            turns = () if stored else [*unrecorded, turn]
            found = await self._local_only.egress(person, [turn.id], unrecorded=turns)
            unsure = earlier and found.has_marks  # That turn may be held for more than its words.
            egress = found if found.allows_unmasked([turn.id], said) and not unsure else None
        with self._held(_Hold(in_use, egress, person, ())):
            yield

    def steady(self, work: Work) -> Work:
        """The work, done in one space. What it leaves in a space that was given up meanwhile is queued."""

        async def steadily(person: str, messages: Sequence[Message]) -> None:
            in_use = self._latest
            try:
                for egress, run in await self._runs(in_use, person, messages):
                    with self._held(_Hold(in_use, egress, person, [m.id for m in run])):
                        await work(person, run)
            except ProviderError:
                if in_use.embedder.status.ready or in_use.connection is None:
                    raise
                raise GaveWay from None  # No fault of these messages. They wait for the provider.
            await self.follow()
            if in_use.choice != self._latest.choice:
                await self._jobs.add(person, [m.id for m in messages], "reindex", self._clock.now())

        return steadily

    async def follow(self) -> None:
        """Take up whatever Settings names now."""
        settings = await self._settings.load()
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

    async def _runs(
        self, in_use: _InUse, person: str, messages: Sequence[Message]
    ) -> list[tuple[EgressFilter | None, Sequence[Message]]]:
        """A message with a key in it stays whole, since a sentence cut from a key does not look like one."""
        if not in_use.hosted:
            return [(None, messages)]
        egress = await self._local_only.egress(person, [message.id for message in messages], imports=False)
        runs = groupby(messages, key=lambda m: egress.allows_unmasked([m.id], m.text))
        return [(egress if may_leave else None, list(run)) for may_leave, run in runs]

    @contextmanager
    def _held(self, hold: _Hold) -> Generator[None]:
        token = self._hold.set(hold)
        try:
            yield
        finally:
            self._hold.reset(token)

    @property
    def _in_use(self) -> _InUse:
        hold = self._hold.get()
        return hold.in_use if hold else self._latest
