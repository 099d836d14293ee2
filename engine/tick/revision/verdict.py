"""How sure a rule is that one statement revises another."""

from dataclasses import dataclass
from enum import IntEnum


class Verdict(IntEnum):
    UNRELATED = 0
    MAYBE = 1
    """Both stay current, and the later one travels with the earlier."""
    LIKELY = 2
    """Enough to retire the earlier one, if no other fits as well."""
    SURE = 3


@dataclass(frozen=True, order=True)
class Revision:
    verdict: Verdict
    closeness: float = 0.0
    reason: str = ""
