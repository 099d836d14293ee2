"""One server, without its web pages. It takes orders as lines of JSON, and answers each with its id."""

import asyncio
import json
import os
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from ...adapters.embedders.lexical import LexicalEmbedder
from ...adapters.scheduler import ticking
from ...adapters.wiring import Config, open_entity
from ...engine.entity import Entity


class SkippingClock:
    """The real time, moved on by request, so that nobody waits for a dead process's leases to end."""

    skipped = timedelta()

    def now(self) -> datetime:
        return datetime.now(UTC) + self.skipped


async def serve(folder: Path, url: str) -> None:
    clock = SkippingClock()
    config = Config(folder, environ={"PERDURE_DETECT": "off"}, database_url=url)
    async with (
        open_entity(config, clock=clock, embedder=LexicalEmbedder()) as entity,
        entity.awake(),
        ticking(entity.tick),
        ticking(entity.notifications.speak, 1),
    ):
        while line := await asyncio.to_thread(sys.stdin.readline):
            order = json.loads(line)
            await _obey(entity, clock, order)
            print(order["id"], flush=True)


async def _obey(entity: Entity, clock: SkippingClock, order: dict[str, Any]) -> None:
    if "skip" in order:
        clock.skipped += timedelta(seconds=order["skip"])
        await entity.settle()
        await entity.notifications.speak()
    else:
        sent = await entity.conversation.send(
            await entity.person(order["person"]), order["text"], order["id"]
        )
        await entity.replies.finished(sent.reply)


if __name__ == "__main__":
    asyncio.run(serve(Path(sys.argv[1]), os.environ["PERDURE_DATABASE_URL"]))
