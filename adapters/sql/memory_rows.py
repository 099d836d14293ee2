"""Memories to and from rows."""

import json
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import Any

from ...engine.language.caches import cached
from ...engine.model.journal import Span
from ...engine.model.memory import Cue, Memory
from .database import (
    Names,
    Parameters,
    Queries,
    Values,
    as_json,
    decoded,
    from_micros,
    offset_seconds,
    to_micros,
)
from .vectors import from_bytes, to_bytes

COLUMNS = """m.*, (SELECT json_group_array(json_array(source_id, start, stop)) FROM sources AS s
    WHERE (s.person, s.kind, s.id) = (m.person, 'memory', m.id)) AS spans"""

_AS_THEY_ARE = (
    "person",
    "id",
    "kind",
    "state",
    "place",
    "subject",
    "attribute",
    "label",
    "speaker",
    "strength",
    "successor",
    "text",
)
_FLAGS = ("settled", "critical", "unsure", "pinned", "muted", "edited", "undated")
_TIMES = ("said_at", "last_said_at", "touched_at", "expires_at", "ended_at", "sorts_at")
_STORED_AS: Mapping[str, Callable[[Any], object]] = {
    **dict.fromkeys(_TIMES, to_micros),
    "about": date.isoformat,
    "cue": int,
    "revised_by": as_json,
    "vector": to_bytes,
}
FIELDS = (*_AS_THEY_ARE, *_FLAGS, "vector_model", *_STORED_AS)


async def select_memories(queries: Queries, where: str, parameters: Parameters) -> list[Memory]:
    rows = await queries.all(f"SELECT {COLUMNS} FROM memories AS m WHERE {where}", parameters)
    return decoded(rows, _memory)


@cached(2_048)
def _memory(names: Names, values: Values) -> Memory:
    """The same few rows are read again and again. One that has changed in any way is another key."""
    return memory_from(dict(zip(names, values, strict=True)))


def memory_row(memory: Memory, fields: Sequence[str] = FIELDS) -> dict[str, Any]:
    """The columns for these of its fields."""
    return stored_values({name: getattr(memory, name) for name in fields})


def stored_values(fields: Mapping[str, Any]) -> dict[str, Any]:
    row = {
        name: _STORED_AS[name](v) if name in _STORED_AS and v is not None else v for name, v in fields.items()
    }
    return row | ({"utc_offset": offset_seconds(fields["said_at"])} if "said_at" in row else {})


def lookup_columns(memory: Memory) -> dict[str, Any]:
    """Columns that follow from the rest, and are stored so that they can be indexed."""
    return {
        "standing": memory.state == "live" and (memory.always or memory.kind == "facet"),
        "review_at": memory.review_at and to_micros(memory.review_at),
    }


def memory_from(row: Mapping[str, Any]) -> Memory:
    values: dict[str, Any] = {name: row[name] for name in _AS_THEY_ARE}
    values |= {name: bool(row[name]) for name in _FLAGS}
    values |= {
        name: None if row[name] is None else from_micros(row[name], row["utc_offset"]) for name in _TIMES
    }
    return Memory(
        **values,
        spans=tuple(Span(*span) for span in json.loads(row["spans"])),
        about=row["about"] and date.fromisoformat(row["about"]),
        cue=Cue(row["cue"]),
        revised_by=tuple(json.loads(row["revised_by"])),
        vector_model=row["vector_model"],
        vector=row["vector"] and from_bytes(row["vector"]),
    )
