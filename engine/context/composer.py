"""Composing one context: gather, let each lane offer its items, pack to the budget, write the receipt."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from ..language.tokens import count, shorten, weigh
from ..model.journal import Message, Person
from ..model.receipt import Item, Receipt, by_message
from ..model.settings import Settings
from ..model.turns import size
from . import memory_lanes, message_lane, present, prompt
from .adding import Added, Adding
from .border import MASKED, Border
from .circumstances import USUAL, Additions, Circumstances
from .gathering import Candidates, Gatherer
from .offers import Offer
from .packing import Lane, Pack, is_fixed
from .search.query import Query
from .search.ranking import Hit
from .staleness import Staleness
from .tail import tail, tail_share

_RANKED = 50
_UNUSED_SHOWN = 20
_NOTHING_ADDED = Added()

# Shares of the budget.
_PERSONA, _CRITICAL, _INSTRUCTIONS, _FACETS, _MEMORIES, _LONG_EXCHANGE = 0.35, 0.6, 0.1, 0.04, 0.25, 0.25
_TASTES = 0.5
"""In place of `_MEMORIES` when advice is sought."""


@dataclass(frozen=True)
class Context:
    receipt: Receipt
    query: Query
    memories: Sequence[Item]
    """The relevant memories, best first."""
    matches: Sequence[tuple[Hit, Item]]
    """The relevant messages, best first, whether the tail or recall brought them."""
    offers: Sequence[Offer]
    offered: Sequence[Item] = ()
    """What the offers came to once screened, best first, whether or not it fitted."""
    added: Added = _NOTHING_ADDED


@dataclass(frozen=True)
class Composer:
    gatherer: Gatherer

    async def compose(
        self,
        person: Person,
        text: str,
        now: datetime,
        settings: Settings,
        budget: int,
        stored: Message | None = None,
        circumstances: Circumstances = USUAL,
    ) -> Context:
        """The context for a message. `stored` is that message, if it is in the journal already."""
        now = now.astimezone(person.tz)
        candidates = await self.gatherer.gather(
            person, text, now, budget, stored, settings.thorough, circumstances
        )
        silence = candidates.last_spoke and (stored.said_at if stored else now) - candidates.last_spoke
        composition = _Composition(
            candidates, budget, Staleness(candidates.known, candidates.query, now, stored)
        )
        if circumstances.unrecorded is not None:
            composition.note(prompt.OFF_RECORD)
        persona = present.persona(settings, person, budget * _PERSONA)
        context = await asyncio.to_thread(composition.finish, persona, present.time(now, silence), text)
        if (additions := circumstances.additions) is None:
            return context
        known, clearance = await self.gatherer.gather_additions(person, additions, circumstances.hosted)
        # What is looked up has been asked for, so having gone cold does not keep it out.
        staleness = Staleness(known, replace(candidates.query, asks=True), now, stored)
        return await asyncio.to_thread(
            composition.extend, context, additions, staleness, Border(known, clearance)
        )


class _Composition:
    """Lanes are packed in the order of what would be worst to lose."""

    def __init__(self, candidates: Candidates, budget: int, staleness: Staleness) -> None:
        self.candidates, self.budget, self.staleness = candidates, budget, staleness
        self.border = Border(candidates.known, candidates.clearance)
        self.pack = Pack(budget - prompt.FRAME_TOKENS, self.border.admit, repeats=candidates.query.counts)
        self.message = ""
        self.notes: list[str] = []
        self.notices = list(candidates.notices)

    def finish(self, persona: Item, clock: Item, text: str) -> Context:
        candidates, pack, budget = self.candidates, self.pack, self.budget
        standing = list(memory_lanes.standing_items(candidates.standing, self.staleness))
        critical = [item for item in standing if item.lane == "critical"]
        pack.fill(Lane([persona]))
        kept_for_critical = min(_cost(critical), pack.room * _CRITICAL)
        text = self.border.mask(text)
        message = self.message = self._message(text, pack.room - kept_for_critical, prompt.cost(clock))
        pack.leave_out(pack.take([clock], pack.room - kept_for_critical))
        self._tail(pack.room - kept_for_critical)
        self._critical(self._cleared(critical))
        pack.leave_out(
            pack.take([item for item in standing if item.lane != "critical"][::-1], budget * _INSTRUCTIONS)
        )
        pack.leave_out(
            pack.take(list(memory_lanes.facet_items(candidates.standing, self.staleness)), budget * _FACETS)
        )
        offered: list[Item] = []
        for offer in candidates.offers:
            items = [*offer.items, *filter(None, map(self.staleness.pick, offer.picks))]
            pack.leave_out(pack.take(items, budget * offer.share))
            offered += items
            if any(map(is_fixed, items)):
                self.staleness.shown = by_message(item for item in pack.used if is_fixed(item))

        self.staleness.shown = by_message(item for item in pack.used if is_fixed(item))
        memories = list(
            filter(self.border.allows, memory_lanes.relevant_items(candidates.relevant, self.staleness))
        )
        quoted = message_lane.items(candidates.matches, candidates.vectors, self.staleness)
        matches = [(hit, item) for hit, item in quoted if self.border.allows(item)]
        answered = any(offer.answer or offer.clue for offer in candidates.offers)
        answered = answered or any(item.lane in ("summary", "workflow") for item in offered)
        if candidates.query.asks_memory and not (memories or matches or answered):
            self.note(prompt.NOTHING_FOUND)
        pack.fill(
            Lane(memories, budget * _memory_share(candidates.query)),
            Lane([item for _, item in matches]),
        )
        self._top_up([item for _, item in matches], message)
        if self.border.has_masked([text, *(item.text for item in pack.used)]):
            self.notices.append(MASKED)
        return Context(
            self._receipt(message), candidates.query, memories, matches, candidates.offers, offered
        )

    def extend(self, context: Context, additions: Additions, staleness: Staleness, border: Border) -> Context:
        """A finished context with all that it had, and whatever of the additions fits beside that."""
        old, budget = context.receipt, self.budget + additions.tokens
        added = Adding(old.used, staleness, border, budget - old.tokens - 1).add(additions)
        used = (*old.used, *added.items)
        notes = [note for note in self.notes if not (added.items and note == prompt.NOTHING_FOUND)]
        turns = prompt.render(used, self.message, [*notes, *added.notes])
        left_out = [*memory_lanes.withheld_items(staleness), *border.stopped, *added.unused][:_UNUSED_SHOWN]
        masks = MASKED not in old.notices and border.has_masked(item.text for item in added.items)
        receipt = replace(
            old,
            prompt=turns,
            tokens=size(turns),
            budget=budget,
            used=used,
            unused=tuple(_distinct([*left_out, *old.unused], used)),
            notices=(*old.notices, *[MASKED] * masks),
        )
        return replace(context, receipt=receipt, added=added)

    def _message(self, text: str, room: float, clock: float) -> str:
        """The whole message if it fits. One that must be cut anyway leaves some room for memory."""
        room -= min(clock, room / 2)
        message = text if weigh(text) <= room else shorten(text, room * 0.8)
        self.pack.reserve(weigh(message))
        if message != text:
            self.notices.append(
                "Your message is stored whole, but only its start and end fitted in the context "
                f"({len(message):,} of {len(text):,} characters)."
            )
        return message

    def _tail(self, room: float) -> None:
        share = min(tail_share(self.budget), room)
        spare = min(room - share, self.budget * _LONG_EXCHANGE)
        self.pack.fill(Lane(tail(self.candidates.recent, self.staleness, self.border, share, spare)))

    def _cleared(self, critical: Sequence[Item]) -> list[Item]:
        """Privacy outranks safety, so the model and the person are both told when it has won."""
        cleared = list(filter(self.border.allows, critical))
        if held := len(critical) - len(cleared):
            self.note(prompt.VITAL_WITHHELD)
            self.notices.append(f"{held} of the memories that are always kept stayed on this machine.")
        return cleared

    def _critical(self, items: Sequence[Item]) -> None:
        """All of them, or else the most relevant and a word to say so."""
        pack = self.pack
        share = min(pack.room, self.budget * _CRITICAL)
        if not pack.take_all(items, share):
            share -= self.note(prompt.CRITICAL_LEFT_OUT)
            left_out = pack.take(
                memory_lanes.by_relevance(items, self.candidates.known, self.candidates.query), share
            )
            pack.leave_out(left_out)
            self.notices.append(
                f"{len(left_out)} of the memories that are always kept did not fit. Raise the budget."
            )

    def _top_up(self, items: Sequence[Item], message: str) -> None:
        """Lines weigh less together than apart, so a full pack leaves room for a few more."""
        pack, used = self.pack, self.pack.used
        quoted = by_message(used)
        if fresh := [
            item for item in items if item.spans and not item.needs and item.spans[0].message not in quoted
        ]:
            pack.room = self.budget - size(prompt.render(used, message, self.notes)) - 1
            pack.take(fresh, pack.room)

    def note(self, note: str) -> float:
        tokens = weigh(note + "\n")
        self.notes += [note] if self.pack.reserve(tokens) else []
        return tokens

    def _receipt(self, message: str) -> Receipt:
        candidates, pack = self.candidates, self.pack
        used = pack.priced()
        turns = prompt.render(used, message, self.notes)
        left_out = [
            *memory_lanes.withheld_items(self.staleness),
            *sorted(self.border.stopped, key=lambda item: item.memory is None)[:_UNUSED_SHOWN],
            *(item for item in pack.unused if item.standing),
            *[item for item in pack.unused if not item.standing][:_UNUSED_SHOWN],
            *(item for offer in candidates.offers for item in offer.passed_over),
            *message_lane.passed_over(candidates.hits, candidates.known.messages),
        ]
        return Receipt(
            prompt=turns,
            tokens=size(turns),
            history_tokens=candidates.history_tokens,
            budget=self.budget,
            used=tuple(used),
            unused=tuple(_distinct(left_out, used)),
            notices=tuple(self.notices),
            ranked=tuple(hit.id for hit in candidates.hits[:_RANKED]),
        )


def _memory_share(query: Query) -> float:
    """For a list or a total, the messages themselves go first."""
    return _TASTES if query.seeks_advice else 0 if query.gathers else _MEMORIES


def _cost(items: Sequence[Item]) -> float:
    """No less than these items will take."""
    everything = [each for item in items for each in (item, *item.needs)]
    headings = {heading for item in everything for heading in prompt.headings(item)}
    return sum(map(prompt.cost, everything)) + sum(map(weigh, sorted(headings))) + bool(items)


def _distinct(left_out: Sequence[Item], used: Sequence[Item]) -> list[Item]:
    """Each once, and none whose words did get in by another way."""
    seen = by_message(used)
    found: list[Item] = []
    for item in left_out:
        if not any(span.overlaps(other) for span in item.spans for other in seen[span.message]):
            for span in item.spans:
                seen[span.message].append(span)
            found.append(replace(item, tokens=count(item.text), needs=()))
    return found
