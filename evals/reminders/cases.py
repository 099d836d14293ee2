"""Messages, each with the moments at which its writer expects to be reminded. One JSON object a line."""

import json
from dataclasses import dataclass
from datetime import date, datetime, time
from pathlib import Path
from typing import Any

from ...adapters.decoding import text_of
from ...engine.model.errors import BadInput
from ...engine.model.journal import checked_text, parse_zone

SETS = {name: Path(__file__).with_name(f"{name}.jsonl") for name in ("dev", "blind")}


@dataclass(frozen=True)
class Window:
    """Written `2026-03-05T13:00`, `2026-03-05T06:00/11:59`, or `2026-03-05` for any time on that day."""

    written: str
    day: date
    first: time
    last: time

    @classmethod
    def parse(cls, written: str) -> "Window":
        day, _, hours = written.partition("T")
        first, _, last = (hours or "00:00/23:59").partition("/")
        return cls(written, date.fromisoformat(day), *map(time.fromisoformat, (first, last or first)))

    def holds(self, moment: datetime) -> bool:
        """To the minute, on the moment's own clock."""
        return moment.date() == self.day and self.first <= time(moment.hour, moment.minute) <= self.last


@dataclass(frozen=True)
class Wanted:
    due: tuple[Window, ...]
    """The first few. With none, nothing is to be set, and the person is to be asked."""
    total: int | None
    """None if it never ends."""
    last: Window | None = None
    task: str = ""
    """A word that the reminder must keep."""


@dataclass(frozen=True)
class Case:
    messages: tuple[str, ...]
    now: datetime
    zone: str
    month_first: bool
    kind: str
    wanted: Wanted | None
    """None if the message asks for nothing."""


def read_cases(path: Path) -> list[Case]:
    cases: list[Case] = []
    for number, line in enumerate(text_of(path.read_bytes()).split("\n"), 1):
        try:
            cases += [parse_case(json.loads(line))] if line.strip() else []
        except KeyError as error:
            raise BadInput(f"Line {number} of {path.name} has no {error}.") from None
        except (ValueError, TypeError, AttributeError, BadInput) as error:
            raise BadInput(f"Line {number} of {path.name} is not a case: {error}") from None
    if not cases:
        raise BadInput(f"{path.name} has no cases.")
    return cases


def parse_case(row: dict[str, Any]) -> Case:
    return Case(
        messages=tuple(map(checked_text, [row["text"], *filter(None, [row.get("then")])])),
        now=datetime.fromisoformat(row["now"]).replace(tzinfo=parse_zone(row["zone"])),
        zone=row["zone"],
        month_first=bool(row.get("month_first")),
        kind=str(row.get("kind", "other")),
        wanted=_wanted(row) if "due" in row else None,
    )


def _wanted(row: dict[str, Any]) -> Wanted:
    due, total = tuple(map(Window.parse, row["due"])), row["total"]
    if total is not None and not (isinstance(total, int) and total >= len(due)):
        raise ValueError("its total must be null, or a count that includes all that is due.")
    last = Window.parse(row["last"]) if row.get("last") else None
    return Wanted(due, total, last, str(row.get("task") or ""))
