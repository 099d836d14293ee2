"""Inferring insights by rule, offering those that bear on a message, and letting the person correct them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from ...context.offers import ContextRequest, Offer
from ...context.search.query import Query
from ...context.staleness import load_staleness
from ...language import words
from ...language.markdown import literal
from ...model.errors import BadInput, NotFound
from ...model.insights import EVIDENCE_KEPT, EVIDENCE_NEEDED, MAX_INSIGHT_CHARS, WINDOW, Insight, Sign
from ...model.journal import Message, Person, Span, checked_text
from ...model.memory import memory_id
from ...model.receipt import Item
from ...ports.broadcast import Broadcast
from ...ports.clock import Clock
from ...ports.insights import InsightStore
from ...ports.memories import Memories
from ...ports.store import Journal
from ...tick.step import Event
from .patterns import infer, signs

MAX_INSIGHTS = 8
_OFFERED = 2
_FRAMING = frozenset(
    words.terms("tends often usually asks feel get go have ahead user likes seems make take")
)


@dataclass(frozen=True)
class Finding:
    """An insight with the evidence for it that still stands, oldest first."""

    insight: Insight
    sources: list[tuple[Message, Span]]


@dataclass(frozen=True)
class Insights:
    insights: InsightStore
    journal: Journal
    memories: Memories
    clock: Clock
    broadcast: Broadcast

    async def learn(self, event: Event) -> None:
        for said in event.own:
            for sign in signs(said):
                await self._weigh(said.message, sign)

    async def offer(self, request: ContextRequest) -> Offer:
        person, query = request.person.id, request.query
        known = [] if query.small_talk else await self.insights.latest(person, MAX_INSIGHTS)
        found = await self._findings(person, [each for each in known if _bears_on(each, query)], request.now)
        items = [_item(each) for each in found[: None if query.asks_overview else _OFFERED]]
        guesses = [f"My own guess, {item.mark}:\n\n> {literal(item.text)}" for item in items]
        return Offer(items, aside="\n\n".join(guesses) if query.asks_overview else "")

    async def findings(self, person: Person, *, dismissed: bool = False) -> list[Finding]:
        known = await self.insights.latest(person.id, MAX_INSIGHTS, dismissed=dismissed)
        return await self._findings(person.id, known, self.clock.now())

    async def reword(self, person: Person, id: str, text: str) -> None:
        text = " ".join(checked_text(text).split())
        if len(text) > MAX_INSIGHT_CHARS:
            raise BadInput(f"An insight can have at most {MAX_INSIGHT_CHARS} characters.")
        self._changed(person, await self.insights.reword(person.id, id, text))

    async def dismiss(self, person: Person, id: str, dismissed: bool) -> None:
        """More evidence does not bring it back."""
        self._changed(person, await self.insights.dismiss(person.id, id, dismissed))

    async def _weigh(self, message: Message, sign: Sign) -> None:
        person, insights, id = message.person, self.insights, memory_id("insight", sign.key)
        seen = await insights.note(message, sign, sign.day - WINDOW)
        if inferred := infer(sign, seen):
            text, evidence = inferred[0], tuple(inferred[1][-EVIDENCE_KEPT:])
            read = await self.journal.get(person, [span.message for span in evidence])
            last = max(each.said_at for each in read.values())
            await insights.save(
                person, Insight(id, sign.kind, text, evidence, last), [message, *read.values()]
            )
            self.broadcast.publish(person)
        elif len(seen) > EVIDENCE_NEEDED:
            await insights.withdraw(person, id)

    async def _findings(self, person: str, insights: Sequence[Insight], now: datetime) -> list[Finding]:
        current = [each for each in insights if each.text and (each.edited or now - each.last_seen <= WINDOW)]
        if not current:
            return []
        cited = (span.message for each in current for span in each.evidence)
        staleness = await load_staleness(self.journal, self.memories, person, cited, now)
        found: list[Finding] = []
        for insight in current:
            sources = [
                (staleness.known.messages[s.message], s)
                for s in insight.evidence
                if staleness.stands(s, recurring=insight.kind != "model")
            ]
            # A model's wording may draw on any one piece, where a rule's is in them all.
            if len(sources) >= max(EVIDENCE_NEEDED, len(insight.evidence) * (insight.kind == "model")):
                found.append(Finding(insight, sorted(sources, key=lambda pair: pair[0].said_at)))
        return found

    def _changed(self, person: Person, found: bool) -> None:
        if not found:
            raise NotFound("That insight no longer exists.")
        self.broadcast.publish(person.id)


def telling_terms(text: str) -> set[str]:
    return set(words.terms(text)) - _FRAMING


def _bears_on(insight: Insight, query: Query) -> bool:
    if query.asks_overview:
        return True
    if insight.kind == "style":
        return query.requests and not query.asks_memory
    return not telling_terms(insight.text).isdisjoint(query.terms)


def _item(finding: Finding) -> Item:
    insight, days = finding.insight, len(finding.sources)
    return Item(
        "profile",
        insight.text,
        "A pattern that bears on this",
        sources=tuple(message.id for message, _ in finding.sources),
        role="assistant",
        mark=f"inferred from {days} days"
        + (", and reworded by the user" if insight.edited else ", not stated"),
    )
