"""What every logged change has in common, whether to a memory, to the map or to a plan."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypedDict

Author = Literal["rules", "model", "tick", "healer", "rebuild", "person"]


@dataclass(frozen=True, kw_only=True)
class Correction:
    key: int = 0
    """Its place in its log, once stored."""
    about: str
    """The memory, topic, subject or plan that it changed."""
    reason: str
    """Never quotes anyone, so that the log keeps nothing that was erased."""
    by: Author | None
    """None for a plan, whose log does not say."""
    source: str | None = None
    """The message that caused it, if one did."""
    undone: bool = False

    @property
    def undoable(self) -> bool:
        """Whether to offer its undo."""
        return not self.undone


class Which(TypedDict, total=False):
    """Which corrections to list, newest first. What is left out matches everything."""

    key: int
    about: str
    sources: Sequence[str]
    before: int | None
    """A key."""
    limit: int
