"""Insights, and the signs that they grow from."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Literal

from .journal import Span

EVIDENCE_NEEDED, EVIDENCE_KEPT = 3, 6
"""Sentences, each from a different day."""
MAX_INSIGHT_CHARS = 200
WINDOW = timedelta(days=180)
"""How far back evidence counts, and how long an insight lasts without more."""

Kind = Literal["rhythm", "reaction", "style", "model"]


@dataclass(frozen=True)
class Sign:
    """One sentence that may be part of a pattern."""

    kind: Kind
    key: str
    """The same for every sign of the pattern."""
    wording: str
    span: Span
    day: date


@dataclass(frozen=True)
class Insight:
    id: str
    kind: Kind
    text: str
    evidence: tuple[Span, ...]
    last_seen: datetime
    edited: bool = False
    dismissed: bool = False
