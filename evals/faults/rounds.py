"""One round: start a server, talk to it, kill it, and inspect what is left."""

import asyncio
import multiprocessing
import random
import time
from collections.abc import AsyncGenerator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, cycle, islice
from multiprocessing.connection import Connection
from typing import Any, get_args

import httpx

from ...engine.model.errors import PerdureError
from . import victim
from .inspection import inspect
from .remains import midway
from .script import Activity, saying
from .stage import Stage

_CHAT_SECONDS = 0.4
_SENDERS = {"chat": 2, "tick": 1, "import": 1}
_PAUSE_SECONDS = 0.03
_PATIENCE_SECONDS = 120


@dataclass(frozen=True)
class Round:
    activity: Activity
    seconds: float
    """From the start of the activity to the kill."""
    landed: bool
    """Whether the activity was still under way."""
    midway: bool
    """Whether, besides, the store shows that it was half done."""
    acknowledged: int
    """How many messages the server said it had, in this round."""
    lost: int
    faults: list[str]


async def rounds(stage: Stage, kills: int, seed: int) -> AsyncGenerator[Round]:
    """Until so many kills have landed. The first round of an activity runs to its end, to time it."""
    dice, lasts = random.Random(seed), {"chat": _CHAT_SECONDS}
    await stage.build()
    for activity in islice(cycle(get_args(Activity)), kills):
        while True:
            moment = dice.uniform(0, lasts[activity]) if activity in lasts else _PATIENCE_SECONDS
            yield (played := await _round(stage, activity, moment))
            if played.landed:
                break
            lasts[activity] = 1.2 * played.seconds  # A little over, so that its last steps are hit too.


async def _round(stage: Stage, activity: Activity, moment: float) -> Round:
    seeded, sent, faults = stage.set_for(activity), dict[str, str](), list[str]()
    context = _processes()
    pipe, theirs = context.Pipe()
    server = context.Process(target=victim.live, args=(stage, activity, theirs), daemon=True)
    server.start()
    theirs.close()
    senders: list[asyncio.Task[None]] = []
    told: list[str] = []
    async with httpx.AsyncClient(trust_env=False, verify=False, timeout=_PATIENCE_SECONDS) as http:
        try:
            if (url := await _heard(pipe, _PATIENCE_SECONDS)) is None:
                raise PerdureError("The server did not start.")
            began = time.perf_counter()
            senders = [
                asyncio.create_task(_chat(http, url, n, sent, faults))
                for n in range(_SENDERS.get(activity, 0))
            ]
            while victim.ENDED not in told and (
                word := await _heard(pipe, began + moment - time.perf_counter())
            ):
                told.append(word)
            if not server.is_alive():
                faults.append("The server stopped before it was killed")
            elif victim.ENDED not in told and moment >= _PATIENCE_SECONDS:
                faults.append(f"The work had not ended after {_PATIENCE_SECONDS} seconds")
        finally:
            server.kill()
        seconds = time.perf_counter() - began
        await asyncio.gather(asyncio.to_thread(server.join), *senders)
    with pipe:
        while word := await _heard(pipe, 0):
            told.append(word)
    landed = victim.ENDED not in told
    half_done = landed and midway(stage.data_dir, activity)
    lost, found = await inspect(stage, activity, seeded | sent, told)
    return Round(activity, seconds, landed, half_done, len(sent), lost, faults + found)


async def _chat(
    http: httpx.AsyncClient, url: str, sender: int, sent: dict[str, str], faults: list[str]
) -> None:
    """Until the server is gone."""
    with suppress(httpx.TransportError):
        for number in count(100):
            id, text = f"sent-{sender}-{number}", saying(number)
            response = await http.post(f"{url}/send", data={"id": id, "text": text})
            if response.is_success:
                sent[id] = text
            else:
                faults.append(f"A message was refused with status {response.status_code}")
            await asyncio.sleep(_PAUSE_SECONDS)


async def _heard(pipe: Connection, seconds: float) -> str | None:
    with suppress(EOFError, OSError):
        return pipe.recv() if await asyncio.to_thread(pipe.poll, max(seconds, 0)) else None
    return None


def _processes() -> Any:
    """Where it can, each server is forked from a process that has done the loading, which saves seconds."""
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["perdure.cli.main", victim.__name__, f"{__package__}.warm"])
    return context
