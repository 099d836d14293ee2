"""Making committed messages findable: first by keyword, then by meaning."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from ..language import dates, words
from ..language.code_lines import fenced_code
from ..language.reading.traits import Trait, traits_of
from ..language.sentences import sentences
from ..language.speakers import without_names
from ..language.word_forms import filed_forms, is_english
from ..model.embedding import Vector
from ..model.journal import Message, Span
from ..ports.embedder import Embedder
from ..ports.index import Index, Passage

_MAX_PASSAGES = 200
"""Past this many sentences, a message's passages take in several each."""
_REPLY_VECTORS = 2
"""Long replies are most of a history's text. The rest of one is found by keyword, and by what it answered."""
_SHORT_REPLY = 600


def passage_spans(message: Message) -> list[Span]:
    ranges = sentences(message.text)
    size = max(1, -(-len(ranges) // _MAX_PASSAGES))
    groups = (ranges[start : start + size] for start in range(0, len(ranges), size))
    return [Span(message.id, group[0][0], group[-1][1]) for group in groups]


def embedded_spans(message: Message) -> list[Span]:
    """A line of code means little to an embedder, and is found by keyword."""
    spans = passage_spans(message)
    if message.role == "assistant" and len(message.text) > _SHORT_REPLY:
        return spans[:_REPLY_VECTORS]
    code = fenced_code(message.text, [(span.start, span.end) for span in spans])
    return [span for span in spans if (span.start, span.end) not in code] or spans[:_REPLY_VECTORS]


def passages(message: Message, speakers: Sequence[str]) -> list[Passage]:
    found: list[Passage] = []
    english = is_english(message.text)
    for span in passage_spans(message):
        text = message.text[span.start : span.end]
        traits = traits_of(without_names(text, speakers))
        dated = message.role == "user" and not message.file and traits & Trait.TIME.value
        terms, tells_of = words.index_terms(text), _tells_of(text, message) if dated else None
        found.append(Passage(span, terms, traits, tells_of, filed_forms(terms, english)))
    return found


def _tells_of(text: str, message: Message) -> datetime | None:
    """The middle of the first period that a sentence names, counted from when it was said."""
    today = message.said_at.date()
    days = next((each.days for each in dates.mentions(text, today)), None)
    return days and message.said_at + (days.first - today) + (days.last - days.first) / 2


@dataclass(frozen=True)
class Indexer:
    search_index: Index
    embedder: Embedder

    async def index(self, person: str, messages: Sequence[Message]) -> None:
        speakers = await self.search_index.speakers(person)
        entries = await asyncio.to_thread(
            lambda: [(m, passages(m, speakers)) for m in messages if m.recallable]
        )
        await self.search_index.add(person, entries)

    async def refile(self, person: str, messages: Sequence[Message]) -> None:
        await self.search_index.refile(person, [message.id for message in messages])

    async def embed(self, person: str, messages: Sequence[Message]) -> None:
        vectors = await self.vectors(person, messages)
        await self.search_index.add_vectors(person, self.embedder.name, vectors)

    async def vectors(self, person: str, messages: Sequence[Message]) -> dict[Span, Vector]:
        speakers = await self.search_index.speakers(person)
        texts = {
            span: without_names(message.text[span.start : span.end], speakers)
            for message in messages
            if message.recallable
            for span in embedded_spans(message)
        }
        vectors = zip(texts, await self.embedder.embed(list(texts.values())), strict=True)
        return {span: vector for span, vector in vectors if vector is not None}
