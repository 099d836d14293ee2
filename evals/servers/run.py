"""The run. People arrive in two waves, and composing is timed after each."""

import asyncio
import tempfile
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import cast

from ...adapters.embedders.lexical import LexicalEmbedder
from ...adapters.sql.store import SqlStore
from ...adapters.stores import scratch_url
from ...adapters.wiring import Config, open_entity
from ...engine.entity import Entity
from ...engine.errors import PerdureError
from ...engine.journal import Role
from ...engine.plans.schedule import Schedule
from ..speed.timing import timed
from ..years.dice import Dice
from ..years.small_talk import exchange
from .audit import Audit, audit, weigh
from .nodes import Node, running_node

_TIMED_PEOPLE = 100
_ROLES: tuple[Role, Role] = ("user", "assistant")
_LEASES_OVER = 120
_KILL_AFTER_SECONDS = 0.015
"""Into a turn, so that the process dies in the middle of one."""


@dataclass(frozen=True)
class Wave:
    people: int
    messages: int
    first_ms: list[float]
    """Composing for someone whose index this process does not hold."""
    again_ms: list[float]


@dataclass(frozen=True)
class Figures:
    waves: list[Wave]
    audit: Audit
    resent: int
    bytes: dict[str, int]


@dataclass
class _Crowd:
    entity: Entity
    """Brings in histories and does the measuring. It does no background work."""
    survivor: Node
    doomed: Node
    exchanges: int
    progress: Callable[[], object]
    said: dict[str, dict[str, str]] = field(default_factory=dict[str, dict[str, str]])
    asked: dict[str, str] = field(default_factory=dict[str, str])
    resent: int = 0

    async def arrive(self, numbers: range, kill_at: int | None = None) -> None:
        waiting = list(reversed(numbers))

        async def attend(node: Node) -> None:
            while waiting:
                number = waiting.pop()
                turn = await self._bring_in(number)
                if node is self.doomed and kill_at is not None and number >= kill_at:
                    asyncio.get_running_loop().call_later(_KILL_AFTER_SECONDS, node.kill)
                if not await node.order(**turn):
                    unanswered.append(turn)
                    return
                self.progress()

        unanswered: list[dict[str, str]] = []
        await asyncio.gather(attend(self.survivor), attend(self.doomed))
        if kill_at is not None:
            self.doomed.kill()
        for turn in unanswered:  # As a page does, with the same id.
            self.resent += 1
            await self._order(**turn)

    async def catch_up(self, skip: int) -> None:
        await self._order(id="skip", skip=skip)

    async def wave(self) -> Wave:
        store = cast("SqlStore", self.entity.store)
        async with store.database.transaction() as tx:  # What autovacuum would do within a minute.
            for table in ["people", "keywords", "memory_keywords", *await tx.dialect.personal_tables(tx)]:
                await tx.run(f"ANALYZE {table}")
        people = [await self.entity.person(id) for id in sorted(self.said)[:_TIMED_PEOPLE]]
        first: list[float] = []
        again: list[float] = []
        for person in people:
            store.index.release(person.id)
            for times in (first, again):
                times.append(await timed(self.entity.recall(person, "Where does my sister live?")))
        messages = await store.database.read.value("SELECT count(*) FROM messages")
        return Wave(len(self.said), messages, first, again)

    async def _bring_in(self, number: int) -> dict[str, str]:
        """Give someone a history and a reminder that is about to fall due, and return their next turn."""
        entity, said = self.entity, dict[str, str]()
        person = await entity.person(f"p{number:07}")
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
        if not await self.survivor.order(**order):
            raise PerdureError("The server that was meant to survive has stopped.")


async def run(
    database_url: str, sizes: Sequence[int], exchanges: int, progress: Callable[[], object] = lambda: None
) -> Figures:
    """`sizes` is how many people there are after each wave. Halfway through the second, a server dies."""
    few, many = sizes
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="perdure-servers-")))
        url = await stack.enter_async_context(scratch_url(database_url))
        config = Config(folder, environ={"PERDURE_DETECT": "off"}, database_url=url)
        entity = await stack.enter_async_context(open_entity(config, embedder=LexicalEmbedder()))
        survivor, doomed = [await stack.enter_async_context(running_node(folder, url)) for _ in range(2)]
        crowd = _Crowd(entity, survivor, doomed, exchanges, progress)
        await crowd.arrive(range(few))
        await crowd.catch_up(0)
        waves = [await crowd.wave()]
        await crowd.arrive(range(few, many), kill_at=(few + many) // 2)
        await doomed.process.wait()
        await crowd.catch_up(_LEASES_OVER)
        waves.append(await crowd.wave())
        found = await audit(entity, crowd.said, crowd.asked)
        return Figures(waves, found, crowd.resent, await weigh(cast("SqlStore", entity.store).database.read))
