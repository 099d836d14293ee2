"""Indexing and learning from what was imported, in a queue that no live message waits in."""

import asyncio
from collections.abc import Awaitable, Callable, Generator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta

from ...model.journal import Message, Person
from ...ports.clock import Clock
from ...ports.imports import Imports
from ...runtime.background_model import BackgroundModel
from ...runtime.chosen_embedder import ChosenEmbedder
from ...runtime.indexing import Indexer
from ...runtime.turns import Turns
from ...runtime.worker import GaveWay, JobHandler, Work, Worker
from .progress import Stage

_INDEX_BATCH, _EMBED_BATCH, _LEARN_BATCH = 250, 64, 96
_PAUSES, _PAUSE_SECONDS = 20, 0.05
_REST = timedelta(minutes=1)


class ImportBacklog:
    def __init__(
        self,
        imports: Imports,
        worker: Worker,
        clock: Clock,
        indexer: Indexer,
        embedder: ChosenEmbedder,
        learn: Callable[[str, Sequence[Message], Callable[[], Awaitable[None]]], Awaitable[None]],
        background_model: BackgroundModel,
        replying: asyncio.Event,
    ) -> None:
        self._imports, self._clock, self._background_model = imports, clock, background_model
        self._embedder, self._replying = embedder, replying
        self._readers = 0
        self._rested_at: datetime | None = None
        self.worker = worker
        learning = embedder.steady(lambda person, messages: learn(person, messages, self.give_way))
        self.worker.assign(
            JobHandler(
                "index", self._politely(indexer.index), self._may_index, batch=_INDEX_BATCH, bulk=True
            ),
            JobHandler(
                "embed",
                self._politely(embedder.steady(indexer.embed)),
                self._may_embed,
                batch=_EMBED_BATCH,
                bulk=True,
            ),
            JobHandler("learn", self._politely(learning), self._may_learn, batch=_LEARN_BATCH, bulk=True),
        )

    def refining(self, live: JobHandler) -> JobHandler:
        """The same duty for imports: with the model that was allowed, and half of a day's calls."""

        async def refine(person: str, messages: Sequence[Message]) -> None:
            use = await self._background_model.report()
            if 2 * use.calls_today >= use.cap:
                self._rested_at = self._clock.now()
                raise GaveWay
            if await self._background_model.may_read_imports(person):
                await live.do(person, messages)

        def ready() -> bool:
            rested = self._rested_at is None or abs(self._clock.now() - self._rested_at) >= _REST
            return rested and live.ready()

        return replace(live, do=refine, ready=ready, bulk=True, running=Turns())

    async def model(self) -> str:
        return await self._background_model.model_name()

    async def first_stage(self, person: Person) -> tuple[Stage, int] | None:
        """The first kind of work that is left and can be done, and for how many messages."""
        left = await self._imports.backlog(person.id)
        for stage in ("index", "embed", "learn", "refine"):
            if left.get(stage) and not (stage == "embed" and self._embedder.status.state == "unavailable"):
                return stage, left[stage]
        return None

    async def give_way(self) -> None:
        """Wait while anyone is being answered, but not for so long that a busy server never imports."""
        for _ in range(_PAUSES):
            if self._replying.is_set():
                await asyncio.sleep(_PAUSE_SECONDS)

    @contextmanager
    def reading(self) -> Generator[None]:
        """Hold back the rest meanwhile, so that one stage runs at a time."""
        self._readers += 1
        try:
            yield
        finally:
            self._readers -= 1
            self.worker.wake()

    def _may_index(self) -> bool:
        """A bulk write takes back the interpreter's lock for every row, so a busy thread would stall it."""
        return not self._readers

    def _may_embed(self) -> bool:
        return not self._readers and self._embedder.status.ready

    def _may_learn(self) -> bool:
        """What is learnt before the embedder has loaded would have to be learnt again."""
        return not self._readers and self._embedder.status.state not in ("loading", "downloading")

    def _politely(self, work: Work) -> Work:
        async def after_replies(person: str, messages: Sequence[Message]) -> None:
            await self.give_way()
            await work(person, messages)

        return after_replies
