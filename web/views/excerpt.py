"""The part of a message to show in search results, as a memory's source, or before an erasure."""

import re
from itertools import pairwise

from markupsafe import Markup, escape

from ...engine.language.typed_words import starting, typed_words
from ...engine.model.erasure import Redaction
from ...engine.model.erasure_choices import Choice
from ...engine.model.journal import Span
from .markdown import as_read

_LENGTH = 200
_LEAD = 50
"""How much to show before the first match."""
_AROUND = 120
_BESIDE_A_CUT = 40


def excerpt(text: str, query: str) -> Markup:
    """The text around the first of the query's words, with each of them marked."""
    words = _pattern(query)
    first = words.search(text)
    start = first.start() - _LEAD if first and first.end() > _LENGTH and first.start() > _LEAD else 0
    shown = ("…" if start else "") + text[start : start + _LENGTH] + ("…" if text[start + _LENGTH :] else "")
    return Markup().join(
        Markup("<mark>{}</mark>").format(piece) if index % 2 else piece
        for index, piece in enumerate(words.split(shown))
    )


def around(text: str, span: Span) -> Markup:
    """A span, marked, with a little of the text on either side."""
    before, after = text[: span.start], text[span.end :]
    lead = _ending(before, _AROUND)
    return Markup("{}<mark>{}</mark>{}").format(lead, text[span.start : span.end], clip(after, _AROUND))


def chosen(choice: Choice) -> Markup:
    """An item of a preview. A reply that goes whole is shown by what put it on the trail."""
    if choice.sort != "reply":
        return _struck(choice.redaction)
    message = choice.redaction.message
    shown = " … ".join(message.text[span.start : span.end] for span in choice.showing) or message.text
    return Markup("<del>{}</del>").format(clip(as_read(shown[: 4 * _LENGTH], message.role)))


def _struck(redaction: Redaction) -> Markup:
    """The words that would be erased, marked. A person's come with a little of what stays around them."""
    message, cuts = redaction.message, redaction.cuts
    marked = [Markup("<del>{}</del>").format(as_read(piece, message.role)) for piece in redaction.pieces]
    if message.role != "user":
        return Markup(" … ").join(marked)
    between = [clip(message.text[one.end : two.start], _BESIDE_A_CUT) for one, two in pairwise(cuts)]
    before = [_ending(message.text[: cuts[0].start], _BESIDE_A_CUT), *between]
    after = clip(message.text[cuts[-1].end :], _BESIDE_A_CUT)
    return Markup().join(escape(kept) + cut for kept, cut in zip(before, marked, strict=True)) + after


def _ending(text: str, length: int) -> str:
    return text if len(text) <= length else "…" + text[-length:].lstrip()


def clip(text: str, length: int = 280) -> str:
    return text if len(text) <= length else text[:length].rstrip() + "…"


def _pattern(query: str) -> re.Pattern[str]:
    return re.compile(f"({'|'.join(map(starting, typed_words(query) or [query]))})", re.IGNORECASE)
