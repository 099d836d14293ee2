"""The recall lane: earlier messages that bear on this one, in their own words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ..journal import Message, Span
from ..ports.embedder import Vector
from ..recall.excerpts import excerpt
from ..recall.ranking import Hit
from ..text.tokens import weigh
from .quoting import quote, whole
from .receipt import Item
from .screen import Screen

_EXCERPT_TOKENS = 110
_PASSED_OVER_SHOWN = 5
_LEADING = 2
"""The best few hits may be quoted at length, since one of them is often the whole answer."""


@dataclass(frozen=True)
class Match:
    hit: Hit
    message: Message
    tokens: float
    """The most that quoting it may take."""

    @property
    def needs_excerpt(self) -> bool:
        return weigh(self.message.text) > self.tokens


def matches(hits: Sequence[Hit], messages: Mapping[str, Message], budget: int) -> list[Match]:
    """The relevant hits, up to about twice what the budget could hold."""
    found: list[Match] = []
    room = 2.0 * budget
    for hit in hits:
        if room > 0 and hit.relevant and (message := messages.get(hit.id)) and message.recallable:
            tokens = max(_EXCERPT_TOKENS, budget / 6) if len(found) < _LEADING else _EXCERPT_TOKENS
            found.append(Match(hit, message, min(tokens, budget / 3)))
            room -= min(tokens, weigh(message.text))
    return found


def items(
    found: Sequence[Match], vectors: Mapping[Span, Vector], screen: Screen
) -> Iterator[tuple[Hit, Item]]:
    """A quotation for each match. Where its words were superseded, what replaced them comes instead."""
    for match in found:
        message, score = match.message, round(match.hit.score, 2)
        spans = (
            excerpt(message, screen.query, vectors, match.tokens) if match.needs_excerpt else whole(message)
        )
        offered = [
            screen.quote("message", message, spans, _reason(match.hit)),
            *screen.replacements(message, spans),
        ]
        yield from ((match.hit, replace(item, score=score)) for item in offered if item)


def passed_over(hits: Sequence[Hit], messages: Mapping[str, Message]) -> list[Item]:
    """The best of the hits that were not relevant, to show what else was there."""
    weak = [(hit, messages[hit.id]) for hit in hits if not hit.relevant and hit.id in messages]
    return [
        replace(quote("message", message, _opening(message), "Not related enough"), score=round(hit.score, 2))
        for hit, message in weak[:_PASSED_OVER_SHOWN]
    ]


def _opening(message: Message) -> list[Span]:
    return [Span(message.id, 0, min(len(message.text), 240))]


def _reason(hit: Hit) -> str:
    if hit.by_meaning:
        return "Close in meaning, with words in common" if hit.by_words else "Close in meaning"
    if hit.by_words:
        return "Has words in common"
    return "From the time you asked about" if hit.by_date else "Said near or like a close match"
