"""Channels to and from their rows."""

import json
from dataclasses import asdict
from datetime import datetime
from typing import Any

from ...engine.model.senses import Channel, Place, Reading, ReadingEntry
from .database import Row, as_json, to_micros


def to_row(channel: Channel, due_at: datetime | None) -> dict[str, Any]:
    return asdict(channel) | {
        "id": channel.id,
        "limited": int(channel.limit is not None),
        "place": channel.place and as_json(asdict(channel.place)),
        "reading": channel.reading and json.dumps(asdict(channel.reading), default=datetime.isoformat),
        "due_at": due_at and to_micros(due_at),
    }


def from_row(row: Row) -> Channel:
    return Channel(
        sense=row["sense"],
        label=row["label"],
        address=row["address"],
        place=row["place"] and Place(**json.loads(row["place"])),
        person=row["person"],
        reading=row["reading"] and _reading(**json.loads(row["reading"])),
        failures=row["failures"],
        error=row["error"],
        limit="public" if row["limited"] else None,
    )


def _reading(at: str, measures: dict[str, float], entries: list[dict[str, Any]]) -> Reading:
    return Reading(datetime.fromisoformat(at), measures, [_entry(**each) for each in entries])


def _entry(title: str, start: str | None, end: str | None, all_day: bool, uid: str = "") -> ReadingEntry:
    first, last = (datetime.fromisoformat(time) if time else None for time in (start, end))
    return ReadingEntry(title, first, last, all_day, uid)
