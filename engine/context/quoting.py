"""Turning stretches of the journal into items."""

from collections.abc import Sequence
from dataclasses import replace

from ..language.tokens import GAP, kept_ends, weigh
from ..model.journal import Message, Span
from ..model.receipt import Item, LaneName
from ..model.spans import without

_BLANK = Item("message", "", "").but()
"""Copying an item is quicker than making one."""


def whole(message: Message) -> list[Span]:
    return [Span(message.id, 0, len(message.text))]


def ends(message: Message, tokens: float) -> list[Span]:
    """The whole message, or as much of its start and end as fits."""
    if weigh(message.text) <= tokens:
        return whole(message)
    head, tail = kept_ends(message.text, tokens)
    size = len(message.text)
    return [Span(message.id, start, end) for start, end in [(0, head), (size - tail, size)] if start < end]


def ends_around(message: Message, holes: Sequence[Span], tokens: float) -> list[Span]:
    """The same of what lies outside the holes. Short pieces stay whole, and leave more for long ones."""
    pieces = sorted(without(message, whole(message), holes), key=lambda span: span.end - span.start)
    kept: list[Span] = []
    for done, piece in enumerate(pieces):
        text, share = message.text[piece.start : piece.end], tokens / (len(pieces) - done)
        for span in ends(replace(message, text=text), share):
            kept.append(Span(message.id, piece.start + span.start, piece.start + span.end))
        tokens -= min(share, weigh(text))
    return sorted(kept)


def quoted_text(text: str, spans: Sequence[Span]) -> str:
    """These stretches of a text, showing where something was left out."""
    if not spans:
        return ""
    before = GAP.lstrip() if text[: spans[0].start].strip() else ""
    after = GAP.rstrip() if text[spans[-1].end :].strip() else ""
    return before + GAP.join([text[span.start : span.end] for span in spans]) + after


def quote(
    lane: LaneName,
    message: Message,
    spans: Sequence[Span],
    reason: str,
    *,
    memory: str | None = None,
    mark: str = "",
    needs: tuple[Item, ...] = (),
) -> Item:
    return _BLANK.but(
        lane=lane,
        text=quoted_text(message.text, spans),
        reason=reason,
        spans=tuple(spans),
        sources=(message.id,),
        said_at=message.dated,
        role=message.role,
        speaker=message.speaker,
        place=message.place,
        file=message.citation,
        memory=memory,
        mark=mark,
        needs=needs,
    )
