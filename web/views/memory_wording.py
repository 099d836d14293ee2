"""Memories, and changes to them, in a person's words."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from ...engine.model.corrections import Author
from ...engine.model.memory import TAKEN_BACK, Action, Kind, LogEntry, Memory, State
from .wording import Calendar

KIND_LABELS: dict[Kind, str] = {
    "fact": "Fact",
    "preference": "Preference",
    "instruction": "Standing instruction",
    "episode": "Event",
    "facet": "Facet",
}

AUTHOR_LABELS: dict[Author, str] = {
    "rules": "Reader",
    "model": "Model",
    "tick": "Upkeep",
    "healer": "Healer",
    "rebuild": "Rebuild",
    "person": "You",
}

ACTION_LABELS: dict[Action, str] = {
    "remembered": "Remembered",
    "flagged": "Marked as critical",
    "reinforced": "Strengthened",
    "merged": "Merged",
    "superseded": "Replaced",
    "linked": "Linked",
    "expired": "Expired",
    "cooled": "Went cold",
    "crystallized": "Noticed",
    "edited": "Reworded",
    "pinned": "Pinned",
    "muted": "Muted",
    "undone": "Undone",
    "settled": "Settled",
    "rebuilt": "Read again",
}

_ROUTINE: tuple[Action, ...] = ("reinforced", "merged", "linked")


class Tag(NamedTuple):
    tone: str
    text: str


def tags(memory: Memory, calendar: Calendar) -> Iterator[Tag]:
    """Whatever sets a memory apart from an ordinary, current one."""
    state = memory.state_at(calendar.now)
    if memory.muted:
        yield Tag("plain", "Muted")
    if state not in ("live", "cold"):
        yield Tag("plain", _ending(memory, state, calendar))
        return
    until = f"until {calendar.short_day(memory.expires_at)}" if memory.expires_at else ""
    if memory.unsure and not memory.muted:
        yield Tag("passing", "Always kept, for now")
    elif memory.critical and not memory.muted:
        yield Tag("always", f"Always kept, {until}" if until else "Always kept")
    elif until:
        yield Tag("passing", f"Kept {until}")
    if memory.pinned and not memory.muted:
        yield Tag("pinned", "Pinned")
    if state == "cold":
        yield Tag("cold", "Fading" if memory.kind == "facet" else "Cold")


def _ending(memory: Memory, state: State, calendar: Calendar) -> str:
    if state in TAKEN_BACK:
        return "Taken back"
    word, time = ("Expired", memory.expires_at) if state == "expired" else ("Replaced", memory.ended_at)
    return f"{word} on {calendar.short_day(time)}" if time else word


def outlook(memory: Memory, calendar: Calendar) -> str:
    """When a memory is used, as things stand."""
    state = memory.state_at(calendar.now)
    if state in TAKEN_BACK:
        return "This is no longer a memory. Say it again to have it remembered."
    if memory.muted:
        return "Neither it nor the words it came from are used in any answer."
    if state == "cold":
        faded = "It is left out of answers until the subject comes up again."
        return faded if memory.kind == "facet" else "It is not brought up, but is found when you ask."
    if state != "live":
        return "It is used only for questions about the past."
    if memory.always or memory.kind == "facet":
        return "It is in the context of every answer."
    return "It is used when it bears on what you say."


def runs(entries: Iterable[LogEntry]) -> list[tuple[bool, list[LogEntry]]]:
    """Stretches of the log, each with whether it is routine: upkeep that adds and retires nothing."""
    stretches = groupby(entries, lambda each: each.by == "tick" and each.action in _ROUTINE)
    return [(routine, list(stretch)) for routine, stretch in stretches]
