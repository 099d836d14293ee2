"""The hand-off lane: where the work stood, for the first turns of the next sitting."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from ...context.lane import Lane
from ...context.offers import ContextRequest, Offer, Pick
from ...context.packer import Packer
from ...context.staleness import Staleness, load_staleness
from ...language.caches import cached
from ...model.handoffs import Handoff
from ...model.journal import SITTING_GAP, Message
from ...model.receipt import Item
from ...ports.handoffs import Handoffs
from ...ports.memories import Memories
from ...ports.store import Journal
from ..documents.documents import Documents
from ..summaries.prose import all_stand
from .choosing import FIRST_TURNS, Work, choose, may_want
from .extraction import Part, part_of
from .keeping import FIRST, LAST
from .subject import specific

_LATEST, _MATCHES, _DOCUMENTS = 6, 8, 3
_DOCUMENT = "A document of that work"
_REASONS: dict[Part, str] = {
    "open": "Where the work stopped",
    "doing": "What was being done",
    "decided": "Decided along the way",
}
"""The worst to lose comes first."""


class HandoffLane(Lane):
    def pack(self, offer: Offer, packer: Packer) -> None:
        items = [*offer.items, *map(_with_its_part, _quotations(offer.picks, packer.staleness))]
        items.sort(key=lambda item: item.reason == _DOCUMENT)
        super().pack(replace(offer, items=items, picks=()), packer)


@dataclass(frozen=True)
class Resuming:
    handoffs: Handoffs
    journal: Journal
    memories: Memories
    documents: Documents

    async def offer(self, request: ContextRequest) -> Offer:
        person, over = request.person.id, request.said_at - SITTING_GAP
        turns = await self._turns(request)
        if not (may_want(request, turns) and (found := await self.handoffs.latest(person, over, _LATEST))):
            return Offer()
        ids = [hit.id for hit in request.hits if hit.sure][:_MATCHES]
        messages = await self.journal.get(person, ids)
        matched = [messages[id] for id in ids if id in messages and messages[id].said_at <= over]
        older = await self.handoffs.during(person, [message.said_at for message in matched])
        found += [each for each in older if each not in found and each.ended_at <= over]
        messages |= await self.journal.get(person, [span.message for each in found for span in each.quoted])
        works = [Work(each, _terms(each, messages, matched)) for each in found]
        choice = choose(request, turns, works, matched)
        if choice is None:
            return Offer()
        items = [*await self._prose(request, choice.handoff), *await self._documents(request, choice.handoff)]
        picks = _picks(choice.handoff, messages)
        return Offer(items, picks, sufficient=choice.asked_for, displaces=choice.bare)

    async def left_by(self, person: str, messages: Sequence[Message], now: datetime) -> dict[str, list[Item]]:
        """The hand-offs of the sittings that ended with any of these, by that message, as they now stand."""
        ends = {message.sitting: message for message in messages if now - message.said_at > SITTING_GAP}
        found = await self.handoffs.during(person, [message.said_at for message in ends.values()])
        ids = [span.message for each in found for span in each.quoted]
        staleness = await load_staleness(self.journal, self.memories, person, ids, now)
        return {each.last: _quotations(_picks(each, staleness.known.messages), staleness) for each in found}

    async def _turns(self, request: ContextRequest) -> list[str]:
        """What the person has said in this sitting, as far back as tells whether it has only just begun."""
        earlier = await self.journal.before(request.person.id, request.stored or request.now, 4 * FIRST_TURNS)
        turns, since = list[str](), request.said_at
        for message in reversed([*earlier, *(request.unrecorded or ())]):
            if since - message.said_at > SITTING_GAP:
                break
            since = message.said_at
            if message.role == "user":
                turns.insert(0, message.text)
        return turns

    async def _documents(self, request: ContextRequest, handoff: Handoff) -> list[Item]:
        """By their names and versions as they are now. Their text is for their own lane to bring."""
        last = (await self.journal.get(request.person.id, [handoff.last])).get(handoff.last)
        sitting = await self.handoffs.sitting(last, FIRST, LAST) if last else []
        found = await self.documents.in_messages(request.person, [message.id for message in sitting])
        return [
            Item(
                "handoff",
                f"{each.name}, now at version {each.number}",
                _DOCUMENT,
                sources=tuple(filter(None, (each.named_by.named_in, each.named_by.spans[0].message))),
                said_at=each.latest.said_at,
                role=each.latest.role,
                place=each.latest.place,
                mark=_DOCUMENT.lower(),
            )
            for each in sorted(found, key=lambda each: -each.number)[:_DOCUMENTS]
        ]

    async def _prose(self, request: ContextRequest, handoff: Handoff) -> list[Item]:
        person = request.person.id
        read = list((await self.journal.get(person, handoff.sources)).values()) if handoff.prose else []
        if not (read and await all_stand(self.journal, self.memories, person, read, request.now)):
            return []
        return [
            Item(
                "handoff",
                handoff.prose,
                "A model's hand-off, checked for numbers, names and dates",
                sources=handoff.sources,
                said_at=max(message.said_at for message in read),
                role="assistant",
                mark="your hand-off from that sitting",
            )
        ]


def _terms(handoff: Handoff, messages: Mapping[str, Message], matched: Sequence[Message]) -> frozenset[str]:
    texts = [messages[s.message].text[s.start : s.end] for s in handoff.quoted if s.message in messages]
    texts += [each.text for each in matched if each.role == "user" and handoff.covers(each.said_at)]
    return frozenset(term for text in texts for term in _specific(text))


@cached(512)
def _specific(text: str) -> frozenset[str]:
    return frozenset(specific(text))


def _picks(handoff: Handoff, messages: Mapping[str, Message]) -> list[Pick]:
    quoted = [messages[id] for id in {span.message for span in handoff.quoted} if id in messages]
    parts = {span: part_of(handoff, span, quoted) for span in handoff.quoted if span.message in messages}
    theirs_first = sorted(parts, key=lambda span: messages[span.message].role != "user")
    return [
        Pick("handoff", reason, spans=(span,))
        for part, reason in _REASONS.items()
        for span in theirs_first
        if parts[span] == part
    ]


def _quotations(picks: Sequence[Pick], staleness: Staleness) -> list[Item]:
    """What was left for tomorrow is still open the day after, so it is quoted though it has expired."""
    looking_back = replace(staleness, query=replace(staleness.query, asks=True, about_past=True))
    items: list[Item] = []
    for pick in picks:
        [span] = pick.spans
        replaced = any(
            memory.state == "superseded" for _, memory in staleness.known.troubles(span.message, [span])
        )
        still_open = pick.reason == _REASONS["open"] and not replaced
        if item := (looking_back if still_open else staleness).pick(pick):
            items.append(item)
    return items


def _with_its_part(item: Item) -> Item:
    return item.but(mark="; ".join(filter(None, [item.reason.lower(), item.mark])))
