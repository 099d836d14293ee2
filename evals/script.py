"""Replay scripts: JSON Lines of events. A script is checked whole before any of it runs."""

import json
import logging
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, TypeVar, cast

from ..adapters.decoding import text_of
from ..engine.model.errors import BadInput
from ..engine.model.journal import OWNER, Role, checked_id, checked_name, checked_text, checked_time
from ..engine.model.settings import checked_budget

MAX_SCRIPT_BYTES = 512 * 2**20

Op = Literal["reset", "say", "tick", "ask"]
T = TypeVar("T")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Event:
    op: Op
    id: str | int | None = None
    at: datetime | None = None
    text: str = ""
    person: str = OWNER
    role: Role = "user"
    speaker: str = ""
    budget: int | None = None
    extra: Mapping[str, Any] = field(default_factory=dict[str, Any])
    """Keys that replay ignores, such as what a scenario expects."""


def read_script(data: bytes) -> list[Event]:
    """The events in a file, in UTF-8, UTF-16 or UTF-32, with any line endings."""
    if len(data) > MAX_SCRIPT_BYTES:
        raise BadInput(
            f"The script is over the limit of {MAX_SCRIPT_BYTES // 2**20} MB. Split it at a reset."
        )
    events = _events(text_of(data).split("\n"))
    if not events:
        raise BadInput("The script has no events.")
    return events


def parse_time(text: str) -> datetime:
    try:
        return checked_time(datetime.fromisoformat(text.strip()))
    except ValueError:
        raise BadInput(f"{text[:40]!r} is not a time. Write it like 2026-03-01T09:00:00+07:00.") from None


def _events(lines: Iterable[str]) -> list[Event]:
    events: list[Event] = []
    ids: set[tuple[str, str]] = set()
    for number, line in enumerate(lines, 1):
        if not (line := line.strip().removeprefix("\ufeff")):
            continue
        try:
            event = _event(_fields(line))
            if event.op == "say" and not event.text:
                log.warning("Line %d says nothing, so only its time is used.", number)
            if event.op == "say" and event.id is not None:
                if (event.person, str(event.id)) in ids:
                    raise BadInput(f"The id {event.id!r} is used by an earlier message.")
                ids.add((event.person, str(event.id)))
        except BadInput as error:
            raise BadInput(f"Line {number}: {error}") from None
        if event.op == "reset":
            ids.clear()
        events.append(event)
    return events


def _fields(line: str) -> dict[str, Any]:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError) as error:
        cause = error.msg if isinstance(error, json.JSONDecodeError) else "too large or too deeply nested"
        raise BadInput(f"This is not JSON ({cause}). Each line must be one whole object.") from None
    if not isinstance(fields, dict):
        raise BadInput('Each line must be one object, such as {"op":"say","text":"Hello"}.')
    return cast(dict[str, Any], fields)


def _event(fields: dict[str, Any]) -> Event:
    op = _choice(fields, "op", ("reset", "say", "tick", "ask"))
    at, budget = _typed(fields, "at", str), _typed(fields, "budget", int)
    id = fields.pop("id") if type(fields.get("id")) is int else _typed(fields, "id", str)
    if id is not None:
        checked_id(str(id), "An id")
    text = _typed(fields, "text", str)
    if op in ("say", "ask") and text is None:
        raise BadInput(f'"{op}" needs a "text".')
    return Event(
        op=cast(Op, op),
        id=id,
        at=None if at is None else parse_time(at),
        text=checked_text(text) if text is not None and (op == "ask" or text.strip()) else "",
        person=checked_id(_typed(fields, "person", str) or OWNER, "A person"),
        role=cast(Role, _choice(fields, "role", ("user", "assistant"), default="user")),
        speaker=checked_name(_typed(fields, "speaker", str) or "", "A speaker"),
        budget=None if budget is None else checked_budget(budget),
        extra=fields,
    )


def _typed(fields: dict[str, Any], key: str, kind: type[T]) -> T | None:
    value = fields.pop(key, None)
    if value is not None and type(value) is not kind:
        raise BadInput(f'"{key}" must be {"a whole number" if kind is int else "text"}.')
    return value


def _choice(fields: dict[str, Any], key: str, allowed: tuple[str, ...], default: str = "") -> str:
    value = _typed(fields, key, str) or default
    if value not in allowed:
        given = f"not {value[:40]!r}" if value else "and it is missing"
        raise BadInput(f'"{key}" must be one of {", ".join(allowed)}, {given}.')
    return value
