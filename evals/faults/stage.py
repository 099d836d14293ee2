"""The stores and files that each round starts from."""

import json
import shutil
import sqlite3
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from ...adapters.archive.writer import write_export
from ...adapters.embedders.lexical import LexicalEmbedder
from ...adapters.sqlite.schema import APPLICATION_ID, migrations
from ...adapters.sqlite.store import FILE_NAME
from ...adapters.wiring import Config, open_entity
from ...engine.entity import Entity
from ..clock import ManualClock
from ..replay import START
from .script import DOOMED, GONE, IMPORTED, KILLED_AT, SECRET_ID, SECRETS, SEEDED, UNLEARNT, Activity, saying

RELEASED_SCHEMA = 10
_STARTS = {"tick": "behind", "migration": "released", "migration-1": "first", "rereading": "upgraded"}
_TABLES = """SELECT name FROM pragma_table_list WHERE schema = ? AND type IN ('table', 'virtual')
    AND name NOT LIKE 'sqlite%'"""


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

    @property
    def reread(self) -> Path:
        """The upgraded store, read again with nothing to cut it off."""
        return self.folder / "reread"

    def start_of(self, activity: Activity) -> Path:
        return self.folder / _STARTS.get(activity, "settled")

    async def build(self) -> None:
        clock = ManualClock(START)
        async with opened(self.folder / "settled", clock, durable=True) as entity:
            person = await entity.person()
            await _seed(entity, clock, range(SEEDED - UNLEARNT))
            await entity.settle()
            with self.own_export.open("wb") as file:
                await write_export(entity.store, person, clock.now(), "jsonl", file)
            await _confide(entity, clock)
            await entity.back_up()
        async with opened(self._copy("settled", "behind"), clock) as entity:
            await _seed(entity, clock, range(SEEDED - UNLEARNT, SEEDED))
        self._write_older("first", 1, {"people", "messages"})
        self._write_older("released", RELEASED_SCHEMA)
        async with opened(self._copy("released", "upgraded"), clock, durable=True):
            pass
        async with opened(self._copy("upgraded", self.reread.name), ManualClock(KILLED_AT)) as entity:
            await entity.reindexing.worker.drain()
        times = (START - timedelta(hours=number) for number in range(IMPORTED, 0, -1))
        lines = (
            {"role": "user", "content": f"Old note {n}", "timestamp": at.isoformat()}
            for n, at in enumerate(times)
        )
        self.plain_export.write_text("".join(json.dumps(line) + "\n" for line in lines), "utf-8")

    def set_for(self, activity: Activity) -> dict[str, str]:
        """Returns the owner's messages that the store starts with and must keep, by id."""
        shutil.rmtree(self.data_dir, ignore_errors=True)
        shutil.copytree(self.start_of(activity), self.data_dir)
        return {f"seed-{n}": saying(n) for n in range(SEEDED if activity == "tick" else SEEDED - UNLEARNT)}

    def _copy(self, source: str, target: str) -> Path:
        return shutil.copytree(self.folder / source, self.folder / target)

    def _write_older(self, name: str, schema: int, only: set[str] | None = None) -> None:
        """What an older schema can hold of the settled store, less some memories for re-reading to find."""
        (self.folder / name).mkdir()
        with closing(sqlite3.connect(self.folder / name / FILE_NAME, isolation_level=None)) as store:
            script = "\n".join(migrations()[:schema])
            store.executescript(f"PRAGMA journal_mode = WAL; BEGIN; {script}; COMMIT")
            store.executescript(f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {schema}")
            store.execute("ATTACH ? AS latest", [str(self.folder / "settled" / FILE_NAME)])
            old, new = ({row[0] for row in store.execute(_TABLES, [each])} for each in ("main", "latest"))
            for table in sorted(only or old & new):
                names = [f'"{row[1]}"' for row in store.execute(f"PRAGMA main.table_info({table})")]
                columns = ", ".join(["rowid", *names] if table.endswith("keywords") else names)
                store.execute(f"INSERT INTO main.{table} ({columns}) SELECT {columns} FROM latest.{table}")
            if not only:
                store.execute("PRAGMA foreign_keys = ON")
                store.execute("DELETE FROM main.memories WHERE text LIKE '%garage%'")


async def _seed(entity: Entity, clock: ManualClock, numbers: range) -> None:
    for number in numbers:
        clock.advance(timedelta(minutes=20))
        await entity.conversation.record(await entity.person(), saying(number), id=f"seed-{number}")


async def _confide(entity: Entity, clock: ManualClock) -> None:
    """Each secret is learnt, and quoted in a reply with a receipt. Then one is erased."""
    person = await entity.person()
    for word, secret in SECRETS.items():
        clock.advance(timedelta(hours=8))
        await entity.conversation.record(person, secret, id=SECRET_ID if word == DOOMED else None)
        await entity.settle()
        exchange = await entity.conversation.send(person, f"Who is {word.title()}?")
        await entity.replies.finished(exchange.reply)
        await entity.settle()
    await entity.forgetting.erase(person, await entity.forgetting.preview_text(person, GONE))
