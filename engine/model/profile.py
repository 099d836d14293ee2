"""Which memories say who a person is, and which of those make up the profile now."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from ..language.reading.judgement import Attribute
from ..language.reading.subjects import SELF
from .memory import Memory

Aspect = Literal["name", "home", "work", "household", "diet", "background"]

_PLACES: dict[Aspect, int] = {"name": 1, "home": 1, "work": 2, "household": 3, "diet": 1, "background": 2}
"""How many lines each may have, in the order in which they are kept when room is short."""
_SPARE = 3
"""Entries kept beyond those, to step in when one is undone, muted or left out."""
_MAX_CHARS = 140

_ASPECTS: dict[Attribute, Aspect] = {
    "name": "name",
    "home": "home",
    "work": "work",
    "study": "work",
    "family": "household",
    "pet": "household",
    "diet": "diet",
    "age": "background",
    "origin": "background",
}


@dataclass(frozen=True)
class ProfileEntry:
    """A memory that could stand in the profile."""

    memory: str
    aspect: Aspect
    said_at: datetime
    left_out: bool = False
    """By the person."""
    usable: bool = True
    """Whether it is live, lasting, not muted and not in every prompt already."""
    successor: str | None = None


def aspect_of(memory: Memory) -> Aspect | None:
    if memory.speaker or memory.kind not in ("fact", "preference") or len(memory.text) > _MAX_CHARS:
        return None
    return _ASPECTS.get(memory.attribute) if memory.subject == SELF else None


def portrait(entries: Sequence[ProfileEntry]) -> list[ProfileEntry]:
    """The latest of each aspect, and only then the second of any."""
    shown = [entry for entry in _latest_first(entries) if entry.usable and not entry.left_out]
    rows = [[each for each in shown if each.aspect == aspect][:most] for aspect, most in _PLACES.items()]
    return [row[turn] for turn in range(max(_PLACES.values())) for row in rows if turn < len(row)]


def surplus(entries: Sequence[ProfileEntry]) -> list[ProfileEntry]:
    """What can be dropped, so that the profile is as quick to read after years. A person's choice stays."""
    ranked = sorted((e for e in _latest_first(entries) if not e.left_out), key=lambda entry: not entry.usable)
    return [
        entry
        for aspect, most in _PLACES.items()
        for entry in [each for each in ranked if each.aspect == aspect][most + _SPARE :]
    ]


def _latest_first(entries: Sequence[ProfileEntry]) -> list[ProfileEntry]:
    return sorted(entries, key=lambda entry: (entry.said_at, entry.memory), reverse=True)
