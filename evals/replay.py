"""Driving the real engine with a script, on throwaway storage and a clock of its own."""

import tempfile
import time
from collections.abc import AsyncGenerator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from ..adapters.stores import scratch_url
from ..adapters.wiring import Config, open_entity
from ..engine.entity import Entity
from ..engine.model.journal import Person
from ..engine.model.mechanisms import Mechanism
from ..engine.model.receipt import Item, Receipt
from ..engine.ports.embedder import Embedder
from ..engine.ports.reranker import Reranker
from .clock import ManualClock
from .script import Event

START = datetime(2026, 1, 1, 9, tzinfo=UTC)
_STEP = timedelta(minutes=1)


@dataclass(frozen=True)
class Answer:
    """What one `ask` composed."""

    event: Event
    receipt: Receipt
    ms: float
    given_ids: dict[str, str | int]
    """Message ids as the script wrote them, for those that it wrote as numbers."""

    def as_json(self) -> dict[str, object]:
        """The public form, printed by `replay` and `recall --json`."""
        receipt = self.receipt
        return {
            "id": self.event.id,
            "prompt": [{"role": turn.role, "content": turn.content} for turn in receipt.prompt],
            "tokens": receipt.tokens,
            "history_tokens": receipt.history_tokens,
            "used": [self._item(item) for item in receipt.used],
            "unused": [self._item(item) for item in receipt.unused],
            "ranked": self._ids(receipt.ranked),
            "ms": round(self.ms, 2),
        }

    def _item(self, item: Item) -> dict[str, object]:
        return {
            "kind": item.lane,
            "text": item.text,
            "sources": self._ids(item.sources),
            "tokens": item.tokens,
            "reason": item.reason,
        }

    def _ids(self, ids: Sequence[str]) -> list[str | int]:
        return [self.given_ids.get(id, id) for id in ids]


async def ask(entity: Entity, person: Person, event: Event, *, thorough: bool = False) -> Answer:
    """Finish pending work, then time one composition."""
    await entity.settle()
    started = time.perf_counter()
    receipt = await entity.recall(person, event.text, budget=event.budget, at=event.at, thorough=thorough)
    return Answer(event, receipt, (time.perf_counter() - started) * 1000, {})


class Player:
    """Plays events to one entity."""

    def __init__(self, entity: Entity, clock: ManualClock) -> None:
        self.entity = entity
        self.clock = clock
        self._people: dict[str, Person] = {}
        self._given_ids: dict[str, str | int] = {}
        self._unnamed = 0

    async def play(self, event: Event) -> Answer | None:
        now = self.clock.now()
        at = event.at or now + _STEP
        self.clock.set(at if at.tzinfo else at.replace(tzinfo=now.tzinfo))
        if event.op == "say" and event.text:
            await self._say(event)
        elif event.op == "tick":
            await self.entity.tick()
        elif event.op == "ask":
            answer = await ask(self.entity, await self._person(event), replace(event, at=None))
            return replace(answer, given_ids=self._given_ids)
        return None

    async def _say(self, event: Event) -> None:
        if isinstance(event.id, int):
            self._given_ids[str(event.id)] = event.id
        self._unnamed += event.id is None
        id = f"(unnamed {self._unnamed})" if event.id is None else str(event.id)
        person = await self._person(event)
        await self.entity.conversation.record(
            person, event.text, role=event.role, speaker=event.speaker, id=id
        )

    async def _person(self, event: Event) -> Person:
        known = self._people.get(event.person)
        offset = f"{self.clock.now():%z}"
        zone = f"{offset[:3]}:{offset[3:5]}"
        if known and (event.at is None or known.zone == zone):
            return known
        person = replace(await self.entity.person(event.person), zone=zone)
        if event.op == "say":
            self._people[person.id] = await self.entity.save_person(person)
        return person


@asynccontextmanager
async def throwaway(
    embedder: Embedder,
    without: frozenset[Mechanism] = frozenset(),
    reranker: Reranker | None = None,
    database_url: str = "",
) -> AsyncGenerator[Player]:
    """An empty entity with the default settings, no language model and no sight of the environment.

    Given a `reranker`, its recall is thorough. Given a `database_url`, it lives in PostgreSQL.
    """
    clock = ManualClock(START)
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="perdure-"))
        url = await stack.enter_async_context(scratch_url(database_url))
        config = Config(Path(folder), environ={}, durable=False, without=without, database_url=url)
        async with open_entity(config, clock=clock, embedder=embedder, reranker=reranker) as entity:
            if reranker:
                await entity.change_settings(thorough=True)
            yield Player(entity, clock)


async def replay(
    events: Sequence[Event], embedder: Embedder, reranker: Reranker | None = None
) -> AsyncGenerator[Answer | None]:
    """One result for each event, as it is played: an answer for an `ask`, and None for the rest."""
    for life in _lives(events):
        async with throwaway(embedder, reranker=reranker) as player:
            for event in life:
                yield await player.play(event)


def _lives(events: Sequence[Event]) -> Iterator[Sequence[Event]]:
    starts = [index for index, event in enumerate(events) if event.op == "reset" or index == 0]
    return (events[start:end] for start, end in zip(starts, [*starts[1:], len(events)], strict=True))
