"""What is found in an export, and the record of one import."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from .journal import Role

MAX_EXPORT_BYTES = 20 * 10**9

Outcome = Literal["skipped", "failed", "changed"]
Unit = Literal["message", "conversation", "attachment", "entry", "file"]
State = Literal["uploading", "reading", "finished", "failed", "stopped", "undoing", "undone"]


def fingerprint(*parts: str | int) -> str:
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=12).hexdigest()


@dataclass(frozen=True)
class Said:
    """A message as an export has it."""

    key: str
    """The same in every export that holds this message, and different for any other."""
    role: Role
    text: str
    at: datetime | None
    speaker: str = ""
    model: str = ""
    file: str = ""
    """The name of the document that this is, if it is not a turn."""


@dataclass(frozen=True)
class Talk:
    """One conversation, or the next stretch of a long one."""

    format: str
    key: str
    """The same in every export that holds this conversation."""
    said: Sequence[Said]


@dataclass(frozen=True)
class Note:
    """Something that was not imported as it stood."""

    outcome: Outcome
    unit: Unit
    reason: str
    """Never quotes the export."""
    count: int = 1
    place: str = ""
    """Where in the export it first happened."""


Finding = Talk | Note


@dataclass(frozen=True)
class ImportReport:
    formats: tuple[str, ...] = ()
    messages: int = 0
    conversations: int = 0
    """Those that were new. A longer copy of a known one adds only messages."""
    notes: tuple[Note, ...] = ()
    """One for each reason."""

    def noting(self, notes: Iterable[Note]) -> "ImportReport":
        merged: dict[tuple[str, str, str], Note] = {}
        for note in (*self.notes, *notes):
            if first := merged.get(key := (note.outcome, note.unit, note.reason)):
                merged[key] = replace(first, count=first.count + note.count)
            elif note.count:
                merged[key] = note
        return replace(self, notes=tuple(merged.values()))

    def adding(self, offered: int, messages: int, conversations: int) -> "ImportReport":
        """With so many of the messages offered having been new."""
        added = replace(
            self, messages=self.messages + messages, conversations=self.conversations + conversations
        )
        return added.noting([Note("skipped", "message", "already here", offered - messages)])

    def under(self, outcome: Outcome) -> list[Note]:
        return sorted((note for note in self.notes if note.outcome == outcome), key=lambda note: -note.count)


@dataclass(frozen=True)
class Import:
    person: str
    id: str
    name: str
    source: str
    """Where the export can be read again after a crash."""
    started_at: datetime
    state: State
    model: str = ""
    """The one language model that the person has allowed to read it."""
    reader: str = ""
    """Who holds its lease. Nobody else can add to it."""
    version: str = ""
    """Tells whether the export is still the one that `position` counts in."""
    position: int = 0
    """How many findings are committed."""
    fraction: float = 0
    report: ImportReport = ImportReport()
    error: str = ""
    undoable: bool = False
    """Whether messages are on record as added by it."""

    @property
    def under_way(self) -> bool:
        return self.state in ("uploading", "reading")
