"""The real app over a real socket and a real store, in the test's own event loop."""

import asyncio
import json
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import httpx

from perdure.adapters.embedders.lexical import LexicalEmbedder
from perdure.adapters.wiring import open_entity
from perdure.engine.entity import Entity
from perdure.engine.model.journal import Message
from perdure.engine.model.memory import change
from perdure.engine.model.settings import ModelChoice
from perdure.engine.ports.memories import Selection
from perdure.web.server import listening
from support.stores import throwaway_config

PATIENCE_SECONDS = 30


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

    async def tell(self, *texts):
        """Say these things, and wait until they have been learnt."""
        for text in texts:
            await self.say(text)
            await self.entity.settle()

    async def memory(self, words):
        """The latest memory, in any state, that has these words."""
        found, _ = await self.entity.memories.browse(await self.entity.person(), Selection(words))
        return found[0] if found else None

    async def amend(self, words, **fields):
        """Set fields of a memory as a reader might have, whatever this one made of it."""
        memory = await self.memory(words)
        amended = change("flagged", memory, source=memory.sources[0], by="rules", **fields)
        await self.entity.ticker.commit(memory.person, [amended])

    async def messages(self):
        return (await self.entity.history.latest(await self.entity.person())).messages

    async def settled(self):
        """The latest messages, once none of them is still being written."""
        for message in await self.messages():
            await self.entity.replies.finished(message)
        return await self.messages()

    async def seed(self, count, step=timedelta(minutes=10)):
        """Add unindexed messages with ids n0, n1…, from 2020 on, by turns the person's and the entity's.

        The first is appended and SQL copies it, since appending 100,000 would take most of a minute.
        """
        person, start = await self.entity.person(), datetime(2020, 1, 1, tzinfo=UTC)
        journal = self.entity.store.journal
        await journal.append([Message(person.id, "n0", "user", "Note 0", start, start)], jobs=[])
        changes = {
            "key": "NULL",
            "id": "'n' || n",
            "text": "'Note ' || n",
            "role": "iif(n % 2, 'assistant', 'user')",
            "said_at": f"said_at + n * {step // timedelta(microseconds=1)}",
            "place": "place + n",
            "revision": "revision + n",
            "token_offset": "token_offset + n * tokens",
        }
        async with journal.database.transaction() as tx:
            first = await tx.one("SELECT * FROM messages WHERE id = 'n0'")
            await tx.run(
                f"""WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers LIMIT ?)
                INSERT INTO messages SELECT {", ".join(changes.get(name, name) for name in dict(first))}
                FROM messages, numbers WHERE key = ?""",
                [count - 1, first["key"]],
            )
            await tx.run(
                """UPDATE people SET messages = messages + :added, revision = revision + :added,
                    tokens = tokens + :added * :tokens WHERE id = :person""",
                {"added": count - 1, "tokens": first["tokens"], "person": person.id},
            )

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
    config = await throwaway_config(data_dir, environ)
    async with (
        open_entity(config, clock=clock, embedder=embedder or LexicalEmbedder()) as entity,
        entity.awake(),
        listening(entity, "127.0.0.1", port, demo=demo) as url,
        httpx.AsyncClient(base_url=url, trust_env=False, verify=False, timeout=PATIENCE_SECONDS) as http,
    ):
        yield LiveServer(entity, url, http)
