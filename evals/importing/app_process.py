"""The app in a process of its own, importing while someone chats. It prints its figures as JSON."""

import asyncio
import json
import sys
import time
from pathlib import Path
from statistics import median

from ...adapters.scheduler import ticking
from ...adapters.wiring import Config, open_entity
from ...engine.entity import Entity
from ...engine.model.journal import Person
from ...web.server import listening
from ..speed.app_process import peak_megabytes
from ..speed.timing import timed
from .export import NEEDLE

_CHAT_PAUSE_SECONDS = 3


async def measure(export: Path, folder: Path) -> dict[str, float | None]:
    async with open_entity(Config(folder, environ={"PERDURE_DETECT": "off"})) as entity:
        await entity.embedder.prepare()
        if not entity.embedder.status.ready:
            sys.exit(entity.embedder.status.detail)
        person, reply_ms = await entity.person(), list[float]()
        async with entity.awake(), ticking(entity.tick), listening(entity, "127.0.0.1", 0):
            chatting = asyncio.create_task(_chat(entity, person, reply_ms))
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
    return {
        "messages": done.report.messages,
        "read_seconds": read_seconds,
        "searchable_seconds": searchable_seconds,
        "peak_megabytes": peak_megabytes(),
        "replies": len(reply_ms),
        "reply_ms": median(reply_ms or [0]),
        "slowest_reply_ms": max(reply_ms, default=0),
    }


async def _chat(entity: Entity, person: Person, reply_ms: list[float]) -> None:
    while True:
        reply_ms.append(await timed(_turn(entity, person)))
        await asyncio.sleep(_CHAT_PAUSE_SECONDS)


async def _turn(entity: Entity, person: Person) -> None:
    sent = await entity.conversation.send(person, "What did I ask about the garden?")
    if error := (await entity.replies.finished(sent.reply)).error:
        raise RuntimeError(error)


if __name__ == "__main__":
    sys.stdout.write(json.dumps(asyncio.run(measure(Path(sys.argv[1]), Path(sys.argv[2])))))
