"""The server that is to be killed. It says when its activity begins, what it has kept, and when it ends."""

import asyncio
from collections.abc import Callable, Collection
from multiprocessing.connection import Connection

from ...engine.entity import Entity
from ...web.server import listening
from ..clock import ManualClock
from .script import DOOMED, FILES, GUEST, KILLED_AT, Activity
from .stage import Stage, opened

ENDED = "ended"
Tell = Callable[[str], None]


def live(stage: Stage, activity: Activity, parent: Connection) -> None:
    asyncio.run(_live(stage, activity, parent.send, lambda: parent.poll(None)))


async def attach(entity: Entity, told: Collection[str], tell: Tell) -> None:
    """As the page does, which repeats no step that it was told is done."""
    person = await entity.person()
    for id, (name, data) in FILES.items():
        if f"read {id}" not in told:
            await entity.attaching.upload(person, id, 0, data, len(data))
            await entity.attaching.read(person, id, name)
            tell(f"read {id}")
    if ENDED not in told:
        await entity.attaching.attach(person, list(FILES))


async def _live(stage: Stage, activity: Activity, tell: Tell, orphaned: Callable[[], object]) -> None:
    if migrating := activity.startswith("migration"):
        tell("")
    async with opened(stage.data_dir, ManualClock(KILLED_AT), durable=True) as entity:
        if migrating:
            tell(ENDED)
        async with listening(entity, "127.0.0.1", 0) as url, entity.awake():
            if not migrating:
                await _act(entity, stage, activity, url, tell)
            await asyncio.to_thread(orphaned)


async def _act(entity: Entity, stage: Stage, activity: Activity, url: str, tell: Tell) -> None:
    person = await entity.person()
    erasure = await entity.forgetting.preview_text(person, DOOMED) if activity == "erasure" else None
    tell(url)
    if erasure is not None:
        await entity.forgetting.erase(person, erasure)
    elif activity == "tick":
        await asyncio.gather(entity.tick(), entity.back_up())
    elif activity == "import":
        for whose, file in ((person, stage.plain_export), (await entity.person(GUEST), stage.own_export)):
            await entity.imports.read(await entity.imports.begin(whose, str(file), file.name))
    elif activity == "attachment":
        await attach(entity, (), tell)
    elif activity == "rereading":
        await entity.reindexing.worker.drain(["reread"])
    else:
        return  # Chat has no end.
    tell(ENDED)
