"""From references to what may be shown of each topic. Words that no longer hold are left out here."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property

from ...language.words import fold
from ...model.journal import Message, Person, Span
from ...model.memory import Memory
from ...model.reading import MessageInContext
from ...model.topics import FIXED, IDENTITY, OTHER, Filing, LedgerEntry, Outline, Topic
from ...ports.clock import Clock
from ...ports.store import Store
from ...tick.staleness import Stated, load_stated
from .naming import Keyword, candidates, described
from .sorting import is_identity

MESSAGES_READ = 3
"""Of each sitting."""
_ENTRY_CHARS, _SENTENCES_READ = 140, 8
_HALF_LIFE = timedelta(days=45)


@dataclass(frozen=True)
class Survey:
    """All that is read to outline a person's topics."""

    topics: Sequence[Topic]
    ledgers: Sequence[Filing]
    messages: Mapping[str, Message]
    readings: Mapping[str, MessageInContext]
    stated: Stated
    now: datetime
    sizes: Mapping[str, tuple[int, int]] = field(default_factory=dict[str, tuple[int, int]])
    facts: Mapping[str, Sequence[Memory]] = field(default_factory=dict[str, Sequence[Memory]])
    """The latest live memories of the topics that have no sittings."""

    @cached_property
    def filings(self) -> Mapping[str, Sequence[Filing]]:
        filings: dict[str, list[Filing]] = {topic.id: [] for topic in self.topics}
        for filing in self.ledgers:
            filings[filing.topic].append(filing)
        return filings

    def keywords(self) -> dict[str, list[Keyword]]:
        speakers = {message.speaker for message in self.messages.values()}
        shown = (topic for topic in self.topics if topic.id not in FIXED and not self._is_passing(topic))
        return {topic.id: candidates(self._texts(topic), speakers) for topic in shown}

    def outlines(self, best: Mapping[str, Sequence[Keyword]]) -> list[Outline]:
        """Identity, then the most active first. A topic of which nothing may be shown is left out."""
        filings = self.filings
        taken = {fold(t.title or FIXED.get(t.id, ("",))[0]) for t in self.topics}
        found: list[Outline] = []
        for topic in sorted(self.topics, key=lambda t: (-self._activity(t, filings[t.id]), t.id)):
            if topic.id not in FIXED and topic.id not in best:
                continue
            name, description = FIXED.get(topic.id) or described(best[topic.id], () if topic.title else taken)
            ledger = [entry for filing in filings[topic.id] for entry in self._entry(filing)]
            ledger = ledger or list(self._fact_entries(topic))
            sittings, hot = self.sizes.get(topic.id, (0, 0))
            if (topic.title or name) and (ledger or hot or best.get(topic.id)):
                activity = self._activity(topic, filings[topic.id])
                name, description = topic.title or name, topic.description or description
                found.append(Outline(topic, name, description, ledger, sittings, hot, activity))
                taken.add(fold(name))
        return sorted(found, key=lambda each: (each.topic.id != IDENTITY, each.topic.id == OTHER))

    def _activity(self, topic: Topic, filings: Sequence[Filing]) -> float:
        times = [filing.said_at for filing in filings] or [topic.active_at]
        return sum(0.5 ** max(0, (self.now - at) / _HALF_LIFE) for at in times)

    def _is_passing(self, topic: Topic) -> bool:
        """A question or remark that came up once, and left no memory that belongs under it."""
        filings = self.filings[topic.id]
        if topic.title or topic.description or len(filings) != 1 or self.sizes.get(topic.id, (0, 0))[1]:
            return False
        stated = (
            memory for span in filings[0].spans for _, memory in self.stated.marks.get(span.message, ())
        )
        return len(filings[0].spans) < MESSAGES_READ and all(map(is_identity, stated))

    def _texts(self, topic: Topic) -> list[list[str]]:
        said = [[m.text[at.start : at.end] for m, at in self.sentences(f)] for f in self.filings[topic.id]]
        return said or [[entry.text] for entry in self._fact_entries(topic)]

    def sentences(self, filing: Filing) -> Iterator[tuple[Message, Span]]:
        """The person's own, that still hold. Of a message that is yet to be read, the one that was filed."""
        for message, filed in self._read(filing):
            read = self.readings[message.id]
            own = [Span(message.id, *at) for at in read.earnest[:_SENTENCES_READ]]
            for span in own if read.statements else [filed]:
                # A name outlasts a passing or doubted state, so it is not drawn from one.
                if all(
                    self._holds(m) and not (m.expires_at or m.revised_by) for m in self.stated.within(span)
                ):
                    yield message, span

    def _entry(self, filing: Filing) -> Iterator[LedgerEntry]:
        """At most one. A line has no room for a correction, so what may have one is passed over too."""
        for message, span in self._read(filing):
            if all(self._holds(memory) and not memory.revised_by for memory in self.stated.within(span)):
                text = _clipped(message.text[span.start : span.end])
                yield LedgerEntry(filing.id, message.said_at, text, span, message.speaker, message.undated)
                return

    def _fact_entries(self, topic: Topic) -> Iterator[LedgerEntry]:
        for memory in self.facts.get(topic.id, ()):
            if memory.state_at(self.now) == "live" and not (memory.muted or memory.revised_by):
                yield LedgerEntry(
                    memory.id,
                    memory.said_at,
                    _clipped(memory.text),
                    memory.spans[0],
                    memory.speaker,
                    memory.undated,
                )

    def _read(self, filing: Filing) -> Iterator[tuple[Message, Span]]:
        for span in filing.spans[:MESSAGES_READ]:
            if (message := self.messages.get(span.message)) and message.recallable:
                yield message, span

    def _holds(self, memory: Memory) -> bool:
        return memory.state_at(self.now) in ("live", "cold", "retracted") and not (
            memory.muted or memory.edited
        )


async def surveyed(store: Store, person: Person, topics: Sequence[Topic], clock: Clock, depth: int) -> Survey:
    """Reads the latest `depth` sittings of each topic."""
    ledgers = await store.topics.ledgers(person.id, [topic.id for topic in topics], depth)
    ids = [span.message for filing in ledgers for span in filing.spans[:MESSAGES_READ]]
    messages = await store.journal.get(person.id, ids)
    return Survey(
        [replace(topic, active_at=topic.active_at.astimezone(person.tz)) for topic in topics],
        ledgers,
        messages,
        {each.message.id: each for each in await store.readings.of(person.id, list(messages.values()))},
        await load_stated(store.memories, person.id, ids),
        clock.now(),
    )


def _clipped(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _ENTRY_CHARS else text[:_ENTRY_CHARS].rsplit(" ", 1)[0] + "…"
