"""Rates, and how far a small sample lets them be trusted."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def wilson(passed: float, total: int) -> tuple[float, float]:
    """The 95% Wilson score interval, which keeps some width even at 0% and 100%.

    With part marks it errs on the wide side, since they vary less than all or nothing.
    """
    if not total:
        return 0.0, 1.0
    centre = passed + _Z**2 / 2
    spread = _Z * math.sqrt(passed * (total - passed) / total + _Z**2 / 4)
    weight = total + _Z**2
    return max(0.0, (centre - spread) / weight), min(1.0, (centre + spread) / weight)


@dataclass(frozen=True)
class Rate:
    passed: int
    total: int

    @classmethod
    def of(cls, outcomes: Iterable[bool]) -> "Rate":
        each = list(outcomes)
        return cls(sum(each), len(each))

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.passed, self.total)

    def __str__(self) -> str:
        if not self.total:
            return "-"
        low, high = self.interval
        return f"{self.passed}/{self.total} ({low * 100:.0f}-{high:.0%})"
