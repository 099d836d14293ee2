"""Writing an export."""

import json
from collections.abc import AsyncGenerator, Mapping
from datetime import datetime
from typing import IO, Literal

from ...engine.model.journal import Person
from ...engine.people.exporting import records
from ...engine.ports.store import Store
from .codec import encode
from .format import END, KEY, TYPES, VERSION
from .markdown import markdown

Form = Literal["jsonl", "md"]

_NAMES = {kind: name for name, kind in TYPES.items()}
_LINE_BREAKS = str.maketrans({each: f"\\u{ord(each):04x}" for each in "\x85\u2028\u2029"})
"""JSON allows these inside a string, but some programs split lines at them."""


async def write_export(store: Store, person: Person, now: datetime, form: Form, file: IO[bytes]) -> None:
    """One person's history as it stands at one instant, however much is said meanwhile."""
    async with store.snapshot() as still:
        async for text in (markdown if form == "md" else _json_lines)(still, person, now):
            file.write(text.encode())


async def _json_lines(store: Store, person: Person, now: datetime) -> AsyncGenerator[str]:
    yield _line({KEY: VERSION, "exported_at": now.isoformat()})
    count = 0
    async for record in records(store, person):
        yield _line({"type": _NAMES[type(record)], **encode(record)})
        count += 1
    yield _line({"type": END, "records": count})


def _line(values: Mapping[str, object]) -> str:
    text = json.dumps(values, ensure_ascii=False, separators=(",", ":"))
    return (text if text.isascii() else text.translate(_LINE_BREAKS)) + "\n"
