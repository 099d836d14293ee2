"""Laying the map out as pictures: topics as tiles, and subjects as a web around the person."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from ...engine.features.subjects.subjects import Card
from ...engine.model.topics import Outline

WIDTHS = {"wide": 688, "narrow": 358}
"""Each picture is drawn at both, and the stylesheet shows one, so that its words keep their size."""
_GAP, _TILE_WIDTH, _PADDING, _CHAR = 6, 170, 12, 8.2
_LOW, _HIGH = 92, 124
_NODES, _ROW = 12, 56


@dataclass(frozen=True)
class Tile:
    outline: Outline
    x: float
    y: float
    width: float
    height: float
    lines: list[str]
    marks: list[float]
    """Where its ledger's entries fall on a time line that all tiles share."""


@dataclass(frozen=True)
class Node:
    card: Card
    x: float
    y: float
    width: float
    port: float
    """The edge that faces the middle."""

    def fitted(self, text: str, char: float) -> str:
        room = int((self.width - 2 * _PADDING) / char)
        return text if len(text) <= room else text[: room - 1] + "…"


def tiles(outlines: Sequence[Outline], width: int) -> list[Tile]:
    """In reading order, which is the order of activity. A more active topic is wider, and its row taller."""
    times = [entry.said_at.timestamp() for each in outlines for entry in each.ledger]
    first, last = min(times, default=0), max(times, default=0)
    most, across = max((each.activity for each in outlines), default=1) or 1, width // _TILE_WIDTH
    found: list[Tile] = []
    y = 0.0
    for start in range(0, len(outlines), across):
        row = outlines[start : start + across]
        weights = [1 + 0.6 * each.activity / most for each in row]
        sizes = [(width - _GAP * (len(row) - 1)) * weight / sum(weights) for weight in weights]
        height = round(_LOW + (_HIGH - _LOW) * max(each.activity for each in row) / most)
        for each, size, x in zip(
            row, sizes, accumulate((s + _GAP for s in sizes), initial=0.0), strict=False
        ):
            inner = size - 2 * _PADDING
            lines = textwrap.wrap(each.name, int(inner / _CHAR), max_lines=2, placeholder="…")
            places = ((entry.said_at.timestamp() - first) / (last - first or 1) for entry in each.ledger)
            marks = [round(_PADDING + inner * place, 1) for place in places]
            found.append(Tile(each, round(x, 1), y, round(size, 1), height, lines, marks))
        y += height + _GAP
    return found


def nodes(cards: Sequence[Card], width: int) -> list[Node]:
    """The latest that are current, in two columns with the person between them."""
    size = min(210, width * 0.38)
    shown = [card for card in cards if card.current][:_NODES]
    return [
        Node(card, n % 2 * (width - size), n // 2 * _ROW, size, width - size if n % 2 else size)
        for n, card in enumerate(shown)
    ]


def edges(drawn: Sequence[Node]) -> list[tuple[Node, Node | None]]:
    """Each current relationship between two that are drawn. None stands for the person."""
    by_id = {node.card.subject.id: node for node in drawn}
    relationships = (each.relation for node in drawn for each in node.card.relationships if each.current)
    pairs = dict.fromkeys(tuple(sorted([each.subject, each.other], reverse=True)) for each in relationships)
    return [(by_id[a], by_id.get(b)) for a, b in pairs if a in by_id and (not b or b in by_id)]
