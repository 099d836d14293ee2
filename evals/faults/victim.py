"""The server that is to be killed. It says when its activity begins, and when that has ended."""

import asyncio
from collections.abc import Callable
from multiprocessing.connection import Connection

from ...engine.entity import Entity
from ...web.server import listening
from ..clock import ManualClock
from .stage import GUEST, KILLED_AT, Activity, Stage, opened


def live(stage: Stage, activity: Activity, parent: Connection) -> None:
    asyncio.run(_live(stage, activity, parent.send, lambda: parent.poll(None)))


async def _live(
    stage: Stage, activity: Activity, tell: Callable[[str], None], orphaned: Callable[[], object]
) -> None:
    if activity == "migration":
        tell("")
    async with opened(stage.data_dir, ManualClock(KILLED_AT), durable=True) as entity:
        if activity == "migration":
            tell("ended")
        async with listening(entity, "127.0.0.1", 0) as url, entity.awake():
            if activity != "migration":
                tell(url)
            if activity in ("tick", "import"):
                await (_tick(entity) if activity == "tick" else _import(entity, stage))
                tell("ended")
            await asyncio.to_thread(orphaned)


async def _tick(entity: Entity) -> None:
    await asyncio.gather(entity.tick(), entity.back_up())


async def _import(entity: Entity, stage: Stage) -> None:
    for person, file in (
        (await entity.person(), stage.plain_export),
        (await entity.person(GUEST), stage.own_export),
    ):
        await entity.imports.read(await entity.imports.begin(person, str(file), file.name))
