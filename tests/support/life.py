"""A real entity on a clock that the test moves, with short ways to talk to it."""

import asyncio
import tempfile
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from perdure.adapters.embedders.lexical import LexicalEmbedder
from perdure.adapters.wiring import open_entity
from perdure.engine.model.settings import ModelChoice
from perdure.engine.ports.embedder import EmbedderStatus
from perdure.engine.ports.memories import Selection
from perdure.evals.clock import ManualClock
from support.postgres import release
from support.stores import throwaway_config

START = datetime(2026, 3, 2, 9, tzinfo=UTC)


class Life:
    def __init__(self, entity, clock, folder):
        self.entity, self.clock, self.folder = entity, clock, folder
        self.store = entity.store
        self.me = None

    def wait(self, **how_long):
        self.clock.advance(timedelta(**how_long))

    async def tell(self, *texts, person=None, **details):
        """Store messages a minute apart, unanswered, and return the last."""
        for text in texts:
            self.wait(minutes=1)
            message = await self.entity.conversation.record(person or self.me, text, **details)
        await self.entity.settle()
        return message

    async def say(self, text, person=None):
        """One whole turn. Returns the reply."""
        self.wait(minutes=1)
        return await self.finish(await self.entity.conversation.send(person or self.me, text))

    async def finish(self, exchange):
        reply = await self.entity.replies.finished(exchange.reply)
        await self.entity.settle()
        return reply

    async def receipt(self, text, person=None, **options):
        return await self.entity.recall(person or self.me, text, **options)

    async def prompt(self, text, person=None, **options):
        return text_of(await self.receipt(text, person, **options))

    async def messages(self, person=None):
        return await self.store.journal.before((person or self.me).id, None, 10_000)

    async def memories(self, *states, person=None, kinds=()):
        """Oldest first. Without states, those that are live."""
        selection = Selection(kinds=kinds, states=states or ["live"])
        return (await self.store.memories.browse((person or self.me).id, selection, 10_000))[::-1]

    async def texts(self, *states, **options):
        return [memory.text for memory in await self.memories(*states, **options)]

    async def later(self, **how_long):
        """Let time pass, with a tick at the end of it."""
        self.wait(**how_long)
        await self.entity.tick()

    async def use(self, server):
        await self.entity.models.connect(server.connection)
        await self.entity.models.choose(ModelChoice(server.connection.name, server.model))


class NoEmbedder(LexicalEmbedder):
    """As when the model cannot be downloaded."""

    status = EmbedderStatus("unavailable", "There is no connection.")


def text_of(receipt):
    return "\n".join(turn.content for turn in receipt.prompt)


@asynccontextmanager
async def open_life(folder, embedder=None, clock=None, surroundings=None, database_url=None):
    clock = clock or ManualClock(START)
    config = await throwaway_config(folder, database_url=database_url)
    async with open_entity(
        config, clock=clock, embedder=embedder or LexicalEmbedder(), surroundings=surroundings
    ) as entity:
        life = Life(entity, clock, folder)
        life.me = await entity.person()
        yield life


def in_new_life(scenario):
    """Run `scenario(life)` on an empty entity, for property tests, whose examples cannot share fixtures."""

    async def run():
        with tempfile.TemporaryDirectory() as folder:
            try:
                async with open_life(Path(folder)) as life:
                    return await scenario(life)
            finally:
                release(Path(folder))

    return asyncio.run(run())


async def eventually(condition, seconds=30):
    async with asyncio.timeout(seconds):
        while not (found := await condition()):
            await asyncio.sleep(0.02)
    return found
