"""The recall lane: earlier messages that bear on this one, in their own words."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..language.dates import mentions
from ..language.reading.traits import Trait
from ..language.sentences import asks, sentences
from ..language.tokens import weigh
from ..model.journal import Message, Span
from ..model.receipt import Item, by_message
from ..model.spans import without
from ..model.turns import size
from . import prompt
from .candidates import Match
from .lane import Lane
from .offers import Offer
from .packer import Packer
from .quoting import quote, whole
from .search.excerpts import excerpt
from .search.query import Query
from .search.ranking import Hit
from .staleness import RELATIVE, Staleness

_EXCERPT_TOKENS = 110
_SHORT_QUOTE = 32
_FOR_A_QUESTION, _UNASKED = 32, 12
"""The most messages recalled unless the message asks about the past or for a list."""
_PASSED_OVER_SHOWN = 5
_DATED = 3
_LEADING = 2
"""The best few hits may be quoted at length, since one of them is often the whole answer."""


class MessageLane(Lane):
    def pack(self, offer: Offer, packer: Packer) -> None:
        items = self.place(item for _, item in packer.once(quotations))
        if packer.request.query.asks_memory and not (items or packer.answered):
            packer.note(prompt.NOTHING_FOUND)
        packer.waiting[self] = packer.pack.take(items, min(self.tokens(packer.budget), packer.free))

    def finish(self, packer: Packer) -> None:
        """Lines weigh less together than apart, so a full pack leaves room for a few more."""
        pack = packer.pack
        pack.leave_out(packer.waiting[self])
        quoted = by_message(pack.used)
        alone = (item for _, item in packer.once(quotations) if item.spans and not item.needs)
        if fresh := self.place(item for item in alone if item.spans[0].message not in quoted):
            pack.room = packer.budget - size(packer.render()) - 1
            pack.take(fresh, pack.room)


def wanted(hits: Sequence[Hit], query: Query, budget: int) -> list[str]:
    """The messages worth fetching: as many as could fit if they were short, and a few of the rest."""
    searching = query.about_past or query.gathers or query.speakers
    most = len(hits) if searching else _FOR_A_QUESTION if query.asks else _UNASKED
    relevant = [hit for hit in hits if hit.relevant][: min(most, _LEADING + budget // _SHORT_QUOTE)]
    weak = [hit for hit in hits if not hit.relevant][:_PASSED_OVER_SHOWN]
    return [*(hit.id for hit in relevant + weak), *(hit.answers for hit in relevant if hit.answers)]


def matches(hits: Sequence[Hit], messages: Mapping[str, Message], budget: int) -> list[Match]:
    """The relevant hits, up to about what the budget could hold."""
    found: list[Match] = []
    room = 1.15 * budget
    for hit in hits:
        if room > 0 and hit.relevant and (message := messages.get(hit.id)) and message.recallable:
            tokens = max(_EXCERPT_TOKENS, budget / 6) if len(found) < _LEADING else _EXCERPT_TOKENS
            question = messages.get(hit.answers or "")
            found.append(
                Match(
                    hit,
                    message,
                    min(tokens, budget / 3),
                    question if question and question.recallable else None,
                )
            )
            room -= min(tokens, weigh(message.text))
    return found


def quotations(packer: Packer) -> list[tuple[Hit, Item]]:
    """One for each match. Where its words were superseded, what replaced them comes instead."""
    staleness, vectors = packer.staleness, packer.candidates.vectors
    found: list[tuple[Hit, Item]] = []
    for place, match in enumerate(packer.candidates.matches):
        message, score = match.message, round(match.hit.score, 2)
        spans = (
            excerpt(message, staleness.query, vectors, match.tokens)
            if match.needs_excerpt
            else whole(message)
        )
        spans = without(message, spans, staleness.set_aside(message.id))
        quoted = staleness.quote("message", message, spans, _reason(match.hit))
        if quoted and place < _DATED and Trait.TIME in staleness.query.seeks:
            quoted = _dated(quoted)
        offered = [quoted, *staleness.replacements(message, spans), quoted and _question(match, staleness)]
        found += [(match.hit, replace(item, score=score)) for item in offered if item]
    return [(hit, item) for hit, item in found if packer.allows(item)]


def _question(match: Match, staleness: Staleness) -> Item | None:
    """What a short answer was an answer to."""
    asked = match.question
    questions = (
        [Span(asked.id, a, b) for a, b in sentences(asked.text) if asks(asked.text[a:b])] if asked else []
    )
    return (
        staleness.quote("message", asked, questions[-1:], "What a recalled answer replied to")
        if asked and questions
        else None
    )


def _dated(item: Item) -> Item:
    """Spells out "yesterday", since models are poor at counting back from a date."""
    said = None if item.file else item.said_at
    for mention in mentions(item.text, said.date()) if said else []:
        phrase, then = item.text[mention.start : mention.end], mention.days.spelt
        if RELATIVE.search(phrase):
            return replace(item, mark="; ".join(filter(None, [item.mark, f"{phrase}: {then}"])))
    return item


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
