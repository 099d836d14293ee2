"""Composing one context: ask each lane, pack to the budget, write the prompt and its receipt."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from ..journal import Message, Person
from ..ports.store import Store
from ..recall.query import Query
from ..recall.ranking import Hit
from ..recall.search import Recall
from ..settings import Settings
from ..text.tokens import count, shorten, weigh
from . import present, prompt, recalled
from .packing import Lane, Pack
from .receipt import Item, Receipt
from .tail import LOOK_BACK, tail, tail_share

_RANKED = 50
_UNUSED_SHOWN = 20
_PASSED_OVER_SHOWN = 5
_PERSONA_SHARE = 0.35


@dataclass(frozen=True)
class Context:
    receipt: Receipt
    query: Query
    matches: Sequence[tuple[Hit, Item]]
    """The relevant messages, best first, whether the tail or recall brought them."""


@dataclass(frozen=True)
class Composer:
    store: Store
    recall: Recall

    async def compose(
        self,
        person: Person,
        text: str,
        now: datetime,
        settings: Settings,
        budget: int,
        stored: Message | None = None,
    ) -> Context:
        """The context for a message. `stored` is that message, if it is in the journal already."""
        now = now.astimezone(person.tz)
        earlier = await self.store.journal.before(person.id, stored or now, LOOK_BACK)
        query = await self.recall.query(person, text, now)
        hits = (
            [] if query.small_talk else await self.recall.hits(person, query, [stored.id] if stored else [])
        )
        matches, passed_over = await self._recalled(person, query, hits, budget)

        last_spoke = next((m.said_at for m in reversed(earlier) if m.role == "user"), None)
        pack = Pack(budget - prompt.FRAME_TOKENS)
        pack.fill([Lane([present.persona(settings, person, budget * _PERSONA_SHARE)], budget)])
        clock = present.time(now, last_spoke)
        message = _fitted(text, pack.room - min(prompt.cost(clock), pack.room / 2))
        pack.room -= weigh(message)
        pack.fill([Lane([clock], budget)])
        notes = [prompt.NOTHING_FOUND] if query.asks_memory and not matches else []
        notes = [note for note in notes if pack.reserve(weigh(note + "\n"))]
        recent = tail(earlier, text, stored.said_at if stored else now, min(tail_share(budget), pack.room))
        pack.fill([Lane(recent, budget), Lane([item for _, item in matches], budget)])

        turns = prompt.render(pack.used, message, notes)
        history = (await self.store.journal.totals(person.id)).tokens
        receipt = Receipt(
            prompt=turns,
            tokens=prompt.size(turns),
            history_tokens=history,
            budget=budget,
            used=tuple(pack.used),
            unused=_left_out(pack, passed_over),
            notices=() if message == text else (_shortened_notice(text, message),),
            ranked=tuple(hit.id for hit in hits[:_RANKED]),
        )
        return Context(receipt, query, matches)

    async def _recalled(
        self, person: Person, query: Query, hits: Sequence[Hit], budget: int
    ) -> tuple[list[tuple[Hit, Item]], list[Item]]:
        messages = await self.store.journal.get(person.id, [hit.id for hit in hits])
        matches = recalled.matches(hits, messages, budget)
        long = [match.message.id for match in matches if match.needs_excerpt]
        vectors = await self.store.index.vectors(person.id, self.recall.embedder.name, long)
        items = await asyncio.to_thread(
            lambda: [(match.hit, recalled.recalled(match, query, vectors)) for match in matches]
        )
        return items, recalled.passed_over(hits, messages, _PASSED_OVER_SHOWN)


def _fitted(text: str, room: float) -> str:
    """The whole message if it fits. One that must be cut anyway leaves some room for memory."""
    return text if weigh(text) <= room else shorten(text, room * 0.8)


def _left_out(pack: Pack, passed_over: Sequence[Item]) -> tuple[Item, ...]:
    cited = {source for item in pack.used for source in item.sources}
    items = [*pack.unused[:_UNUSED_SHOWN], *(item for item in passed_over if cited.isdisjoint(item.sources))]
    return tuple(replace(item, tokens=count(item.text)) for item in items)


def _shortened_notice(text: str, shown: str) -> str:
    return (
        f"Your message is stored whole, but only its start and end fitted in the context "
        f"({len(shown):,} of {len(text):,} characters)."
    )
