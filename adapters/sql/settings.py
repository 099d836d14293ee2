"""Settings, one row each."""

import json
from dataclasses import asdict, dataclass, fields
from typing import Any

from ...engine.model.connection import Connection
from ...engine.model.embedding import EmbedderChoice
from ...engine.model.settings import ModelChoice, Settings
from .database import Database, as_json
from .jobs import AT_ONCE

_NAMES = [each.name for each in fields(Settings)]
_MODEL_CHOICES = ("chat_model", "memory_model")


@dataclass(frozen=True)
class SqlSettings:
    database: Database

    async def load(self) -> Settings:
        rows = await self.database.read.all("SELECT name, value FROM settings")
        stored = {name: _decoded(name, json.loads(value)) for name, value in rows if name in _NAMES}
        stored.setdefault("automatic", "budget" not in stored)  # A budget that someone set stays.
        return Settings(**stored)

    async def save(self, old: Settings, new: Settings) -> None:
        before = asdict(old)
        await self._write({name: value for name, value in asdict(new).items() if value != before[name]})

    async def change_embedder(self, choice: EmbedderChoice | None) -> None:
        async with self.database.transaction(lengthy=True) as tx:
            await tx.run(
                "INSERT OR REPLACE INTO settings VALUES ('embedder', ?)", [as_json(choice and asdict(choice))]
            )
            await tx.run(
                """INSERT OR REPLACE INTO jobs (person, kind, message, not_before)
                SELECT person, 'reindex', id, ? FROM messages
                WHERE replaced_by IS NULL AND NOT recall_mode ORDER BY said_at DESC, place DESC""",
                [AT_ONCE],
            )
            await tx.run("UPDATE topics SET terms = NULL, vector = NULL")  # The filer works them out again.

    async def token_scale(self, model: str) -> float:
        sql = "SELECT value FROM settings WHERE name = ?"
        return float(await self.database.read.value(sql, [f"token_scale:{model}"]) or 1)

    async def set_token_scale(self, model: str, scale: float) -> None:
        await self._write({f"token_scale:{model}": scale})

    async def reading_speed(self, model: str) -> float | None:
        sql = "SELECT value FROM settings WHERE name = ?"
        return float(await self.database.read.value(sql, [f"reading_speed:{model}"]) or 0) or None

    async def set_reading_speed(self, model: str, speed: float) -> None:
        await self._write({f"reading_speed:{model}": speed})

    async def _write(self, values: dict[str, Any]) -> None:
        async with self.database.transaction("settings") as tx:
            rows = [(name, as_json(value)) for name, value in values.items()]
            await tx.run_many("INSERT OR REPLACE INTO settings VALUES (?, ?)", rows)


def _decoded(name: str, value: Any) -> Any:
    if name == "embedder" and value:
        return EmbedderChoice(**value | {"signature": tuple(value["signature"])})
    if name == "connections":
        return tuple(
            Connection(**each | {"typed_models": tuple(each.get("typed_models", ()))}) for each in value
        )
    return ModelChoice(**value) if name in _MODEL_CHOICES and value else value
