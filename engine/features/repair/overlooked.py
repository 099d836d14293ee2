"""Messages that yielded no memory, though what was said around them shows that they mattered."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...language import words
from ...language.patterns import pattern
from ...language.reading.requests import is_request
from ...language.reading.topics import telling_terms
from ...memory.in_context import in_context
from ...model.journal import ERASED, Message, Span
from ...model.reading import Statement
from ...ports.index import Index, Search
from ...ports.memories import Memories
from ...ports.readings import Readings
from ...ports.store import Journal

DAYS_NEEDED = 3
_MAX_CHARS, _MAX_STATEMENTS, _MIN_TERMS = 400, 2, 3
_SEARCHES, _MATCHES = 20, 8

_PROMISES = pattern(r"""
    ^\W*(?:\w+\W+){0,3}?(?:i'll|i will) (?:remember|keep (?:that|this|it) in mind)\b|^\W*noted\b
""")
_INSISTS = pattern(r"""
    \W*(?:(?:please|and|oh),? )?(?:remember|don'?t forget|make a note of) (?:that|this|it)(?:,? please)?\W*
""")
_LEANS = pattern(r"^\W*(?:it|its|that|this|these|those|they|there|here)\b|\byou")
"""Such words mean little away from their conversation."""


@dataclass(frozen=True)
class Overlooked:
    index: Index
    journal: Journal
    memories: Memories
    readings: Readings

    async def among(self, person: str, messages: Sequence[Message]) -> list[tuple[Message, list[Statement]]]:
        """What these messages, or the ones that they answer, should have taught."""
        found: dict[str, tuple[Message, list[Statement]]] = {}
        for message in messages:
            if (reason := _points_back(message)) and (meant := await self._said_before(message)):
                spans = await self._statements(meant)
                found[meant.id] = meant, [_kept(meant, span, reason) for span in spans]
        searches, seen = _SEARCHES, set[tuple[str, ...]]()
        cited = await self.memories.citing(person, [message.id for message in messages])
        taught = {source for memory in cited for source in memory.sources} | found.keys()
        for message in reversed([m for m in messages if m.id not in taught]):
            for span in await self._statements(message) if searches > 0 else ():
                terms = _terms(message, span)
                if len(terms) >= _MIN_TERMS and terms not in seen:
                    searches -= 1
                    seen.add(terms)
                    if await self._recurs(message, terms):
                        reason = f"You said it on {DAYS_NEEDED} different days"
                        found[message.id] = message, [_kept(message, span, reason)]
        return [(message, proposals) for message, proposals in found.values() if proposals]

    async def _said_before(self, message: Message) -> Message | None:
        theirs = (m for m in reversed((await in_context(self.journal, message)).earlier) if m.role == "user")
        last = next(theirs, None)
        return last if last and last.speaker == message.speaker else None

    async def _statements(self, message: Message) -> list[Span]:
        """None of a message that has a memory in any state, so what the person took back stays so."""
        text = message.text
        if message.role != "user" or not message.recallable or len(text) > _MAX_CHARS or ERASED in text:
            return []
        if is_request(text) or await self.memories.citing(message.person, [message.id]):
            return []
        [read] = await self.readings.of(message.person, [message])
        spans = [each.span for each in read.statements if each.voice == "own"]
        said = ((span, text[span.start : span.end]) for span in spans if len(spans) <= _MAX_STATEMENTS)
        return [span for span, clause in said if telling_terms(clause) and not _LEANS.search(clause)]

    async def _recurs(self, message: Message, terms: tuple[str, ...]) -> bool:
        person = message.person
        near = await self.index.search(person, Search(terms[:64], None, "", limit=_MATCHES))
        others = await self.journal.get(person, list(near.ids) if near else [])
        same = [
            other
            for other in others.values()
            if (other.role, other.speaker) == ("user", message.speaker)
            and set(terms) <= set(words.terms(other.text))
        ]
        if await self.memories.citing(person, [other.id for other in same]):
            return False
        days = {message.said_at.date()}
        for other in same:
            if any(_terms(other, span) == terms for span in await self._statements(other)):
                days.add(other.said_at.date())
        return len(days) >= DAYS_NEEDED


def _kept(message: Message, span: Span, reason: str) -> Statement:
    return Statement(span, kept=True, text=message.text[span.start : span.end], reason=reason)


def _points_back(message: Message) -> str:
    if message.role == "user":
        return "You asked afterwards for it to be remembered" if _INSISTS.fullmatch(message.text) else ""
    return "A reply said that it would be remembered" if _PROMISES.search(message.text[:_MAX_CHARS]) else ""


def _terms(message: Message, span: Span) -> tuple[str, ...]:
    return tuple(words.terms(message.text[span.start : span.end]))
