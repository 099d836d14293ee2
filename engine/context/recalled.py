"""The recall lane: earlier messages that bear on this one, in their own words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ..journal import Message, Span
from ..ports.embedder import Vector
from ..recall.excerpts import excerpt
from ..recall.query import Query
from ..recall.ranking import Hit
from ..text.tokens import weigh
from .quoting import quote, whole
from .receipt import Item

_EXCERPT_TOKENS = 110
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


def recalled(match: Match, query: Query, vectors: Mapping[Span, Vector]) -> Item:
    message = match.message
    spans = excerpt(message, query, vectors, match.tokens) if match.needs_excerpt else whole(message)
    return replace(quote("message", message, spans, _reason(match.hit)), score=round(match.hit.score, 2))


def passed_over(hits: Sequence[Hit], messages: Mapping[str, Message], limit: int) -> list[Item]:
    """The best of the hits that were not relevant, to show what else was there."""
    weak = [(hit, messages[hit.id]) for hit in hits if not hit.relevant and hit.id in messages][:limit]
    return [
        replace(quote("message", message, _opening(message), "Not related enough"), score=round(hit.score, 2))
        for hit, message in weak
    ]


def _opening(message: Message) -> list[Span]:
    return [Span(message.id, 0, min(len(message.text), 240))]


def _reason(hit: Hit) -> str:
    if hit.by_meaning:
        return "Close in meaning, with words in common" if hit.by_words else "Close in meaning"
    if hit.by_words:
        return "Has words in common"
    return "From the time you asked about" if hit.by_date else "Said next to a close match"
