"""Running the tick on a schedule."""

import logging
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from typing import Any

from apscheduler.schedulers.asyncio import AsyncIOScheduler  # pyright: ignore[reportMissingTypeStubs]

from ..engine.model.errors import PerdureError

TICK_SECONDS = 15.0

log = logging.getLogger(__name__)


@asynccontextmanager
async def ticking(tick: Callable[[], Awaitable[None]], seconds: float = TICK_SECONDS) -> AsyncGenerator[None]:
    """Tick at once, and then often.

    A long timer would overshoot by however long the machine slept. Due times are in the store
    instead, so a short one catches up after any sleep or downtime, and costs nothing when idle.
    """

    async def run() -> None:
        try:
            await tick()
        except PerdureError as error:
            log.warning("The tick will be tried again: %s", error)

    logging.getLogger("apscheduler").setLevel(logging.CRITICAL)  # A slow tick skipping the next is no fault.
    scheduler: Any = AsyncIOScheduler(timezone=UTC)
    scheduler.add_job(
        run, "interval", seconds=seconds, next_run_time=datetime.now(UTC), misfire_grace_time=None
    )
    scheduler.start()
    try:
        yield
    finally:
        scheduler.shutdown(wait=False)
