"""The real app over a real socket and a real store, in the test's own event loop."""

import asyncio
import json
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import httpx

from perdure.adapters.embedders.lexical import LexicalEmbedder
from perdure.adapters.wiring import Config, open_entity
from perdure.engine.entity import Entity
from perdure.engine.journal import Message
from perdure.engine.settings import ModelChoice
from perdure.web.server import listening

PATIENCE_SECONDS = 10


@dataclass
class LiveServer:
    entity: Entity
    url: str
    http: httpx.AsyncClient

    async def use(self, model_server):
        """Connect a mock provider and choose its model."""
        await self.entity.models.connect(model_server.connection)
        await self.entity.models.choose(ModelChoice(model_server.name, model_server.model))

    async def say(self, text, id=None):
        """Send a message, as another device would, and return its finished reply."""
        exchange = await self.entity.conversation.send(await self.entity.person(), text, id)
        return await self.entity.replies.finished(exchange.reply)

    async def messages(self):
        return (await self.entity.history.latest(await self.entity.person())).messages

    async def settled(self):
        """The latest messages, once none of them is still being written."""
        for message in await self.messages():
            await self.entity.replies.finished(message)
        return await self.messages()

    async def seed(self, count, step=timedelta(hours=1)):
        """Add unindexed messages with ids n0, n1…, by turns the person's and the entity's."""
        person, start = await self.entity.person(), datetime(2020, 1, 1, tzinfo=UTC)
        messages = [
            Message(person.id, f"n{n}", ("user", "assistant")[n % 2], f"Note {n}", start + n * step, start)
            for n in range(count)
        ]
        await self.entity.store.journal.append(messages, jobs=[])

    @asynccontextmanager
    async def events(self, name, since=0):
        """The data of the stream's events of one name, as an async iterator."""

        async def named(lines):
            async for line in lines:
                if line == f"event: {name}":
                    yield json.loads((await anext(lines)).removeprefix("data: "))

        async with (
            asyncio.timeout(PATIENCE_SECONDS),
            self.http.stream("GET", "/events", params={"since": since}) as response,
        ):
            yield named(response.aiter_lines())


@asynccontextmanager
async def live_server(data_dir, *, environ=None, embedder=None, clock=None, demo=False, port=0):
    """Detection is off unless `environ` points it at a mock."""
    config = Config(data_dir, {"PERDURE_DETECT": "off", **(environ or {})}, durable=False)
    async with (
        open_entity(config, clock=clock, embedder=embedder or LexicalEmbedder()) as entity,
        entity.awake(),
        listening(entity, "127.0.0.1", port, demo=demo) as url,
        httpx.AsyncClient(base_url=url, trust_env=False, verify=False, timeout=PATIENCE_SECONDS) as http,
    ):
        yield LiveServer(entity, url, http)
