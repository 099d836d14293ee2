"""Corrections to topics and subjects. Each is a set of edits, logged with a reason, that can be undone."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from .memory import Author

Record = Literal["topic", "filing", "subject", "relation"]
Field = Literal["title", "description", "merged_into", "topic", "subject", "other", "state"]


class Edit(NamedTuple):
    record: Record
    id: str
    field: Field
    old: str | None
    new: str | None

    def reversed(self) -> "Edit":
        return self._replace(old=self.new, new=self.old)


@dataclass(frozen=True)
class Amendment:
    about: str
    """The topic or subject that it changes."""
    reason: str
    """Never quotes anyone, so that the log keeps nothing that was erased."""
    edits: Sequence[Edit]
    at: datetime
    by: Author = "person"
    other: str = ""
    """The topic or subject that something came from."""
    key: int = 0
    undone: bool = False
