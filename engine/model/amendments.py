"""Corrections to topics and subjects. Each is a set of edits, logged with a reason, that can be undone."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from .corrections import Author, Correction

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


@dataclass(frozen=True, kw_only=True)
class Amendment(Correction):
    edits: Sequence[Edit]
    at: datetime
    by: Author = "person"
    other: str = ""
    """The topic or subject that something came from."""
