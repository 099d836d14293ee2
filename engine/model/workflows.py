"""Workflows, and what their latest form is."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from .journal import Span

MAX_WORKFLOWS = 60
"""How many of the latest are looked for in a message."""
MAX_WORDING_CHARS = 2_000
_MAX_STEPS = 16

Role = Literal["task", "name", "start", "change", "example"]
"""A task and a name say when it applies. A start begins a new form, and changes add to that."""


@dataclass(frozen=True)
class Part:
    role: Role
    span: Span
    said_at: datetime
    text: str


@dataclass(frozen=True)
class Workflow:
    id: str
    parts: tuple[Part, ...]
    """In the order in which they were said."""
    given_name: str = ""
    wording: str = ""
    """The person's correction, which stands in for all that was said before it."""
    corrected_at: datetime | None = None
    dismissed: bool = False

    @property
    def name(self) -> str:
        return self.given_name or self._latest("name")

    @property
    def task(self) -> str:
        return self._latest("task")

    @property
    def correction(self) -> str:
        """The person's wording, unless they have since stated the whole thing afresh."""
        at = self.corrected_at
        return "" if at and any(p.role == "start" and p.said_at > at for p in self.parts) else self.wording

    @property
    def form(self) -> list[Part]:
        """What follows the correction or the last start: the steps in order, then the last example."""
        parts = [part for part in self.parts if part.role in ("start", "change", "example")]
        if self.correction and self.corrected_at:
            parts = [part for part in parts if part.said_at > self.corrected_at]
        parts = parts[max((at for at, part in enumerate(parts) if part.role == "start"), default=0) :]
        steps = [part for part in parts if part.role != "example"]
        example = [part for part in parts[-1:] if part.role == "example"]
        return [*steps[:1], *steps[1:][-_MAX_STEPS:], *example]

    def _latest(self, role: Role) -> str:
        return next((part.text for part in reversed(self.parts) if part.role == role), "")
