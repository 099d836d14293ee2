"""Stopwatches."""

import asyncio
import math
import time
from collections.abc import AsyncGenerator, Awaitable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

_BEAT_SECONDS = 0.005


async def timed(work: Awaitable[object]) -> float:
    """In milliseconds."""
    started = time.perf_counter()
    await work
    return (time.perf_counter() - started) * 1000


def percentile(values: Sequence[float], rank: int) -> float:
    """The least value that this many in a hundred do not exceed."""
    return sorted(values)[math.ceil(len(values) * rank / 100) - 1]


@dataclass
class Stall:
    ms: float = 0.0
    """The longest that the event loop has kept a ready task waiting."""


@asynccontextmanager
async def watching_the_loop() -> AsyncGenerator[Stall]:
    stall = Stall()
    watching = True

    async def beat() -> None:
        while watching:
            stall.ms = max(stall.ms, await timed(asyncio.sleep(_BEAT_SECONDS)) - _BEAT_SECONDS * 1000)

    beating = asyncio.create_task(beat())
    await asyncio.sleep(0)
    try:
        yield stall
    finally:
        watching = False
        await beating
