"""The run: stores of different sizes are filled by two servers each, and composing is timed on all."""

import asyncio
import os
import sys
import tempfile
from asyncio.subprocess import Process
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import cast

from ...adapters.embedders.lexical import LexicalEmbedder
from ...adapters.sql.store import SqlStore
from ...adapters.stores import scratch_url
from ...adapters.wiring import Config, open_entity
from ...engine.entity import Entity
from ...engine.language.schedule import Schedule
from ...engine.model.errors import PerdureError
from ...engine.model.journal import Role
from ..processes import kill, request, running
from ..speed.timing import timed
from ..years.dice import Dice
from ..years.small_talk import exchange
from .audit import Audit, audit, weigh

_PASSES = 3
_ROLES: tuple[Role, Role] = ("user", "assistant")
_LEASES_OVER = 120
_KILL_AFTER_SECONDS = 0.015
"""Into a turn, so that the process dies in the middle of one."""


@dataclass(frozen=True)
class Timing:
    people: int
    messages: int
    first_ms: list[float]
    """Composing for someone whose index this process does not hold."""
    again_ms: list[float]


@dataclass(frozen=True)
class Figures:
    timings: list[Timing]
    audit: Audit
    resent: int
    bytes: dict[str, int]


@dataclass
class _Crowd:
    entity: Entity
    """Brings in histories and does the measuring. It does no background work."""
    survivor: Process
    doomed: Process
    exchanges: int
    progress: Callable[[], object]
    said: dict[str, dict[str, str]] = field(default_factory=dict[str, dict[str, str]])
    asked: dict[str, str] = field(default_factory=dict[str, str])
    resent: int = 0

    @property
    def store(self) -> SqlStore:
        return cast("SqlStore", self.entity.store)

    async def arrive(self, people: int) -> None:
        waiting = list(reversed(range(people)))
        unanswered: list[dict[str, str]] = []

        async def attend(node: Process) -> None:
            while waiting:
                turn = await self._bring_in(number := waiting.pop())
                if node is self.doomed and number >= people // 2:
                    asyncio.get_running_loop().call_later(_KILL_AFTER_SECONDS, kill, node)
                self.progress()
                if not await request(node, **turn):
                    unanswered.append(turn)
                    return

        await asyncio.gather(*(request(node, id="ready", skip=0) for node in (self.survivor, self.doomed)))
        await asyncio.gather(attend(self.survivor), attend(self.doomed))
        kill(self.doomed)
        await self.doomed.wait()
        for turn in unanswered:  # As a page does, with the same id.
            self.resent += 1
            await self._order(**turn)
        await self._order(id="skip", skip=_LEASES_OVER)

    async def measured(self) -> Timing:
        """Its size, once the planner has the statistics that autovacuum would gather within a minute."""
        async with self.store.database.transaction() as tx:
            tables = ["people", "keywords", "memory_keywords", *await tx.dialect.personal_tables(tx)]
            await tx.run(f"ANALYZE {', '.join(tables)}")
            return Timing(len(self.said), await tx.value("SELECT count(*) FROM messages"), [], [])

    async def time(self, number: int, timing: Timing) -> None:
        person = await self.entity.person(_id(number))
        self.store.index.release(person.id)
        for times in (timing.first_ms, timing.again_ms):
            times.append(await timed(self.entity.recall(person, "Where does my sister live?")))

    async def _bring_in(self, number: int) -> dict[str, str]:
        """Give someone a history and a reminder that is about to fall due, and return their next turn."""
        entity, said = self.entity, dict[str, str]()
        person = await entity.person(_id(number))
        for turn in range(self.exchanges):
            texts = exchange(Dice(number, turn))
            for role, text in zip(_ROLES, texts, strict=True):
                stored = await entity.conversation.record(person, text, role=role)
                said[stored.id] = stored.text
        due = (entity.clock.now() + timedelta(seconds=2)).astimezone(person.tz)
        await entity.plans.make(person, "Water the plants", Schedule(due.date(), due.time()))
        id, text = f"turn-{number}", "My sister lives in Porto."
        self.said[person.id], self.asked[person.id] = said | {id: text}, id
        return {"id": id, "person": person.id, "text": text}

    async def _order(self, **order: object) -> None:
        if not await request(self.survivor, **order):
            raise PerdureError("The server that was meant to survive has stopped.")


async def run(
    database_url: str, sizes: Sequence[int], exchanges: int, progress: Callable[[], object] = lambda: None
) -> Figures:
    """A store is filled for each of `sizes`, in people. The last is the one audited and weighed."""
    async with AsyncExitStack() as stack:
        crowds = [
            await stack.enter_async_context(_served(database_url, people, exchanges, progress))
            for people in sizes
        ]
        timings = [await crowd.measured() for crowd in crowds]
        for number in range(_PASSES * min(sizes)):
            # In turn, so that noise falls on all alike.
            for crowd, timing in zip(crowds, timings, strict=True):
                await crowd.time(number % min(sizes), timing)
        last = crowds[-1]
        found = await audit(last.entity, last.said, last.asked)
        return Figures(timings, found, last.resent, await weigh(last.store.database.read))


@asynccontextmanager
async def _served(
    database_url: str, people: int, exchanges: int, progress: Callable[[], object]
) -> AsyncGenerator["_Crowd"]:
    """A throwaway store that two servers have filled. One was killed halfway, and both have stopped."""
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="perdure-servers-")))
        url = await stack.enter_async_context(scratch_url(database_url))
        config = Config(folder, environ={"PERDURE_DETECT": "off"}, database_url=url)
        entity = await stack.enter_async_context(open_entity(config, embedder=LexicalEmbedder()))
        node = (sys.executable, "-m", f"{__package__}.node", folder)
        environ = {**os.environ, "PERDURE_DATABASE_URL": url}
        async with running(*node, env=environ) as survivor, running(*node, env=environ) as doomed:
            crowd = _Crowd(entity, survivor, doomed, exchanges, progress)
            await crowd.arrive(people)
        yield crowd


def _id(number: int) -> str:
    return f"p{number}"
