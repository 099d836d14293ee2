"""Finding what a request to forget is about. Nothing is changed here."""

import asyncio
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from ...context.search.query import Query
from ...context.search.search import Recall
from ...language.patterns import pattern
from ...language.reading.erase_requests import EraseRequest
from ...language.sentences import sentences
from ...model.journal import Message, Person, Span
from ...model.memory import TAKEN_BACK, Memory
from ...model.trail import terms_of
from ...ports.index import Index
from ...ports.memories import Memories
from ...ports.store import Journal
from ...runtime.trail import Trails

_PAGE = 500
_MOST_TERMS = 0.6
_SAME, _NEAREST, _MARGIN = 0.5, 0.3, 0.08
"""Cosines: a sentence is about a topic; it may be, if nothing has the words; how far below the best."""
_LIST = pattern(r"\s(?:and|or)\s(?:about )?")
_POINTS_BACK = pattern(r"\W*(?:(?:and|but|so) )?(?:he|she|they|it|his|her|their|its|that)\b")


@dataclass(frozen=True)
class Meant:
    said: Sequence[Span] = ()
    """The person's own sentences on the subject."""
    messages: frozenset[str] = frozenset()
    """Their messages, the talk that went on from them, and the replies that carry them."""
    memories: Sequence[Memory] = ()


@dataclass(frozen=True)
class _Wording:
    """For each term of a topic, the terms that can stand for it."""

    terms: Sequence[frozenset[str]]

    def count(self, text: str) -> int:
        said = terms_of(text)
        return sum(not each.isdisjoint(said) for each in self.terms)

    def spans(self, message: Message) -> list[Span]:
        size = len(self.terms)
        needed = size if size <= 2 else math.ceil(_MOST_TERMS * size)
        if self.count(message.text) < needed:
            return []
        counts = {Span(message.id, a, b): self.count(message.text[a:b]) for a, b in sentences(message.text)}
        whole = [span for span, count in counts.items() if count >= needed]
        return whole or [span for span, count in counts.items() if count and len(counts) <= 3]


@dataclass(frozen=True)
class Finder:
    journal: Journal
    memories: Memories
    index: Index
    recall: Recall
    trails: Trails

    async def find(self, person: Person, request: EraseRequest, at: Message | datetime) -> Meant:
        """Among what was said before `at`."""
        earlier, wordings = await self._earlier(person.id, at), list[_Wording]()
        spans = [] if request.topics else _lately(request, list(earlier.values()))
        for topic in (part for each in request.topics for part in _LIST.split(each)):
            now = at if isinstance(at, datetime) else at.said_at
            query = await self.recall.query(person, topic, now.astimezone(person.tz))
            is_name = topic.istitle()
            wording = _wording(topic, {} if is_name else query.aliases)
            wordings += [wording] if wording.terms else []
            worded = await asyncio.to_thread(_having, wording, topic, list(earlier.values()))
            told = any(earlier[span.message].role == "user" for span in worded)
            spans += [*worded, *([] if is_name else await self._alike(person, query, earlier, sure=told))]
        said = sorted({s for span in spans for s in _with_sequel(span, earlier[span.message])})
        own = [span for span in said if earlier[span.message].role == "user"]
        trail = await self.trails.follow(person.id, own)
        related = [each for each in trail.related if request.topics and each.message.id in earlier]
        messages = {span.message for span in said} | {each.message.id for each in (*trail.replies, *related)}
        messages |= {reply.id for each in related for reply in trail.answers.get(each.message.id, ())}
        going_on = [span for each in related if each.why == "continues" for span in each.spans]
        memories = await self._memories(person.id, own, going_on, wordings)
        return Meant(own, frozenset(messages & earlier.keys()), memories)

    async def _earlier(self, person: str, at: Message | datetime) -> dict[str, Message]:
        """In order, with every version."""
        read = list[Message]()
        while page := await self.journal.changed(person, read[-1].revision if read else 0, _PAGE):
            read += page
            await asyncio.sleep(0)
        before = (m for m in read if (m.order < at.order if isinstance(at, Message) else m.said_at <= at))
        return {m.id: m for m in sorted(before, key=lambda m: m.order)}

    async def _alike(
        self, person: Person, query: Query, earlier: Mapping[str, Message], *, sure: bool
    ) -> list[Span]:
        """The person's sentences that mean the same. Unless `sure` ones are wanted, the nearest will do."""
        if query.vector is None:
            return []
        hits = (await self.recall.search(person, replace(query, forms={}))).hits  # Only meaning counts here.
        ids = [hit.id for hit in hits if hit.id in earlier and earlier[hit.id].role == "user"]
        vectors = await self.index.vectors(person.id, query.vector_model, ids)
        cosines = {span: float(vector @ query.vector) for span, vector in vectors.items()}
        least = _SAME if sure else min(_SAME, max(_NEAREST, max(cosines.values(), default=0) - _MARGIN))
        return [span for span, cosine in cosines.items() if cosine >= least]

    async def _memories(
        self, person: str, said: Sequence[Span], going_on: Sequence[Span], wordings: Sequence[_Wording]
    ) -> list[Memory]:
        """Another fact in the same sentence stays, and so does one that merely came next."""
        cited = await self.memories.citing(person, list({span.message for span in (*said, *going_on)}))
        named = {m.id: m for m in cited if any(each.count(m.text) for each in wordings)}
        taken = [span for span in said if any(m.spans[0].overlaps(span) for m in named.values())]

        def is_meant(memory: Memory) -> bool:
            inside, leans = memory.spans[0].overlaps, bool(_POINTS_BACK.match(memory.text))
            if not any(map(inside, said)):
                return leans and not memory.critical and any(map(inside, going_on))
            return memory.id in named or leans or not any(map(inside, taken))

        meant = [m.id for m in cited if m.kind != "facet" and is_meant(m)]
        with_keepers = await self.memories.get(person, meant)
        keepers = {m.successor for m in with_keepers.values() if m.state == "merged"}
        return [
            memory
            for memory in with_keepers.values()
            if (memory.id in meant or memory.id in keepers) and memory.state not in ("merged", *TAKEN_BACK)
        ]


def _wording(topic: str, aliases: Mapping[str, Sequence[str]]) -> _Wording:
    return _Wording([frozenset([term, *aliases.get(term, ())]) for term in terms_of(topic)])


def _having(wording: _Wording, topic: str, messages: Sequence[Message]) -> list[Span]:
    if wording.terms:
        return [span for message in messages for span in wording.spans(message)]
    # A name such as Will is no term.
    parts = ((m, a, b) for m in messages if topic in m.text for a, b in sentences(m.text))
    return [Span(m.id, a, b) for m, a, b in parts if topic.istitle() and topic in m.text[a:b].split()]


def _lately(request: EraseRequest, earlier: Sequence[Message]) -> list[Span]:
    theirs = [m for m in earlier if m.role == "user" and not m.replaced_by]
    if not theirs or request.reach == "itself":
        return []
    last = theirs[-1]
    if request.reach == "sitting":
        meant = [m for m in earlier if m.sitting == last.sitting]
    else:
        meant = [m for m in earlier if m.place == last.place or (m.file and m.attachment == last.attachment)]
    return [Span(m.id, a, b) for m in meant for a, b in sentences(m.text)]


def _with_sequel(span: Span, message: Message) -> list[Span]:
    """With the sentences after it that go on about the same, as "He is ill." does."""
    found = [span]
    for start, end in (each for each in sentences(message.text) if each[0] >= span.end):
        if not _POINTS_BACK.match(message.text[start:end]):
            break
        found.append(Span(message.id, start, end))
    return found
