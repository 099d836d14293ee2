"""How far an import has come, and how long the rest may take."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal

Stage = Literal["read", "index", "embed", "learn", "refine"]

STAGE_LABELS: dict[Stage, str] = {
    "read": "Reading",
    "index": "Indexing by keyword",
    "embed": "Indexing by meaning",
    "learn": "Learning",
    "refine": "Refining with the model",
}

_TOO_SOON = timedelta(seconds=2)


@dataclass(frozen=True)
class Progress:
    stage: Stage
    fraction: float
    time_left: timedelta | None
    """For this stage, once it has been watched for long enough to tell."""

    @property
    def label(self) -> str:
        return STAGE_LABELS[self.stage]


@dataclass
class Pace:
    """Estimates from the first sight of each person's stage, so that a resumed one is not flattered."""

    _first: dict[str, tuple[Stage, datetime, float]] = field(
        default_factory=dict[str, tuple[Stage, datetime, float]]
    )

    def observe(self, person: str, stage: Stage, fraction: float, now: datetime) -> Progress:
        first = self._first.get(person)
        if first is None or first[0] != stage or fraction <= first[2]:
            first = self._first[person] = (stage, now, fraction)
        elapsed, gained = now - first[1], fraction - first[2]
        known = elapsed >= _TOO_SOON and gained > 1e-4
        return Progress(stage, fraction, elapsed * (1 - fraction) / gained if known else None)

    def forget(self, person: str) -> None:
        self._first.pop(person, None)
