"""Recall against tokens, as an SVG that stands alone."""

import math
from collections.abc import Iterator, Mapping, Sequence
from html import escape

from .model import PRODUCT, UNLIMITED
from .results import Point

_WIDTH, _HEIGHT = 760, 430
_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 600, 64, 376
_INK, _FAINT, _GRID = "#1f2328", "#59636e", "#e4e7eb"
_STYLES = (
    ("#0b6e4f", "none"),
    ("#6e7781", "2 4"),
    ("#b45309", "7 4"),
    ("#0969da", "none"),
    ("#bf3989", "10 3 2 3"),
    ("#6f42c1", "4 3"),
)
"""A colour and a dash pattern for each system, so that neither has to tell them apart alone."""


class _Axes:
    def __init__(self, tokens: Sequence[float]) -> None:
        self._low = math.log2(min(400, *tokens) / 1.1)
        self._high = math.log2(max(4_000, *tokens) * 1.1)

    @property
    def ticks(self) -> list[int]:
        every = (125 * 2**power for power in range(16))
        return [tokens for tokens in every if self._low <= math.log2(tokens) <= self._high]

    def x(self, tokens: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * (math.log2(tokens) - self._low) / (self._high - self._low), 1)

    def y(self, share: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * share, 1)


def curve_svg(title: str, curves: Mapping[str, Sequence[Point]]) -> str:
    axes = _Axes([point.tokens for curve in curves.values() for point in curve] or [1_000])
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" width="{_WIDTH}" '
        'role="img" font-family="system-ui, sans-serif" font-size="12">',
        f"<title>Recall against tokens. {escape(title)}</title>",
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="8" fill="#fff"/>',
        _text(_LEFT, 26, title, _INK, 'font-size="15" font-weight="600"'),
        _text(_LEFT, 45, "Evidence in the prompt, with 95% intervals. No system uses a language model."),
        *_grid(axes),
    ]
    for place, (name, curve) in reversed(list(enumerate(curves.items()))):
        parts += _series(axes, place, name, curve)
    return "\n".join([*parts, "</svg>\n"])


def _grid(axes: _Axes) -> Iterator[str]:
    for percent in range(0, 101, 20):
        y = axes.y(percent / 100)
        yield f'<path d="M{_LEFT} {y}H{_RIGHT}" stroke="{_GRID}"/>'
        yield _text(_LEFT - 8, y + 4, f"{percent}%", more='text-anchor="end"')
    for tokens in axes.ticks:
        yield f'<path d="M{axes.x(tokens)} {_TOP}V{_BOTTOM}" stroke="{_GRID}"/>'
        yield _text(axes.x(tokens), _BOTTOM + 18, f"{tokens:,}", more='text-anchor="middle"')
    label = "Mean tokens in the prompt (log scale)"
    yield _text((_LEFT + _RIGHT) / 2, _BOTTOM + 40, label, more='text-anchor="middle"')


def _series(axes: _Axes, place: int, name: str, curve: Sequence[Point]) -> Iterator[str]:
    colour, dashes = _STYLES[place % len(_STYLES)]
    width = 3 if name == PRODUCT else 1.6
    stroke = f'fill="none" stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}"'
    line = " ".join(f"{axes.x(point.tokens)},{axes.y(point.recall.mean)}" for point in curve)
    yield f'<polyline points="{line}" {stroke}/>'
    for point in curve:
        x, recall = axes.x(point.tokens), point.recall
        budget = "no budget" if point.budget == UNLIMITED else f"a budget of {point.budget:,}"
        yield f'<path d="M{x} {axes.y(recall.low)}V{axes.y(recall.high)}" stroke="{colour}" opacity=".45"/>'
        yield (
            f'<circle cx="{x}" cy="{axes.y(recall.mean)}" r="{width + 1.4}" fill="{colour}">'
            f"<title>{escape(name)}, {budget}: {recall} in {point.tokens:,.0f} tokens</title></circle>"
        )
    y = _TOP + 8 + 24 * place
    yield f'<path d="M{_RIGHT + 18} {y}h30" {stroke}/>'
    yield _text(_RIGHT + 56, y + 4, name, _INK, 'font-size="13"')


def _text(x: float, y: float, text: str, colour: str = _FAINT, more: str = "") -> str:
    return f'<text x="{x}" y="{y}" fill="{colour}" {more}>{escape(text)}</text>'
