"""The recall lane: earlier messages that bear on this one, in their own words."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from ..language.dates import mentions
from ..language.reading.traits import Trait
from ..language.sentences import asks, sentences
from ..model.journal import Message, Span
from ..model.receipt import Item, by_message
from ..model.spans import without
from ..model.turns import size
from . import prompt
from .candidates import Match
from .lane import Lane
from .offers import Offer
from .packer import Packer
from .quoting import quote
from .search.excerpts import choose, excerpt
from .search.query import Query
from .search.ranking import Hit, Line
from .staleness import RELATIVE, Staleness

_TO_SPARE = 1.1
_FOR_A_QUESTION, _UNASKED = 32, 12
"""The most messages recalled unless the message asks about the person or the past."""
_PASSED_OVER_SHOWN = 5
_DATED = 3
_BEST, _A_QUOTATION, _WISHED_SHARE = 5, 70, 0.6


class MessageLane(Lane):
    def wish(self, packer: Packer) -> float:
        """In a small budget, what is merely at hand would otherwise crowd out the best matches."""
        query, best = packer.request.query, packer.candidates.matches[:_BEST]
        wanted = not query.asks_overview and (query.searches or any(each.hit.sure for each in best))
        return min(len(best) * _A_QUOTATION, packer.budget * _WISHED_SHARE) if wanted else 0

    def pack(self, offer: Offer, packer: Packer) -> None:
        items = self.place(item for _, item in packer.once(quotations))
        query = packer.request.query  # "Summarise Hamlet for my class" needs no memory.
        if query.asks_memory and (query.asks or not query.traces) and not (items or packer.answered):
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


def plan(hits: Sequence[Hit], query: Query, room: float) -> dict[str, list[Line]]:
    """What to quote, if no other lane wanted the room."""
    searching = query.searches or query.about_past or query.speakers
    most = len(hits) if searching else _FOR_A_QUESTION if query.asks or query.requests else _UNASKED
    return choose([hit for hit in hits if hit.relevant][:most], _TO_SPARE * room, retelling=query.traces)


def wanted(hits: Sequence[Hit], planned: Collection[str]) -> list[str]:
    """The messages worth fetching: those, what they answered, and a few of the rest."""
    weak = [hit.id for hit in hits if not hit.relevant][:_PASSED_OVER_SHOWN]
    return [*planned, *weak, *(hit.answers for hit in hits if hit.answers and hit.id in planned)]


def matches(
    hits: Sequence[Hit], planned: Mapping[str, Sequence[Line]], messages: Mapping[str, Message]
) -> list[Match]:
    found = {id: message for id, message in messages.items() if message.recallable}
    return [
        Match(hit, found[hit.id], excerpt(found[hit.id], planned[hit.id]), found.get(hit.answers or ""))
        for hit in hits
        if hit.id in planned and hit.id in found
    ]


def quotations(packer: Packer) -> list[tuple[Hit, Item]]:
    """One for each match, those that the room left is best spent on first.

    Where its words were superseded, what replaced them comes instead.
    """
    staleness, every = packer.staleness, packer.candidates.matches
    chosen = choose([match.hit for match in every], packer.free, retelling=staleness.query.traces)
    found: list[tuple[Hit, Item]] = []
    for place, match in enumerate(sorted(every, key=lambda match: match.hit.id not in chosen)):
        message, score = match.message, round(match.hit.score, 2)
        spans = excerpt(message, chosen[message.id]) if message.id in chosen else match.spans
        spans = without(message, spans, staleness.set_aside(message.id))
        quoted = staleness.quote("message", message, spans, _reason(match.hit))
        if quoted and place < _DATED and Trait.TIME in staleness.query.seeks:
            quoted = _dated(quoted)
        offered = [quoted, *staleness.replacements(message, spans), quoted and _question(match, staleness)]
        found += [(match.hit, item.but(score=score)) for item in offered if item]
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
            return item.but(mark="; ".join(filter(None, [item.mark, f"{phrase}: {then}"])))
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
