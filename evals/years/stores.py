"""Living a life through replay, and keeping a copy of its store at several sizes."""

import hashlib
import json
import logging
import sqlite3
import time
from collections.abc import AsyncGenerator, Callable, Collection, Iterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice
from pathlib import Path
from typing import Any

from ...adapters.sqlite.store import FILE_NAME
from ...adapters.wiring import Config, open_entity
from ...engine.model.errors import BadInput, PerdureError
from ...engine.model.journal import OWNER
from ...engine.ports.embedder import Embedder
from ..benchmarks.hashing import digest_code
from ..clock import ManualClock
from ..replay import START, Player
from ..script import Event
from . import life
from .story import Story

KEPT_SIZES = (1_000, 10_000, 20_000, 50_000, 100_000)
"""Kept whenever they are passed, because a life cannot be wound back to them."""

_EVENTS_HASHED = 2_000
"""Enough to use every template of the small talk."""

_PAST_ANY_LEASE = timedelta(minutes=1)
"""A run that was killed may still hold jobs."""

log = logging.getLogger(__name__)


@asynccontextmanager
async def opened(folder: Path, embedder: Embedder) -> AsyncGenerator[Player]:
    """The entity in a folder, as replay would have it, with its clock at the last message."""
    clock = ManualClock(START)
    async with open_entity(
        Config(folder, environ={}, durable=False), clock=clock, embedder=embedder
    ) as entity:
        for last in await entity.store.journal.before(OWNER, None, 1):
            clock.set(last.said_at)
        yield Player(entity, clock)


def copy_store(source: Path, target: Path) -> None:
    """The copy appears whole or not at all."""
    target.mkdir(parents=True, exist_ok=True)
    partial = target / "partial"
    partial.unlink(missing_ok=True)
    with closing(sqlite3.connect(source / FILE_NAME)) as old, closing(sqlite3.connect(partial)) as new:
        old.backup(new)
    partial.replace(target / FILE_NAME)


@dataclass(frozen=True)
class Stores:
    folder: Path
    embedder: Embedder
    seed: int = 1
    messages_a_year: int = life.MESSAGES_A_YEAR

    def at(self, size: int) -> Path:
        """The data directory that holds the life's first so many messages."""
        return self.folder / str(size)

    def megabytes(self, size: int) -> float:
        return (self.at(size) / FILE_NAME).stat().st_size / 1e6

    def cpu_ms_a_message(self, size: int) -> float | None:
        """What storing, learning and ticks cost on the way from the copy before to this one."""
        return self._manifest()["cpu_ms_a_message"].get(str(size))

    def events(self) -> Iterator[Event]:
        return life.events(self.seed, self.messages_a_year)

    async def grow(self, sizes: Collection[int], progress: Callable[[int], object] = lambda _: None) -> None:
        """Make the copies that are missing, going on from wherever an earlier run stopped."""
        missing = {size for size in sizes if not (self.at(size) / FILE_NAME).exists()}
        self._check(writing=bool(missing))
        if not missing:
            return
        async with opened(self.folder / "living", self.embedder) as player:
            done = (await player.entity.store.journal.totals(OWNER)).messages
            if min(missing) < done:
                raise BadInput(f"The life in {self.folder} is past {min(missing):,} messages. Use another.")
            player.clock.advance(_PAST_ANY_LEASE)
            script = self.events()
            for _ in range(done):
                next(event for event in script if event.op == "say")
            for size in sorted(s for s in {*missing, *KEPT_SIZES} if done <= s <= max(missing)):
                await self._live(player, script, done, size, progress)
                done = size

    async def _live(
        self, player: Player, script: Iterator[Event], done: int, size: int, progress: Callable[[int], object]
    ) -> None:
        count, started = done, time.process_time()
        while count < size:
            await player.play(event := next(script))
            count += event.op == "say"
            progress(count)
        await player.entity.tick()
        backlog = await player.entity.store.jobs.backlog(OWNER)
        if backlog.waiting or backlog.parked:
            raise PerdureError(f"Background work failed, so the life in {self.folder} cannot be measured.")
        if count > done:
            manifest = self._manifest()
            manifest["cpu_ms_a_message"][str(size)] = (time.process_time() - started) * 1000 / (count - done)
            self._save(manifest)
        copy_store(self.folder / "living", self.at(size))

    def _check(self, *, writing: bool) -> None:
        script = hashlib.sha256(repr(Story(self.seed).statements).encode())
        for event in islice(self.events(), _EVENTS_HASHED):
            script.update(f"{event.at}{event.text}".encode())
        setup = {"seed": self.seed, "script": script.hexdigest()[:16], "embedder": self.embedder.name}
        manifest: dict[str, Any] = {"setup": setup, "code": [], "cpu_ms_a_message": {}, **self._manifest()}
        if manifest["setup"] != setup:
            raise BadInput(f"{self.folder} holds a life with another seed, script or embedder. Use another.")
        written_by: list[str] = list(manifest["code"])
        if set(written_by) - {code := digest_code()[:16]}:
            log.warning("Other code wrote the stores in %s. Use an empty folder for new ones.", self.folder)
        if writing:
            self._save(manifest | {"code": list(dict.fromkeys([*written_by, code]))})

    def _manifest(self) -> dict[str, Any]:
        file = self.folder / "life.json"
        return json.loads(file.read_text("utf-8")) if file.exists() else {}

    def _save(self, manifest: dict[str, Any]) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        partial = self.folder / "life.partial"
        partial.write_text(json.dumps(manifest, indent=2), "utf-8")
        partial.replace(self.folder / "life.json")
