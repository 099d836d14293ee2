"""A life's results as one SVG: four panels against age."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import get_args

from ..intervals import Rate
from .exam import Checkpoint
from .story import Kind

_COLOURS = ("#111111", "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8c7a00")
_WIDTH, _HEIGHT = 280, 170
_COLUMN, _ROW = 480, 260
_LEFT, _TOP = 60, 45
_GRID_LINES = 4

Series = Mapping[str, Sequence[float]]


def chart(checkpoints: Sequence[Checkpoint]) -> str:
    kinds: list[Kind | None] = [None, *get_args(Kind)]
    panels: dict[str, Series] = {
        "Correct prompts, %": {
            k or "all": [_percent(each.correct(k)) for each in checkpoints] for k in kinds
        },
        "Context size, tokens": {
            "median": [each.tokens for each in checkpoints],
            "largest": [max(marked.tokens for marked in each.marked) for each in checkpoints],
        },
        "Time, ms": {
            "to compose": [each.ms for each in checkpoints],
            "to store a message": [each.cpu_ms_a_message or 0 for each in checkpoints],
        },
        "Disk, MB": {"store": [each.megabytes for each in checkpoints]},
    }
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {2 * _COLUMN} {2 * _ROW}" role="img" '
        'font-family="sans-serif" font-size="12">',
        "<title>Correctness, context size, time and disk against age</title>",
        '<rect width="100%" height="100%" fill="white"/>',
    ]
    for number, (title, series) in enumerate(panels.items()):
        parts.append(f'<g transform="translate({_LEFT + number % 2 * _COLUMN} {_TOP + number // 2 * _ROW})">')
        parts += [*_panel(title, [each.age for each in checkpoints], series), "</g>"]
    return "\n".join([*parts, "</svg>\n"])


def _panel(title: str, ages: Sequence[int], series: Series) -> Iterator[str]:
    top = _GRID_LINES * _round_up(max(map(max, series.values())) / _GRID_LINES)
    xs = [_WIDTH * age / max(ages) for age in ages]
    yield f'<text y="-18" font-size="14" font-weight="bold">{title}</text>'
    for line in range(_GRID_LINES + 1):
        y = _HEIGHT * (1 - line / _GRID_LINES)
        yield f'<path d="M0 {y}H{_WIDTH}" stroke="#ddd"/>'
        yield f'<text x="-8" y="{y + 4}" text-anchor="end">{top * line / _GRID_LINES:,g}</text>'
    for x, age in zip(xs, ages, strict=True):
        yield f'<text x="{x:.1f}" y="{_HEIGHT + 18}" text-anchor="middle">{age}</text>'
    yield f'<text x="{_WIDTH + 20}" y="{_HEIGHT + 18}">years</text>'
    for number, (name, values) in enumerate(series.items()):
        points = [(x, _HEIGHT * (1 - value / top)) for x, value in zip(xs, values, strict=True)]
        colour, path = _COLOURS[number], " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        width = 1.5 if number else 3
        yield f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>'
        yield from (f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3" fill="{colour}"/>' for x, y in points)
        yield f'<circle cx="{_WIDTH + 22}" cy="{18 * number}" r="4" fill="{colour}"/>'
        yield f'<text x="{_WIDTH + 32}" y="{18 * number + 4}">{name}</text>'


def _percent(rate: Rate) -> float:
    return 100 * rate.passed / rate.total


def _round_up(step: float) -> float:
    unit = 10 ** math.floor(math.log10(step or 1))
    return next(unit * multiple for multiple in (1, 2, 2.5, 5, 10) if unit * multiple >= step)
