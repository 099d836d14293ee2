"""Timing the app on a copy of a kept store."""

import asyncio
import re
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from pathlib import Path
from statistics import median

import httpx

from ...adapters.scheduler import ticking
from ...adapters.wiring import Config, open_entity
from ...engine.entity import Entity
from ...engine.model.errors import PerdureError
from ...engine.model.journal import OWNER
from ...engine.ports.embedder import Embedder
from ...web.server import listening
from ..clock import ManualClock
from ..processes import in_fresh_process
from ..replay import START
from ..script import Event
from ..years.stores import copy_store, opened
from .timing import percentile, timed, watching_the_loop
from .workload import Workload

_REPEATS = 15


@dataclass(frozen=True)
class AppFigures:
    compose_ms: float
    compose_p95_ms: float
    tick_ms: float | None
    page_ms: float
    memory_page_ms: float
    start_ms: float
    first_reply_ms: float
    first_reply_stall_ms: float
    peak_megabytes: float | None


async def fill(folder: Path, embedder: Embedder, said: Sequence[Event]) -> None:
    """Make a store of these messages."""
    async with opened(folder, embedder) as player:
        for event in said:
            await player.play(event)
        await player.entity.tick()


async def time_app(store: Path, workload: Workload) -> AppFigures:
    with tempfile.TemporaryDirectory(prefix="perdure-speed-") as folder:
        await asyncio.to_thread(copy_store, store, Path(folder))
        return await in_fresh_process(_measure, Path(folder), replace(workload, said=()), time.time())


async def _measure(folder: Path, workload: Workload, launched_at: float) -> AppFigures:
    clock = ManualClock(START)
    async with open_entity(Config(folder, environ={"PERDURE_DETECT": "off"}), clock=clock) as entity:
        [last] = await entity.store.journal.before(OWNER, None, 1)
        clock.set(last.said_at + timedelta(minutes=5))
        async with (
            entity.awake(),
            ticking(entity.tick),
            listening(entity, "127.0.0.1", 0) as url,
            httpx.AsyncClient(base_url=url, trust_env=False, timeout=60) as browser,
        ):
            await _open(browser, "/healthz")
            start_ms = (time.time() - launched_at) * 1000
            await _embedder_ready(entity)
            page_ms = [await timed(_open(browser, "/")) for _ in range(_REPEATS)]
            memory_page_ms = [await timed(_open(browser, "/memory")) for _ in range(_REPEATS)]
            asked = workload.asked
            async with watching_the_loop() as stall:
                first_reply_ms = await timed(reply(entity, asked[0]))
        await entity.settle()
        person = await entity.person()
        compose_ms = [await timed(entity.recall(person, text)) for text in asked]
        tick_ms = [await _tick_after_a_turn(entity, clock, *turn) for turn in workload.turns]
    return AppFigures(
        compose_ms=median(compose_ms),
        compose_p95_ms=percentile(compose_ms, 95),
        tick_ms=median(tick_ms) if tick_ms else None,
        page_ms=median(page_ms),
        memory_page_ms=median(memory_page_ms),
        start_ms=start_ms,
        first_reply_ms=first_reply_ms,
        first_reply_stall_ms=stall.ms,
        peak_megabytes=peak_megabytes(),
    )


async def _open(browser: httpx.AsyncClient, path: str) -> None:
    (await browser.get(path)).raise_for_status()


async def _embedder_ready(entity: Entity) -> None:
    while entity.embedder.status.state in ("loading", "downloading"):  # noqa: ASYNC110
        await asyncio.sleep(0.02)
    if not entity.embedder.status.ready:
        sys.exit(entity.embedder.status.detail)


async def reply(entity: Entity, text: str) -> None:
    sent = await entity.conversation.send(await entity.person(), text)
    if error := (await entity.replies.finished(sent.reply)).error:
        raise PerdureError(error)


async def _tick_after_a_turn(entity: Entity, clock: ManualClock, message: str, answer: str) -> float:
    person = await entity.person()
    clock.advance(timedelta(minutes=1))
    await entity.conversation.record(person, message)
    await entity.conversation.record(person, answer, role="assistant")
    return await timed(entity.tick())


def peak_megabytes() -> float | None:
    """On Linux only. `getrusage` would count the memory of the parent process too."""
    status = Path("/proc/self/status")
    found = re.search(r"VmHWM:\s*(\d+)", status.read_text("utf-8")) if status.exists() else None
    return int(found[1]) * 1024 / 1e6 if found else None
