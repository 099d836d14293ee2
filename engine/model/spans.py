"""Arithmetic on stretches of one message."""

from collections.abc import Iterable, Sequence

from ..language.caches import cached
from ..language.reading.clauses import clauses
from ..language.reading.requests import is_request
from ..language.sentences import sentences, trimmed
from .journal import Message, Span

_SHORT_SENTENCE = 200


def sentence_of(message: Message, span: Span) -> Span:
    """The whole sentence or sentences that a span lies in."""
    around = [(a, b) for a, b in sentences(message.text) if a < span.end and span.start < b]
    return Span(span.message, min(span.start, around[0][0]), max(span.end, around[-1][1])) if around else span


def statement_of(message: Message, span: Span) -> Span:
    """A span with the rest of its sentence, unless that is long, but without any request in it."""
    return _statement(message.text, span, sentence_of(message, span))


@cached(512)
def _statement(text: str, span: Span, sentence: Span) -> Span:
    """What is always kept is quoted at every turn."""
    if sentence.end - sentence.start > _SHORT_SENTENCE:
        return span
    requests = [(a, b) for a, b in clauses(text, sentence.start, sentence.end) if is_request(text[a:b])]
    start = span.start if any(a < span.start for a, _ in requests) else sentence.start
    return Span(span.message, start, span.end if any(b > span.end for _, b in requests) else sentence.end)


def without(message: Message, spans: Iterable[Span], holes: Sequence[Span]) -> list[Span]:
    left = list(spans)
    for hole in holes:
        left = [piece for span in left for piece in _around(message, span, hole)]
    return left


def own_part(message: Message, span: Span, others: Sequence[Span]) -> list[Span]:
    """A statement with its sentence, less the other statements that share the sentence."""
    return without(
        message, [sentence_of(message, span)], [other for other in others if not other.overlaps(span)]
    )


def _around(message: Message, span: Span, hole: Span) -> list[Span]:
    if not span.overlaps(hole):
        return [span]
    sides = [(span.start, hole.start), (hole.end, span.end)]
    pieces = (Span(span.message, *trimmed(message.text, a, b)) for a, b in sides if a < b)
    return [piece for piece in pieces if any(map(str.isalnum, message.text[piece.start : piece.end]))]
