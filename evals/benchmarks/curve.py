"""Recall against tokens, as an SVG that stands alone."""

import math
from collections.abc import Iterator, Mapping, Sequence
from html import escape

from .model import PRODUCT, UNLIMITED
from .results import Point

Curves = Mapping[str, Sequence[Point]]
"""By system."""

_PANEL, _NARROW_PANEL, _LEGEND, _HEIGHT = 600, 440, 160, 430
_MARGIN, _TOP, _BOTTOM = 56, 64, 376
_TICK_ROOM = 48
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


class _Style:
    def __init__(self, name: str, place: int) -> None:
        self.colour, dashes = _STYLES[place % len(_STYLES)]
        self.width = 3 if name == PRODUCT else 1.6
        self.stroke = (
            f'fill="none" stroke="{self.colour}" stroke-width="{self.width}" stroke-dasharray="{dashes}"'
        )


class _Axes:
    def __init__(self, tokens: Sequence[float], left: int, right: int) -> None:
        self.left, self.right = left, right
        self._low = math.log2(min(400, *tokens) / 1.1)
        self._high = math.log2(max(4_000, *tokens) * 1.1)

    @property
    def ticks(self) -> list[int]:
        every = (125 * 2**power for power in range(16))
        ticks = [tokens for tokens in every if self._low <= math.log2(tokens) <= self._high]
        return ticks if len(ticks) * _TICK_ROOM <= self.right - self.left else ticks[::2]

    def x(self, tokens: float) -> float:
        share = (math.log2(tokens) - self._low) / (self._high - self._low)
        return round(self.left + (self.right - self.left) * share, 1)

    def y(self, share: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * share, 1)


def curves_svg(panels: Mapping[str, Curves]) -> str:
    """A panel for each title, from left to right, with one legend."""
    names = list(dict.fromkeys(name for curves in panels.values() for name in curves))
    step = _PANEL if len(panels) == 1 else _NARROW_PANEL
    right = step * len(panels)
    width = right + _LEGEND
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {_HEIGHT}" width="{width}" '
        'role="img" font-family="system-ui, sans-serif" font-size="12">',
        f"<title>Recall against tokens. {escape('; '.join(panels))}</title>",
        f'<rect width="{width}" height="{_HEIGHT}" rx="8" fill="#fff"/>',
        _text(_MARGIN, 45, "Evidence in the prompt, with 95% intervals. No system uses a language model."),
    ]
    for place, (title, curves) in enumerate(panels.items()):
        tokens = [point.tokens for curve in curves.values() for point in curve] or [1_000]
        axes = _Axes(tokens, step * place + _MARGIN, step * (place + 1))
        parts += [_text(axes.left, 26, title, _INK, 'font-size="15" font-weight="600"'), *_grid(axes)]
        for name in reversed(list(curves)):
            parts += _series(axes, _Style(name, names.index(name)), name, curves[name])
    for place, name in enumerate(names):
        y = _TOP + 8 + 24 * place
        parts.append(f'<path d="M{right + 18} {y}h30" {_Style(name, place).stroke}/>')
        parts.append(_text(right + 56, y + 4, name, _INK, 'font-size="13"'))
    return "\n".join([*parts, "</svg>\n"])


def _grid(axes: _Axes) -> Iterator[str]:
    for percent in range(0, 101, 20):
        y = axes.y(percent / 100)
        yield f'<path d="M{axes.left} {y}H{axes.right}" stroke="{_GRID}"/>'
        yield _text(axes.left - 8, y + 4, f"{percent}%", more='text-anchor="end"')
    for tokens in axes.ticks:
        yield f'<path d="M{axes.x(tokens)} {_TOP}V{_BOTTOM}" stroke="{_GRID}"/>'
        yield _text(axes.x(tokens), _BOTTOM + 18, f"{tokens:,}", more='text-anchor="middle"')
    label = "Mean tokens in the prompt (log scale)"
    yield _text((axes.left + axes.right) / 2, _BOTTOM + 40, label, more='text-anchor="middle"')


def _series(axes: _Axes, style: _Style, name: str, curve: Sequence[Point]) -> Iterator[str]:
    colour = style.colour
    line = " ".join(f"{axes.x(point.tokens)},{axes.y(point.recall.mean)}" for point in curve)
    yield f'<polyline points="{line}" {style.stroke}/>'
    for point in curve:
        x, recall = axes.x(point.tokens), point.recall
        budget = "no budget" if point.budget == UNLIMITED else f"a budget of {point.budget:,}"
        yield f'<path d="M{x} {axes.y(recall.low)}V{axes.y(recall.high)}" stroke="{colour}" opacity=".45"/>'
        yield (
            f'<circle cx="{x}" cy="{axes.y(recall.mean)}" r="{style.width + 1.4}" fill="{colour}">'
            f"<title>{escape(name)}, {budget}: {recall} in {point.tokens:,.0f} tokens</title></circle>"
        )


def _text(x: float, y: float, text: str, colour: str = _FAINT, more: str = "") -> str:
    return f'<text x="{x}" y="{y}" fill="{colour}" {more}>{escape(text)}</text>'
