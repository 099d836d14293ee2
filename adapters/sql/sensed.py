"""What is kept of the senses. A poll is a lease on its channel's row."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import date, datetime, timedelta
from typing import Any

from ...engine.model.entity_facets import EntityFacet
from ...engine.model.observations import Observation, Range
from ...engine.model.senses import Channel, Place, Units
from .channel_rows import from_row, to_row
from .database import Database, Parameters, Row, as_json, from_micros, offset_seconds, to_micros

_ADD = """INSERT INTO channels (id, person, sense, label, address, place, reading, due_at, limited)
    VALUES (:id, :person, :sense, :label, :address, :place, :reading, :due_at, :limited)
    ON CONFLICT (id) DO UPDATE SET label = :label, place = :place"""
_SET = "INSERT OR REPLACE INTO settings VALUES (?, ?)"
_FURTHEST_DUE = timedelta(days=2)
"""A poll due later than this was scheduled by a clock that has since been set back."""


@dataclass(frozen=True)
class SqlSensed:
    database: Database

    async def channels(self, person: str) -> list[Channel]:
        sql = "SELECT * FROM channels WHERE person IS NULL OR person = ? ORDER BY key"
        return [from_row(row) for row in await self.database.read.all(sql, [person])]

    async def add(self, channel: Channel, due_at: datetime | None) -> None:
        await self._change(_ADD, to_row(channel, due_at))

    async def remove(self, id: str) -> None:
        await self._change("DELETE FROM channels WHERE id = ?", [id])

    async def claim(self, senses: Sequence[str], now: datetime, until: datetime) -> list[Channel]:
        due = """sense IN (SELECT value FROM json_each(:senses))
            AND (due_at IS NULL OR due_at <= :now OR due_at > :furthest)"""
        values = {
            "senses": as_json(senses),
            "now": to_micros(now),
            "furthest": to_micros(now + _FURTHEST_DUE),
        }
        if not await self.database.read.value(f"SELECT 1 FROM channels WHERE {due}", values):
            return []
        sql = f"UPDATE channels SET due_at = :until WHERE {due} RETURNING *"
        return [from_row(row) for row in await self._change(sql, values | {"until": to_micros(until)})]

    async def record(self, channel: Channel, due_at: datetime) -> bool:
        sql = """UPDATE channels SET reading = :reading, failures = :failures, error = :error,
            due_at = :due_at WHERE id = :id RETURNING 1"""
        return bool(await self._change(sql, to_row(channel, due_at)))

    async def home(self) -> Place | None:
        return Place(**home) if (home := await self._setting("home")) else None

    async def move(self, home: Place, channels: Sequence[Channel]) -> None:
        async with self.database.transaction("senses") as tx:
            await tx.run(_SET, ["home", as_json(asdict(home))])
            await tx.run(
                "DELETE FROM channels WHERE place IS NOT NULL AND id NOT IN (SELECT value FROM json_each(?))",
                [as_json([channel.id for channel in channels])],
            )
            await tx.run_many(_ADD, [to_row(channel, None) for channel in channels])

    async def units(self, person: str) -> Units:
        return (
            await self.database.read.value("SELECT units FROM units WHERE person = ?", [person]) or "metric"
        )

    async def set_units(self, person: str, units: Units) -> None:
        await self._change("INSERT OR REPLACE INTO units VALUES (?, ?)", [person, units])

    async def extend_history(
        self, place: str, day: date, quarter: int, values: Mapping[str, float], keep_from: date
    ) -> list[Range]:
        async with self.database.transaction("senses") as tx:
            await tx.run("DELETE FROM climate WHERE day < ?", [keep_from.toordinal()])
            await tx.run_many(
                """INSERT INTO climate VALUES (?1, ?2, ?3, ?4, ?5, ?5)
                ON CONFLICT DO UPDATE SET low = min(climate.low, ?5), high = max(climate.high, ?5)""",
                [(place, quarter, day.toordinal(), measure, value) for measure, value in values.items()],
            )
            sql = "SELECT day, measure, low, high FROM climate WHERE (place, quarter) = (?, ?)"
            return [Range(date.fromordinal(row[0]), *row[1:]) for row in await tx.all(sql, [place, quarter])]

    async def add_observation(self, observation: Observation) -> None:
        time = {"at": to_micros(observation.at), "utc_offset": offset_seconds(observation.at)}
        await self._change(
            """INSERT INTO observations
            VALUES (:id, :place, :sense, :extreme, :at, :utc_offset, :severity, :text)
            ON CONFLICT DO UPDATE SET severity = :severity, text = :text
            WHERE :severity > observations.severity""",
            asdict(observation) | time,
        )

    async def observations(
        self, since: datetime | None = None, until: datetime | None = None, *, place: str | None = None
    ) -> list[Observation]:
        rows = await self.database.read.all(
            """SELECT id, place, sense, extreme, at, utc_offset, severity, text FROM observations
            WHERE at >= coalesce(?1, -9e18) AND at <= coalesce(?2, 9e18) AND place = coalesce(?3, place)
            ORDER BY at, id""",
            [since and to_micros(since), until and to_micros(until), place],
        )
        return [_observation(row) for row in rows]

    async def facets(self) -> list[EntityFacet]:
        return [
            _facet(row)
            for row in await self.database.read.all(
                "SELECT * FROM entity_facets ORDER BY place, sense, extreme"
            )
        ]

    async def save_facet(self, facet: EntityFacet) -> None:
        await self._change(
            """INSERT OR REPLACE INTO entity_facets
            VALUES (:place, :sense, :extreme, :text, :days, :first_at, :last_at, :muted)""",
            asdict(facet) | {"first_at": to_micros(facet.first_at), "last_at": to_micros(facet.last_at)},
        )

    async def last_tick(self) -> datetime | None:
        return from_micros(micros) if (micros := await self._setting("last_tick")) else None

    async def set_last_tick(self, at: datetime) -> None:
        await self._change(_SET, ["last_tick", as_json(to_micros(at))])

    async def _setting(self, name: str) -> Any:
        value = await self.database.read.value("SELECT value FROM settings WHERE name = ?", [name])
        return value and json.loads(value)

    async def _change(self, sql: str, parameters: Parameters) -> list[Row]:
        async with self.database.transaction("senses") as tx:
            return await tx.all(sql, parameters)


def _observation(row: Row) -> Observation:
    id, place, sense, extreme, at, utc_offset, severity, text = row
    return Observation(id, place, sense, extreme, from_micros(at, utc_offset), severity, text)


def _facet(row: Row) -> EntityFacet:
    place, sense, extreme, text, days, first, last, muted = row
    return EntityFacet(place, sense, extreme, text, days, from_micros(first), from_micros(last), bool(muted))
