"""Following a thing through the journal and the receipts, for erasing, muting, correcting and local-only."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from ..model.embedding import Vector
from ..model.errors import ProviderError
from ..model.journal import Message, Span
from ..model.memory import Memory
from ..model.trail import (
    Found,
    Given,
    Sentence,
    Thing,
    Trail,
    asks_for_self,
    bears_on,
    copies,
    points_back,
    sentences_of,
    shows,
    terms_of,
    thing,
)
from ..ports.embedder import Embedder
from ..ports.index import Index
from ..ports.store import Journal, Receipts

_PAGE = 500
_MAX_EMBEDDED = 4_000
"""Sentences, for one trail. Past that, replies are compared by their words."""
_FOLLOWING = 3
"""How many of the person's messages may pass before a sitting has moved on."""
_FREQUENT_SHARE, _FREQUENT_LEAST = 0.03, 25
_STRENGTH: dict[Given | None, int] = {None: 0, "standing": 1, "recalled": 2, "recent": 3}


@dataclass(frozen=True)
class Trails:
    journal: Journal
    receipts: Receipts
    index: Index
    embedder: Callable[[], Embedder]
    """Gives one that runs on this machine."""

    async def follow(
        self,
        person: str,
        spans: Sequence[Span] = (),
        memories: Sequence[Memory] = (),
        *,
        after: int = 0,
        known: Collection[str] = (),
        related: bool = True,
    ) -> Trail:
        """The trail of these words and memories. It reads the whole journal, and changes nothing.

        To go on from an earlier trail, give the journal's revision then as `after`, and the ids that
        it found as `known`. Only messages that have changed since are read and returned.
        """
        memories = [memory for memory in memories if memory.kind != "facet"]
        spans = [*spans, *(memory.spans[0] for memory in memories)]
        sources = await self.journal.get(person, [span.message for span in spans])
        if not sources:
            return Trail()
        walk = _Walk(self, person, self.embedder())
        await walk.read(after, [*sources, *known])
        await walk.begin(sources, spans, memories)
        await walk.through_replies(known)
        own = await walk.related(known) if related else []
        answers = {each.message.id: walk.answers[each.message.id] for each in own}
        replies = sorted(walk.found.values(), key=lambda each: _when(each.message))
        standing = {id for id, had in walk.had.items() if set(had.values()) == {"standing"}}
        skimmed = len(walk.skimmed - walk.found.keys())
        return Trail(replies, own, answers, standing - walk.found.keys(), skimmed)


@dataclass
class _Walk:
    """The state of one search."""

    ports: Trails
    person: str
    embedder: Embedder
    messages: dict[str, Message] = field(default_factory=dict[str, Message])
    """Those to be judged, in order."""
    context: dict[str, Message] = field(default_factory=dict[str, Message])
    """Those, with the seeds, the questions and what was known."""
    terms: dict[str, frozenset[str]] = field(default_factory=dict[str, frozenset[str]])
    frequent: frozenset[str] = frozenset()
    answers: defaultdict[str, list[Message]] = field(default_factory=lambda: defaultdict(list))
    things: list[Thing] = field(default_factory=list[Thing])
    had: defaultdict[str, dict[Thing, Given]] = field(default_factory=lambda: defaultdict(dict))
    found: dict[str, Found] = field(default_factory=dict[str, Found])
    vectors: dict[str, Vector | None] = field(default_factory=dict[str, Vector | None])
    skimmed: set[str] = field(default_factory=set[str])

    async def read(self, after: int, also: Sequence[str]) -> None:
        journal, read = self.ports.journal, list[Message]()
        while page := await journal.changed(self.person, after, _PAGE):
            read += page
            after = page[-1].revision
            await asyncio.sleep(0)
        self.messages = {message.id: message for message in sorted(read, key=_when)}
        wanted = {*also, *(each.reply_to for each in read if each.reply_to)} - self.messages.keys()
        self.context = await journal.get(self.person, list(wanted)) | self.messages
        await asyncio.to_thread(self._survey)

    def _survey(self) -> None:
        self.terms = {id: terms_of(message.text) for id, message in self.context.items()}
        counts = Counter(term for id in self.messages for term in self.terms[id])
        least = max(_FREQUENT_LEAST, _FREQUENT_SHARE * len(self.messages))
        self.frequent = frozenset(term for term, count in counts.items() if count > least)
        asked: Message | None = None
        for message in self.messages.values():
            if message.role == "user":
                asked = message
            elif message.reply_to:
                self.answers[message.reply_to].append(message)
            elif asked and asked.sitting == message.sitting and not message.unprompted:
                self.answers[asked.id].append(message)  # An imported reply names no question.
                asked = None

    async def begin(
        self, sources: dict[str, Message], spans: Sequence[Span], memories: Sequence[Memory]
    ) -> None:
        texts = [(s.message, sources[s.message].text[s.start : s.end]) for s in spans if s.message in sources]
        texts += [(m.spans[0].message, m.text) for m in memories if m.spans[0].message in sources]
        texts = list(dict.fromkeys(texts))
        await self._embed(text for _, text in texts)
        self.things = await asyncio.to_thread(
            lambda: [thing(sources[id], text, self.vectors.get(text), self.frequent) for id, text in texts]
        )

    async def through_replies(self, known: Collection[str]) -> None:
        """Each round judges the replies that were given what the round before found."""
        carried: defaultdict[str, set[Thing]] = defaultdict(set)
        for it in self.things:
            carried[it.source.id].add(it)
        for id, things in carried.items():
            for reply in self.answers[id]:
                self.found[reply.id] = Found(reply, "answered")
                self.had[reply.id] |= dict.fromkeys(things, "recent")
        carried |= {id: set(self.things) for id in known}
        rare = frozenset[str]().union(*(it.rare or it.terms for it in self.things))
        replies = (each for each in self.messages.values() if each.role == "assistant")
        waiting = {each.id for each in replies if not rare.isdisjoint(self.terms[each.id])} | set(self.found)
        retold: dict[str, list[Thing]] = {}
        while carried or waiting:
            heard: defaultdict[str, list[Thing]] = defaultdict(list)
            for reply, source, how in await self._given(list(carried)):
                if reply in self.messages and reply not in self.found:
                    had = self.had[reply]
                    stronger = [it for it in carried[source] if _STRENGTH[how] > _STRENGTH[had.get(it)]]
                    had |= dict.fromkeys(stronger, how)
                    heard[reply] += retold.get(source, ())
                    waiting |= {reply} if stronger or heard[reply] else set()
            judged = await self._judge([self.messages[id] for id in waiting], heard)
            carried, waiting = defaultdict[str, set[Thing]](set), set[str]()
            for found, things, retellings in judged:
                id = found.message.id
                self.found[id], carried[id], retold[id] = found, things, retellings

    async def _given(self, sources: Sequence[str]) -> list[tuple[str, str, Given]]:
        """A reply from another program has no receipt. It is taken to have seen the turns just before it."""
        given = await self.ports.receipts.given(self.person, sources)
        for source in (self.context[id] for id in sources if id in self.context):
            if source.size is None and source.replaced_by is None:
                later = await self.ports.journal.after(self.person, source, 4 * _FOLLOWING)
                unrecorded = (m for m in later if m.role == "assistant" and m.size is None)
                given.extend((m.id, source.id, "recent") for m in unrecorded if m.sitting == source.sitting)
        return given

    async def _judge(
        self, replies: list[Message], heard: dict[str, list[Thing]]
    ) -> list[tuple[Found, set[Thing], list[Thing]]]:
        replies.sort(
            key=lambda m: (-max(map(_STRENGTH.__getitem__, self.had[m.id].values()), default=0), _when(m))
        )
        cut = await asyncio.to_thread(lambda: [(m, self._worth_comparing(m)) for m in replies])
        await self._embed(sentence.text for _, said in cut for sentence in said)
        self.skimmed |= {
            m.id for m, said in cut if self.had[m.id] and any(s.text not in self.vectors for s in said)
        }
        asked = {reply.id: id for id, answers in self.answers.items() for reply in answers}

        def verdicts() -> list[tuple[Found, set[Thing], list[Thing]]]:
            each = (
                self._verdict(m, said, asked.get(m.id, m.reply_to), heard.get(m.id, ())) for m, said in cut
            )
            return [verdict for verdict in each if verdict]

        return await asyncio.to_thread(verdicts)

    def _worth_comparing(self, reply: Message) -> list[Sentence]:
        """All of a reply that was handed the thing. Of others, what could be about the person."""
        had, said = set(self.had[reply.id].values()), sentences_of(reply)
        if had - {"standing"}:
            return said
        rare = frozenset[str]().union(*(it.rare or it.terms for it in self.things))
        return [each for each in said if not rare.isdisjoint(each.terms) or (had and each.addressed)]

    def _verdict(
        self, reply: Message, said: Sequence[Sentence], question: str | None, heard: Sequence[Thing]
    ) -> tuple[Found, set[Thing], list[Thing]] | None:
        had, asked = self.had[reply.id], self.terms.get(question or "", frozenset[str]())
        terms = self.terms[reply.id]
        alike = (it for it in self.things if not terms.isdisjoint(it.rare or it.terms))
        able = {*had, *(it for it in alike if it.source.order < reply.order)}
        whys, things, showing = set[str](), set[Thing](), list[Sentence]()
        for sentence in said:
            vector = self.vectors.get(sentence.text)
            shown = {it: why for it in able if (why := shows(it, sentence, vector, had.get(it), asked))}
            if not shown and any(copies(each, sentence, vector) for each in heard):
                shown = dict.fromkeys(had, "repeats")
            whys.update(shown.values())
            things.update(shown)
            showing += [sentence] if shown else []
        if not (showing or reply.id in self.found):
            return None
        why = "answered" if reply.id in self.found else "repeats" if "repeats" in whys else "leans"
        # A general remark on the subject is not passed on as a wording of the thing.
        retellings = [
            thing(reply, s.text, self.vectors.get(s.text), self.frequent) for s in showing if s.addressed
        ]
        return Found(reply, why, tuple(each.span for each in showing)), things or set(had), retellings

    async def related(self, known: Collection[str]) -> list[Found]:
        seeds = {it.source.id for it in self.things}
        own = sorted((m for m in self.context.values() if m.role == "user" and not m.file), key=_when)
        found: list[Found] = []
        last: tuple[int, int] | None = None
        for start in range(0, len(own), _PAGE):
            page = own[start : start + _PAGE]
            stored = await self.ports.index.vectors(self.person, self.embedder.name, [m.id for m in page])
            vectors: defaultdict[str, dict[Span, Vector]] = defaultdict(dict)
            for span, vector in stored.items():
                vectors[span.message][span] = vector
            for place, message in enumerate(page, start):
                if message.id in seeds or message.id in known:
                    last = message.sitting, place
                elif message.id in self.messages:
                    gap = place - last[1] if last and last[0] == message.sitting else None
                    each = await asyncio.to_thread(self._relation, message, vectors[message.id], gap)
                    if not each and gap == 1 and own[place - 1].id in seeds and asks_for_self(message):
                        each = Found(message, "continues", _all_of(message))
                    if each:
                        found.append(each)
                        last = (message.sitting, place) if each.why == "continues" else last
        return found

    def _relation(self, message: Message, vectors: dict[Span, Vector], gap: int | None) -> Found | None:
        """`gap` counts the person's messages since the thing last came up in this sitting."""
        follows = gap is not None and gap <= _FOLLOWING
        spans: list[Span] = []
        for sentence in sentences_of(message):
            own = [vector for span, vector in vectors.items() if span.overlaps(sentence.span)]
            if any(
                bears_on(it, sentence, own, follows=follows and it.source.sitting == message.sitting)
                for it in self.things
            ):
                spans.append(sentence.span)
        if not spans and gap == 1 and points_back(message):
            spans = list(_all_of(message))
        return Found(message, "continues" if follows else "mentions", tuple(spans)) if spans else None

    async def _embed(self, texts: Iterable[str]) -> None:
        new = [text for text in dict.fromkeys(texts) if text not in self.vectors]
        new = new[: max(0, _MAX_EMBEDDED - len(self.vectors))]
        if new and self.embedder.status.ready:
            with suppress(ProviderError):
                self.vectors |= zip(new, await self.embedder.embed(new), strict=True)


def _all_of(message: Message) -> tuple[Span, ...]:
    return (Span(message.id, 0, len(message.text)),)


def _when(message: Message) -> tuple[object, ...]:
    return *message.order, message.stored_at
