"""Quoting the part of a long message that bears on a query."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping

from ...language import words
from ...language.sentences import sentences
from ...language.tokens import GAP, weigh
from ...model.embedding import Vector
from ...model.journal import Message, Span
from .query import Query


def excerpt(message: Message, query: Query, vectors: Mapping[Span, Vector], tokens: float) -> list[Span]:
    """The best sentences that fit, in their order, and at least one."""
    spans = [Span(message.id, *each) for each in sentences(message.text)]
    cosines = {
        span: float(vector @ query.vector)
        for span, vector in vectors.items()
        if span.message == message.id and query.vector is not None
    }
    passages = sorted(cosines)
    starts, ends = [each.start for each in passages], [each.end for each in passages]
    wanted = set(query.terms)

    def own_score(span: Span) -> float:
        shared = wanted.intersection(words.index_terms(message.text[span.start : span.end]))
        near = passages[bisect_right(ends, span.start) : bisect_left(starts, span.end)]
        cosine = max((cosines[passage] for passage in near), default=0.0)
        return cosine + 0.4 * len(shared) / max(1, len(wanted))

    own = [own_score(span) for span in spans]
    # What follows a matching sentence often completes it.
    scores = [max(score, 0.8 * previous) for score, previous in zip(own, [0.0, *own], strict=False)]
    chosen: list[Span] = []
    for _, span in sorted(zip(scores, spans, strict=True), key=lambda pair: -pair[0]):
        cost = weigh(message.text[span.start : span.end] + GAP)
        if chosen and cost > tokens:
            break
        chosen.append(span)
        tokens -= cost
    return _joined(message.text, sorted(chosen))


def _joined(text: str, spans: list[Span]) -> list[Span]:
    joined: list[Span] = []
    for span in spans:
        if joined and not text[joined[-1].end : span.start].strip():
            span = Span(span.message, joined.pop().start, span.end)
        joined.append(span)
    return joined
