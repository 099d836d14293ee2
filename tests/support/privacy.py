"""Looking for words where they must not be."""

import json

from perdure.engine.model.settings import ModelChoice
from support.postgres import rows_if_asked


def heard(server):
    """Everything that a model server has been sent."""
    return json.dumps(server.requests, ensure_ascii=False)


def on_disk(folder):
    files = b"".join(file.read_bytes() for file in sorted(folder.rglob("*")) if file.is_file())
    return files + rows_if_asked(folder)


async def learn_with(life, server):
    await life.entity.models.connect(server.connection)
    await life.entity.models.choose_for_memory(ModelChoice(server.name, server.model))


async def background_work(life):
    await life.later(minutes=1)
    await life.entity.refining.drain()
