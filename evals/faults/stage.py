"""The stores and files that each round starts from."""

import json
import shutil
import sqlite3
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Literal

from ...adapters.archive.writer import write_export
from ...adapters.embedders.lexical import LexicalEmbedder
from ...adapters.sqlite.schema import APPLICATION_ID, migrations
from ...adapters.sqlite.store import FILE_NAME
from ...adapters.wiring import Config, open_entity
from ...engine.entity import Entity
from ..clock import ManualClock
from ..replay import START

Activity = Literal["chat", "tick", "import", "migration"]

SEEDED, UNLEARNT, IMPORTED = 40, 10, 60
GUEST = "guest"
"""The person for whom Perdure's own export is imported."""
KILLED_AT = START + timedelta(days=400)
"""By then memories are due to go cold, and a reminder and a backup are due."""

_SAYINGS = (
    "I rent garage {}.",
    "My gate code is {} this week.",
    "I take {} mg of my tablet.",
    "Remind me tomorrow to post parcel {}.",
    "What did I say about garage {}?",
)


def saying(number: int) -> str:
    return _SAYINGS[number % len(_SAYINGS)].format(number)


@asynccontextmanager
async def opened(folder: Path, clock: ManualClock, *, durable: bool = False) -> AsyncGenerator[Entity]:
    config = Config(folder, environ={"PERDURE_DETECT": "off"}, durable=durable)
    async with open_entity(config, clock=clock, embedder=LexicalEmbedder()) as entity:
        yield entity


@dataclass(frozen=True)
class Stage:
    folder: Path

    @property
    def data_dir(self) -> Path:
        return self.folder / "round"

    @property
    def plain_export(self) -> Path:
        return self.folder / "plain.jsonl"

    @property
    def own_export(self) -> Path:
        return self.folder / "own.jsonl"

    async def build(self) -> None:
        clock = ManualClock(START)
        for name, size in (("settled", SEEDED - UNLEARNT), ("behind", SEEDED)):
            if name == "behind":
                shutil.copytree(self.folder / "settled", self.folder / name)
            async with opened(self.folder / name, clock) as entity:
                person = await entity.person()
                for number in range((await entity.history.totals(person)).messages, size):
                    clock.advance(timedelta(minutes=20))
                    await entity.conversation.record(person, saying(number), id=f"seed-{number}")
                if name == "settled":
                    await entity.settle()
                    with self.own_export.open("wb") as file:
                        await write_export(entity.store, person, clock.now(), "jsonl", file)
        self._write_first_schema()
        times = (START - timedelta(hours=number) for number in range(IMPORTED, 0, -1))
        lines = (
            {"role": "user", "content": f"Old note {n}", "timestamp": at.isoformat()}
            for n, at in enumerate(times)
        )
        self.plain_export.write_text("".join(json.dumps(line) + "\n" for line in lines), "utf-8")

    def set_for(self, activity: Activity) -> dict[str, str]:
        """Returns the owner's messages that the store starts with, by id."""
        start = {"tick": "behind", "migration": "first"}.get(activity, "settled")
        shutil.rmtree(self.data_dir, ignore_errors=True)
        shutil.copytree(self.folder / start, self.data_dir)
        return {f"seed-{n}": saying(n) for n in range(SEEDED - UNLEARNT if start == "settled" else SEEDED)}

    def _write_first_schema(self) -> None:
        (self.folder / "first").mkdir()
        with closing(sqlite3.connect(self.folder / "first" / FILE_NAME, isolation_level=None)) as store:
            store.executescript(f"PRAGMA journal_mode = WAL; BEGIN; {migrations()[0]}; COMMIT")
            store.executescript(f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 1")
            store.execute("ATTACH ? AS latest", [str(self.folder / "behind" / FILE_NAME)])
            for table in ("people", "messages"):
                columns = ", ".join(row[1] for row in store.execute(f"PRAGMA main.table_info({table})"))
                store.execute(f"INSERT INTO main.{table} SELECT {columns} FROM latest.{table}")
