"""Builds of the product and its peers, each given the same messages and the same uncached embedder."""

import json
import os
import tempfile
import time
from asyncio.subprocess import Process
from collections.abc import AsyncGenerator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from statistics import median
from typing import IO, NamedTuple, Protocol

from ...engine.model.errors import BadInput, PerdureError
from ..benchmarks.peers.interface import Document, Peer
from ..benchmarks.peers.plain import PlainPeer
from ..processes import last_words, request, running
from ..replay import START
from ..script import Event
from .timing import percentile
from .workload import Workload

_RESULTS_WANTED = 20
_ASKED_AFTER = timedelta(days=2)
_RUNNER = Path(__file__).with_name("runner.py")


class Spent(NamedTuple):
    """In seconds."""

    elapsed: float
    cpu: float | None = None
    embedding: float | None = None
    """The embedder's part of the CPU time."""


class Racer(Protocol):
    async def take_in(self, said: Sequence[Event]) -> Spent: ...
    async def ask(self, text: str, at: datetime) -> Spent: ...


@dataclass(frozen=True)
class Lap:
    system: str
    messages: int
    messages_a_second: float
    search_ms: float
    search_p95_ms: float
    messages_a_cpu_second: float | None
    search_cpu_ms: float | None
    search_cpu_less_embedding_ms: float | None


async def run_race(racers: Mapping[str, Racer], workload: Workload) -> list[Lap]:
    """Each question goes to all in turn, so that a busy machine slows them alike."""
    said = workload.said
    indexing = {name: await racer.take_in(said) for name, racer in racers.items()}
    at = (said[-1].at or START) + _ASKED_AFTER
    rounds = [{name: await racer.ask(text, at) for name, racer in racers.items()} for text in workload.asked]
    return [_lap(name, len(said), indexing[name], [each[name] for each in rounds]) for name in racers]


def _lap(name: str, messages: int, indexing: Spent, searches: Sequence[Spent]) -> Lap:
    elapsed = [1000 * each.elapsed for each in searches]
    cpu = [1000 * each.cpu for each in searches if each.cpu is not None]
    own = [1000 * (cpu - part) for _, cpu, part in searches if cpu is not None and part is not None]
    return Lap(
        name,
        messages,
        messages / indexing.elapsed,
        median(elapsed),
        percentile(elapsed, 95),
        messages / indexing.cpu if indexing.cpu else None,
        median(cpu) if cpu else None,
        median(own) if own else None,
    )


@dataclass(frozen=True)
class PeerRacer:
    peer: Peer

    async def take_in(self, said: Sequence[Event]) -> Spent:
        await self.peer.reset()
        started = time.process_time()
        seconds = await self.peer.add([Document(str(event.id), event.text, event.role) for event in said])
        return self._spent(seconds, started)

    async def ask(self, text: str, at: datetime) -> Spent:
        started = time.process_time()
        return self._spent((await self.peer.search(text, _RESULTS_WANTED)).ms / 1000, started)

    def _spent(self, seconds: float, started: float) -> Spent:
        """Only a plain peer runs in this process, where its CPU time can be read."""
        return Spent(seconds, time.process_time() - started if isinstance(self.peer, PlainPeer) else None)


@dataclass(frozen=True)
class _Build:
    """Indexing includes learning and a tick. Searching is composing the whole prompt."""

    python: str
    process: Process
    errors: IO[bytes]

    async def take_in(self, said: Sequence[Event]) -> Spent:
        return await self._timed(said=[(e.id, e.at and e.at.isoformat(), e.text, e.role) for e in said])

    async def ask(self, text: str, at: datetime) -> Spent:
        return await self._timed(text=text, at=at.isoformat())

    async def _timed(self, **fields: object) -> Spent:
        line = await request(self.process, **fields)
        with suppress(ValueError, TypeError):
            return Spent(*json.loads(line))
        self.errors.seek(0)
        raise PerdureError(
            f"The build in {self.python} could not be timed:\n{last_words(self.errors.read())}"
        )


@asynccontextmanager
async def open_build(python: str, embedder: str) -> AsyncGenerator[Racer]:
    """The Perdure that this interpreter imports, in a process of its own, with an empty store."""
    # It is killed at the end, so it keeps its store in a folder that is removed from here.
    with tempfile.TemporaryFile() as errors, tempfile.TemporaryDirectory(prefix="perdure-race-") as folder:
        program = f"__package__ = {__package__!r}\n{_RUNNER.read_text('utf-8')}"
        environment = os.environ | {"TMPDIR": folder}
        async with AsyncExitStack() as stack:
            try:
                started = running(python, "-P", "-c", program, embedder, stderr=errors, env=environment)
                process = await stack.enter_async_context(started)
            except OSError as error:
                raise BadInput(f"{python} cannot be run: {error.strerror}.") from None
            yield _Build(python, process, errors)
