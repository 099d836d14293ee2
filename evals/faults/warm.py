"""Imported by the process that servers are forked from, so that none of them loads anything.

It learns one message only: with more the reader would start its threads, which a fork does not copy.
"""

import asyncio
import gc
import tempfile
from pathlib import Path

from ...web.app import create_app
from ..clock import ManualClock
from .script import KILLED_AT, saying
from .stage import opened


async def _warm_up(folder: Path) -> None:
    async with opened(folder, ManualClock(KILLED_AT)) as entity:
        create_app(entity)
        exchange = await entity.conversation.send(await entity.person(), saying(0))
        await entity.replies.finished(exchange.reply)
        await entity.settle()


with tempfile.TemporaryDirectory(prefix="perdure-faults-") as _folder:
    asyncio.run(_warm_up(Path(_folder)))
gc.freeze()
