"""What to quote: the sentences that give the most evidence for each token."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from ...language.tokens import GAP, weigh
from ...model.journal import Message, Span
from .ranking import Hit, Line

_CHARS_A_TOKEN = 3.9
_FRAME, _GAP = 7, weigh(GAP)
"""Tokens: a quotation's author and its share of a date, and the mark where something was left out."""
_WHOLE, _WHOLE_SHARE = 110, 1 / 3
"""A message is not cut if it has no more tokens than this, or than this share of the room."""
_LEADING, _LEADING_SHARE = 6, 1 / 5
"""The best few hits may be quoted at length, since one of them is often the whole answer."""
_ANY_PART, _IN_A_RETELLING = 0.4, 0.85
"""What any part of a message is worth, against all of it: it says that the matter came up, and when."""


_Piece = tuple[float, float, Hit, Sequence[Line]]
"""The log of its evidence for each token, its tokens, and what it is."""


def choose(hits: Sequence[Hit], room: float, *, retelling: bool = False) -> dict[str, list[Line]]:
    """The lines to quote of each message, with the best value for its tokens first."""
    whole, any_part = min(_WHOLE, room * _WHOLE_SHARE), _IN_A_RETELLING if retelling else _ANY_PART
    chosen: defaultdict[str, list[Line]] = defaultdict(list)
    most = [max(_WHOLE, room * _LEADING_SHARE) if place < _LEADING else _WHOLE for place in range(len(hits))]
    pieces = (
        piece for hit, cap in zip(hits, most, strict=True) for piece in _pieces(hit, whole, cap, any_part)
    )
    for _, tokens, hit, lines in sorted(pieces, key=lambda piece: -piece[0]):
        if (tokens <= room or not chosen) and (hit.id in chosen or lines[0] is hit.lines[0]):
            chosen[hit.id] += lines
            room -= tokens
    return dict(chosen)


def excerpt(message: Message, lines: Iterable[Line]) -> list[Span]:
    """The lines in their order, and as one stretch where only space parts them."""
    spans: list[Span] = []
    for start, end, _ in sorted(lines):
        if spans and not message.text[spans[-1].end : start].strip():
            start = spans.pop().start
        spans.append(Span(message.id, start, end))
    return spans


def best_part(message: Message, hit: Hit, tokens: float) -> list[Span]:
    """Its likeliest lines that fit, and at least one."""
    sizes = accumulate((line.end - line.start) / _CHARS_A_TOKEN + _GAP for line in hit.lines)
    return excerpt(message, hit.lines[: max(1, sum(size <= tokens for size in sizes))])


def _pieces(hit: Hit, whole: float, most: float, any_part: float) -> Iterator[_Piece]:
    sizes = [(line.end - line.start) / _CHARS_A_TOKEN for line in hit.lines]
    if sum(sizes) <= whole:
        tokens = _FRAME + sum(sizes)
        yield from [(hit.score - math.log(tokens), tokens, hit, hit.lines)] if sizes else []
        return
    worth = math.inf
    for place, (line, size) in enumerate(zip(hit.lines, sizes, strict=True)):
        tokens, share = (
            size + _GAP + _FRAME * (not place),
            (1 - any_part) * line.share + any_part * (not place),
        )
        worth = min(worth, hit.score + math.log(share / tokens + 1e-12))
        if (most := most - size) < 0 and place:
            return
        yield worth, tokens, hit, [line]
