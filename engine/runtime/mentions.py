"""Reading messages for what they mean, without anything leaving the machine."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from ..language import words
from ..language.reading.judgement import Passage
from ..language.sentences import asks
from ..model.embedding import Vector
from ..model.errors import ProviderError
from ..model.journal import Message, Span
from ..model.marks import Reach, measures
from ..model.memory import Memory
from ..model.mentions import Said, Secret, Wording, own_sentences
from ..ports.embedder import Embedder
from ..ports.index import Index, Search
from ..ports.reader import Reader

_CANDIDATES, _SEARCH_TERMS = 40, 32
_LIKELY = 0.5


@dataclass(frozen=True)
class Mentions:
    index: Index
    reader: Reader
    embedder: Callable[[], Embedder]
    """Gives one that runs on this machine. While it is unavailable, only words are compared."""

    async def secret(self, reach: Reach) -> Secret:
        space = self.embedder().name
        texts = [memory.text for memory in reach.family] or [reach.mark.topic]
        vectors = {m.text: m.vector for m in reach.family if m.vector is not None and m.vector_model == space}
        vectors |= await self._embed(text for text in texts if text and text not in vectors)
        return Secret(
            [Wording(text, vectors.get(text)) for text in texts],
            {memory.id for memory in reach.family},
            reach.tells,
            reach.hints,
            {term for memory in reach.family for term in measures(memory)},
        )

    async def read(
        self, person: str, messages: Sequence[Message], kept: Sequence[Memory] = (), *, closely: bool = True
    ) -> dict[str, Said]:
        """`closely` embeds what has no vector yet, and looks for later values of the `kept` memories."""
        cut = await asyncio.to_thread(lambda: [(m, _terms(m), own_sentences(m)) for m in messages])
        own = [message.id for message, _, ranges in cut if ranges]
        stored = await self.index.vectors(person, self.embedder().name, own)
        at = {(span.message, span.start): vector for span, vector in stored.items()}
        texts = {Span(m.id, a, b): m.text[a:b] for m, _, ranges in cut for a, b in ranges}
        lacking = (text for span, text in texts.items() if (span.message, span.start) not in at)
        made = await self._embed(lacking) if closely else {}
        sentences: defaultdict[str, list[Wording]] = defaultdict(list)
        for span, text in texts.items():
            sentences[span.message].append(Wording(text, at.get((span.message, span.start), made.get(text))))
        updates = await self._updates(sentences, kept) if closely else {}
        return {m.id: Said(m, terms, sentences[m.id], updates.get(m.id, set())) for m, terms, _ in cut}

    async def nearest(self, person: str, secret: Secret) -> list[str]:
        """The messages that are most like a secret, and those around them."""
        latest = secret.wordings[-1]
        terms = words.terms(" ".join(each.text for each in secret.wordings))[:_SEARCH_TERMS]
        search = Search(terms, latest.vector, self.embedder().name, limit=_CANDIDATES)
        hits = await self.index.search(person, search) if terms else None
        return list(hits.ids) if hits else []

    async def _updates(
        self, sentences: dict[str, list[Wording]], kept: Sequence[Memory]
    ) -> dict[str, set[str]]:
        """A later value often shares no word with the earlier, and is answered before it is learnt."""
        kept = [memory for memory in kept if memory.holds and memory.attribute != "other"]
        stated = [(id, s.text) for id, each in sentences.items() for s in each if kept and not asks(s.text)]
        if not stated:
            return {}
        judged = await self.reader.judge([Passage(text, [(0, len(text))]) for _, text in stated])
        pairs = [
            (id, memory, text)
            for (id, text), [judgement] in zip(stated, judged, strict=True)
            for memory in kept
            if judgement.attribute == memory.attribute and judgement.worth >= _LIKELY
        ]
        compared = await self.reader.compare([(memory.text, text) for _, memory, text in pairs])
        found: defaultdict[str, set[str]] = defaultdict(set)
        for (id, memory, _), comparison in zip(pairs, compared, strict=True):
            if comparison.outdates + comparison.partial + comparison.repeat >= _LIKELY:
                found[id].add(memory.id)
        return found

    async def _embed(self, texts: Iterable[str]) -> dict[str, Vector]:
        wanted, embedder = list(dict.fromkeys(texts)), self.embedder()
        if wanted and embedder.status.state in ("loading", "downloading"):
            await embedder.prepare()  # What is judged without it is not judged again.
        if wanted and embedder.status.ready:
            with suppress(ProviderError):
                found = zip(wanted, await embedder.embed(wanted), strict=True)
                return {text: vector for text, vector in found if vector is not None}
        return {}


def _terms(message: Message) -> set[str]:
    return set(words.index_terms(f"{message.file} {message.text}"))
