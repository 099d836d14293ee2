"""Doing background jobs: in batches, again after a failure, and never blocked by one bad message."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable, Collection, Coroutine, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import count
from typing import Any, TypeVar

from ..model.errors import PerdureError, ProviderError, StoreError
from ..model.journal import Message
from ..ports.clock import Clock
from ..ports.jobs import Job, JobKind, Jobs
from ..ports.store import Journal
from .turns import Turns

MESSAGE_JOBS: tuple[JobKind, ...] = ("index", "embed", "learn")
"""What is done to every recallable message, in this order."""

MAX_ATTEMPTS = 5
_FIRST_RETRY = timedelta(seconds=10)
_IDLE_SECONDS = 2.0
"""How soon work queued by another process, or due for a retry, is noticed."""
_BATCHES_OF_HELP = 10

log = logging.getLogger(__name__)

T = TypeVar("T")
Work = Callable[[str, Sequence[Message]], Awaitable[None]]


class GaveWay(Exception):
    """Work stopped for something more urgent. Its jobs go back, with no attempt counted."""


async def unless_interrupted(work: Coroutine[Any, Any, T], urgent: asyncio.Event) -> T:
    """The result of some work, which is cancelled with `GaveWay` as soon as `urgent` is set."""
    working, waiting = asyncio.create_task(work), asyncio.create_task(urgent.wait())
    try:
        await asyncio.wait([working, waiting], return_when=asyncio.FIRST_COMPLETED)
    finally:
        working.cancel()
        waiting.cancel()
        await asyncio.wait([working, waiting])
    if working.cancelled():
        raise GaveWay
    return working.result()


def in_turn(*steps: Work) -> Work:
    async def work(person: str, messages: Sequence[Message]) -> None:
        for step in steps:
            await step(person, messages)

    return work


@dataclass(frozen=True)
class JobHandler:
    """How one kind of job is done. Doing one twice must be harmless."""

    kind: JobKind
    do: Work
    ready: Callable[[], bool] = lambda: True
    batch: int = 32
    lease: timedelta = timedelta(seconds=30)
    bulk: bool = False
    """Whether it works through the queue of what was imported, and not the live one."""
    in_order: bool = False
    """Whether a person's next batch waits for the one that another server is doing."""
    running: Turns = field(default_factory=Turns)


class Worker:
    def __init__(self, jobs: Jobs, journal: Journal, clock: Clock) -> None:
        self._jobs, self._journal = jobs, journal
        self._clock = clock
        self._handlers: list[JobHandler] = []
        self._woken = asyncio.Event()
        self._is_running = False

    def assign(self, *handlers: JobHandler) -> None:
        """Earlier duties go first."""
        self._handlers += handlers

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        """Work until cancelled."""
        self._is_running = True
        try:
            while True:
                self._woken.clear()
                try:
                    await self.drain()
                except StoreError as error:
                    log.warning("Background work is waiting: %s", error)
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(_IDLE_SECONDS):
                        await self._woken.wait()
        finally:
            self._is_running = False

    async def drain(self, kinds: Collection[JobKind] | None = None) -> None:
        """Work until nothing is due."""
        while await self._next_batch(kinds):
            pass

    async def lend_a_hand(self) -> None:
        """As `drain`, but only a few batches if `run` will do the rest: a busy queue never empties."""
        for done in count(1):
            if not await self._next_batch(None) or (self._is_running and done >= _BATCHES_OF_HELP):
                return

    async def catch_up(self, person: str) -> None:
        """Do a batch of each message job, so that a reply can use what was said just before."""
        for handler in self._handlers:
            if handler.kind in MESSAGE_JOBS:
                await self._batch(handler, person)

    async def step(self, kind: JobKind, person: str) -> bool:
        """Do one batch of a person's jobs. False if none was due."""
        return await self._next_batch([kind], person)

    async def _next_batch(self, kinds: Collection[JobKind] | None, person: str | None = None) -> bool:
        for handler in self._handlers:
            if (kinds is None or handler.kind in kinds) and await self._batch(handler, person):
                return True
        return False

    async def _batch(self, handler: JobHandler, person: str | None = None) -> bool:
        async with handler.running.of(person):
            if not handler.ready():
                return False
            if not handler.in_order:
                return await self._claim_and_do(handler, person)
            whose = await self._jobs.whose(handler.kind, self._clock.now(), person, bulk=handler.bulk)
            if whose is None:
                return False
            async with self._jobs.turn(handler.kind, whose):
                await self._claim_and_do(handler, whose)
            return True  # Even if another server was first, since someone else's jobs may be waiting.

    async def _claim_and_do(self, handler: JobHandler, person: str | None) -> bool:
        now = self._clock.now()
        jobs = await self._jobs.claim(
            handler.kind, now, now + handler.lease, handler.batch, person, bulk=handler.bulk
        )
        try:
            if jobs:
                await self._attempt(handler, jobs)
        except asyncio.CancelledError:
            with contextlib.suppress(StoreError):
                await self._jobs.release(jobs)
            raise
        return bool(jobs)

    async def _attempt(self, handler: JobHandler, jobs: Sequence[Job]) -> None:
        person = jobs[0].person
        handler.running.narrowed(person)
        found = await self._journal.get(person, [job.message for job in jobs])
        try:
            await handler.do(person, [found[job.message] for job in jobs if job.message in found])
        except StoreError:
            raise  # No fault of these jobs: they come round again when their lease ends.
        except GaveWay:
            await self._jobs.release(jobs)
        except Exception as error:
            if len(jobs) == 1:
                await self._fail(jobs[0], error)
            else:
                for job in jobs:
                    await self._attempt(handler, [job])
        else:
            await self._jobs.finish(jobs)

    async def _fail(self, job: Job, error: Exception) -> None:
        # An unforeseen error's text could quote the message, so only its type is kept.
        reason = (
            str(error) if isinstance(error, PerdureError) else f"Internal error ({type(error).__name__})."
        )
        # A provider's own words can quote the prompt, so they go to the person's page and not to the log.
        logged = "the model gave no usable answer" if isinstance(error, ProviderError) else reason
        log.warning("A background job (%s) failed: %s", job.kind, logged)
        wait = _FIRST_RETRY * 4**job.attempts
        if isinstance(error, ProviderError) and error.retry_after:
            wait = max(wait, timedelta(seconds=error.retry_after))
        last = job.attempts + 1 >= MAX_ATTEMPTS
        await self._jobs.fail(job, reason, None if last else self._clock.now() + wait)
