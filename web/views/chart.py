"""The geometry of the chart that sets each context against the history behind it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from ...engine.model.journal import ContextSize


@dataclass(frozen=True)
class Chart:
    """Replies run left to right, evenly spaced. Both lines share one scale, from zero to `peak`."""

    WIDTH: ClassVar = 300
    HEIGHT: ClassVar = 100

    start: datetime
    end: datetime
    peak: int
    history: str
    """The points of an SVG polyline, as is `context`."""
    context: str


def chart(sizes: Sequence[tuple[datetime, ContextSize]]) -> Chart | None:
    """None until there are two replies to draw a line between."""
    if len(sizes) < 2:
        return None
    history = [size.history_tokens for _, size in sizes]
    context = [size.tokens for _, size in sizes]
    peak = max(1, *history, *context)
    return Chart(sizes[0][0], sizes[-1][0], peak, _points(history, peak), _points(context, peak))


def _points(values: Sequence[int], peak: int) -> str:
    step = Chart.WIDTH / (len(values) - 1)
    return " ".join(
        f"{index * step:.1f},{Chart.HEIGHT * (1 - value / peak):.1f}" for index, value in enumerate(values)
    )
