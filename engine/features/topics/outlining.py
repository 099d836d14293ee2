"""From references to what may be shown of each topic. Words that no longer hold are left out here."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from ...language.reading.passages import unquoted_sentences
from ...language.words import fold
from ...model.journal import Message, Span
from ...model.memory import Memory
from ...model.topics import FIXED, IDENTITY, OTHER, Filing, LedgerEntry, Outline, Topic
from ...tick.staleness import Stated
from .naming import Keyword, keywords

MESSAGES_READ = 2
"""Of each sitting."""
_ENTRY_CHARS, _SENTENCES_READ = 140, 8
_HALF_LIFE = timedelta(days=45)


@dataclass(frozen=True)
class Survey:
    """All that is read to outline a person's topics."""

    topics: Sequence[Topic]
    ledgers: Sequence[Filing]
    sizes: Mapping[str, tuple[int, int]]
    messages: Mapping[str, Message]
    stated: Stated
    facts: Mapping[str, Sequence[Memory]]
    """The latest live memories of the topics that have no sittings."""
    now: datetime

    @cached_property
    def filings(self) -> Mapping[str, Sequence[Filing]]:
        filings: dict[str, list[Filing]] = {topic.id: [] for topic in self.topics}
        for filing in self.ledgers:
            filings[filing.topic].append(filing)
        return filings

    def keywords(self) -> dict[str, list[Keyword]]:
        texts = {t.id: self._texts(t, self.filings[t.id]) for t in self.topics if t.id not in FIXED}
        return keywords(texts, {message.speaker for message in self.messages.values()})

    def outlines(self, best: Mapping[str, Sequence[Keyword]]) -> list[Outline]:
        """Identity, then the most active first. A topic of which nothing may be shown is left out."""
        filings = self.filings
        taken = {fold(t.title or FIXED.get(t.id, ("",))[0]) for t in self.topics}
        found: list[Outline] = []
        for topic in sorted(self.topics, key=lambda t: (-self._activity(t, filings[t.id]), t.id)):
            name, description = FIXED.get(topic.id) or _described(
                best[topic.id], set() if topic.title else taken
            )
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

    def _texts(self, topic: Topic, filings: Sequence[Filing]) -> list[str]:
        facts = [entry.text for entry in self._fact_entries(topic)]
        return ["\n".join(self._sentences(filing)) for filing in filings] or facts

    def _sentences(self, filing: Filing) -> Iterator[str]:
        for message, _ in self._read(filing):
            for start, end in list(unquoted_sentences(message.text))[:_SENTENCES_READ]:
                # A name outlasts a passing state, so it is not drawn from one.
                memories = self.stated.within(Span(message.id, start, end))
                if all(self._holds(memory) and not memory.expires_at for memory in memories):
                    yield message.text[start:end]

    def _entry(self, filing: Filing) -> Iterator[LedgerEntry]:
        """At most one. A line has no room for a correction, so what may have one is passed over too."""
        for message, span in self._read(filing):
            if all(self._holds(memory) and not memory.revised_by for memory in self.stated.within(span)):
                text = _clipped(message.text[span.start : span.end])
                yield LedgerEntry(filing.id, message.said_at, text, span, message.speaker)
                return

    def _fact_entries(self, topic: Topic) -> Iterator[LedgerEntry]:
        for memory in self.facts.get(topic.id, ()):
            if memory.state_at(self.now) == "live" and not (memory.muted or memory.revised_by):
                yield LedgerEntry(
                    memory.id, memory.said_at, _clipped(memory.text), memory.spans[0], memory.speaker
                )

    def _read(self, filing: Filing) -> Iterator[tuple[Message, Span]]:
        for span in filing.spans[:MESSAGES_READ]:
            if (message := self.messages.get(span.message)) and message.recallable:
                yield message, span

    def _holds(self, memory: Memory) -> bool:
        return memory.state_at(self.now) in ("live", "cold", "retracted") and not (
            memory.muted or memory.edited
        )


def _described(found: Sequence[Keyword], taken: set[str]) -> tuple[str, str]:
    """A name that no other topic has, and the rest of the keywords. A passing word adds nothing to a name."""
    best, recurs = [each.spelling for each in found], [each.recurs for each in found[:2]]
    enough = recurs == [True, False] or (bool(best) and " " in best[0] and recurs != [True, True])
    for length in range(1 if enough else 2, len(best) + 2):
        name = " and ".join(best[:2]) if length == 2 else ", ".join(best[:length])
        if name and fold(name) not in taken:
            return name[0].upper() + name[1:], ", ".join(best[length:])
    return "", ""


def _clipped(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _ENTRY_CHARS else text[:_ENTRY_CHARS].rsplit(" ", 1)[0] + "…"
