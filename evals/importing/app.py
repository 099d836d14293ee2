"""The app importing while someone chats. It needs a process of its own, whose memory is measured."""

import asyncio
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from ...adapters.scheduler import ticking
from ...adapters.wiring import Config, open_entity
from ...engine.entity import Entity
from ...web.server import listening
from ..speed.app import peak_megabytes, reply
from ..speed.timing import timed
from .export import NEEDLE

_CHAT_PAUSE_SECONDS = 3


@dataclass(frozen=True)
class ImportFigures:
    messages: int
    read_seconds: float
    searchable_seconds: float
    peak_megabytes: float | None
    reply_ms: list[float]


async def measure(export: Path, folder: Path) -> ImportFigures:
    async with open_entity(Config(folder, environ={"PERDURE_DETECT": "off"})) as entity:
        await entity.embedder.prepare()
        if not entity.embedder.status.ready:
            sys.exit(entity.embedder.status.detail)
        person, reply_ms = await entity.person(), list[float]()
        async with entity.awake(), ticking(entity.tick), listening(entity, "127.0.0.1", 0):
            chatting = asyncio.create_task(_chat(entity, reply_ms))
            started = time.perf_counter()
            begun = await entity.imports.begin(person, str(export), export.name)
            await entity.imports.read(begun)
            read_seconds = time.perf_counter() - started
            if error := (done := await entity.imports.get(person, begun.id)).error:
                sys.exit(error)
            while "index" in await entity.store.imports.backlog(person.id):  # noqa: ASYNC110
                await asyncio.sleep(1)
            if not any(NEEDLE in message.text for message in await entity.history.search(person, NEEDLE)):
                sys.exit("A word of the last conversation was not found.")
            searchable_seconds = time.perf_counter() - started
            if chatting.done():
                chatting.result()
            chatting.cancel()
    return ImportFigures(done.report.messages, read_seconds, searchable_seconds, peak_megabytes(), reply_ms)


async def _chat(entity: Entity, reply_ms: list[float]) -> None:
    while True:
        reply_ms.append(await timed(reply(entity, "What did I ask about the garden?")))
        await asyncio.sleep(_CHAT_PAUSE_SECONDS)
