"""Which memories say who a person is, and which of those make up the profile now."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from ..language.reading.judgement import Attribute
from ..language.reading.relations import in_the_past, read_link
from ..language.reading.subjects import SELF
from .embedding import Vector
from .memory import Memory

Aspect = Literal["name", "home", "work", "household", "diet", "background"]

_PLACES: dict[Aspect, int] = {"name": 1, "home": 1, "work": 2, "household": 3, "diet": 1, "background": 2}
"""How many lines each may have, in the order in which they are kept when room is short."""
_SPARE = 3
"""Entries kept beyond those, to step in when one is undone, muted or left out."""
_MAX_CHARS = 140

PLAINLY: dict[Aspect, tuple[str, ...]] = {
    "name": ("My name is",),
    "home": ("I live in", "I moved to"),
    "work": ("I work as a", "My profession is", "I am a student of", "I am retired"),
    "household": (
        "I am married",
        "I have children",
        "I live with my partner",
        "I have a pet",
        "I live alone",
    ),
    "diet": ("I am a vegetarian", "I do not eat"),
    "background": ("I am years old", "I grew up in", "I am originally from"),
}
"""How each is said plainly. The closer a memory is to one of these, the better a line it makes."""
_PER_DAY, _DAYS_COUNTED = 0.04, 4
"""What each day on which it came up adds to that closeness."""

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
    if memory.attribute in ("home", "work") and in_the_past(memory.text):
        link = read_link(memory.text, memory.attribute, own=True, change=False)
        if not (memory.cue or link):
            return None  # Something that happened there.
    return _ASPECTS.get(memory.attribute) if memory.subject == SELF else None


def ranked(
    entries: Sequence[ProfileEntry],
    memories: Mapping[str, Memory],
    plain: Mapping[Aspect, Sequence[Vector]],
    space: str,
) -> list[ProfileEntry]:
    """Best first. The person's own wording leads, then the latest to name a home, as on the map."""

    def rank(entry: ProfileEntry) -> tuple[bool, bool, bool, float, tuple[datetime, int], str]:
        memory = memories[entry.memory]
        closeness = max((memory.cosine(each, space) for each in plain.get(entry.aspect, ())), default=0)
        merit = closeness + _PER_DAY * min(memory.strength, _DAYS_COUNTED)
        if entry.aspect == "home" and read_link(memory.text, "home", own=True, change=bool(memory.cue)):
            merit = 2
        dated = memory.edited or not memory.undated
        return dated, not memory.revised_by, memory.edited, merit, memory.order, entry.memory

    known = (each for each in entries if each.memory in memories)
    current = (replace(each, aspect=aspect_of(memories[each.memory]) or each.aspect) for each in known)
    return sorted(current, key=rank, reverse=True)


def portrait(best_first: Sequence[ProfileEntry]) -> list[ProfileEntry]:
    """The best of each aspect, and only then the second of any."""
    shown = [entry for entry in best_first if entry.usable and not entry.left_out]
    rows = [[each for each in shown if each.aspect == aspect][:most] for aspect, most in _PLACES.items()]
    return [row[turn] for turn in range(max(_PLACES.values())) for row in rows if turn < len(row)]


def surplus(best_first: Sequence[ProfileEntry]) -> list[ProfileEntry]:
    """What can be dropped, so that the profile is as quick to read after years. A person's choice stays."""
    order = sorted((each for each in best_first if not each.left_out), key=lambda entry: not entry.usable)
    return [
        entry
        for aspect, most in _PLACES.items()
        for entry in [each for each in order if each.aspect == aspect][most + _SPARE :]
    ]
