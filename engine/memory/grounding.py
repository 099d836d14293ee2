"""Holding a model to the person's words: what it reads stands only on a whole clause said in earnest."""

from collections.abc import Sequence
from dataclasses import replace

from ..model.journal import Span
from ..model.reading import MessageInContext, Statement


def own_clauses(said: MessageInContext) -> list[Span]:
    """Those that a model may make memories of."""
    return [each.span for each in said.statements if each.voice == "own"]


def grounded(said: MessageInContext, read: Sequence[Statement]) -> list[Statement]:
    """Each, widened to each clause that it quotes from, so that no "not" or subject is lost."""
    return [
        replace(each, span=span, text=said.message.text[span.start : span.end])
        for each in read
        for span in own_clauses(said)
        if span.overlaps(each.span)
    ]
