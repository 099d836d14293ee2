"""Facets: a topic that has lasted, under a name that its days bear out."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from ...language.reading.topics import phrases
from ...model.embedding import Vector
from ...model.journal import Message, Person, Span
from ...model.topics import FIXED
from ...ports.embedder import Embedder
from ...ports.memories import Selection
from ...ports.store import Store
from ...tick.crystallization import DAYS_NEEDED, Mention, Recurrence, crystallize
from ...tick.tick import Tick
from .gists import unit
from .naming import Keyword, by_meaning, candidates
from .outlining import surveyed

_WINDOW = timedelta(days=90)
_SITTINGS_READ, _NAMES_TRIED, _FACETS_COMPARED = 36, 3, 100
_DAYS_NAMED = 2
"""On how many days the name itself must have been used."""
_BEARS_OUT, _BEARS_OUT_IN_OTHER_WORDS = 0.3, 0.42
"""How near to the name a sentence must be if it has the name in it, and if not."""
_REPEATS = 0.9


@dataclass(frozen=True)
class Crystallizer:
    store: Store
    embedder: Embedder
    ticker: Tick

    async def grow(self, person: Person, topics: Collection[str], fresh: Collection[str]) -> None:
        """For these topics, under which the `fresh` messages have just been filed."""
        if not (topics and self.embedder.status.ready):
            return
        store, sizes = self.store, await self.store.topics.sizes(person.id)
        lasting = [id for id in topics if id not in FIXED and sizes.get(id, (0, 0))[0] >= DAYS_NEEDED]
        for id in sorted(lasting, key=lambda id: (-sizes[id][0], id)):
            topic = await store.topics.get(person.id, id)
            read = await surveyed(store, person, [topic] if topic else [], self.ticker.clock, _SITTINGS_READ)
            said = [[(m, span) for m, span in read.sentences(f) if not m.speaker] for f in read.ledgers]
            found = await self._recurrence(person.id, said)
            if found and found.latest.id in fresh:
                async with self.ticker.writing:
                    had = await store.memories.browse(person.id, Selection(kinds=["facet"]), _FACETS_COMPARED)
                    if await self._unchanged(person.id, [each.message for each in found.mentions]):
                        await self.ticker.commit(
                            person.id, crystallize(found, had, person.name), found.latest
                        )

    async def _recurrence(
        self, person: str, sittings: Sequence[Sequence[tuple[Message, Span]]]
    ) -> Recurrence | None:
        said = sorted((each for sitting in sittings for each in sitting), key=lambda each: each[0].said_at)
        said = [(message, span) for message, span in said if said[-1][0].said_at - message.said_at <= _WINDOW]
        if len({message.said_at.date() for message, _ in said}) < DAYS_NEEDED:
            return None
        model = self.embedder.name
        vectors = await self.store.index.vectors(person, model, list({message.id for message, _ in said}))
        said = _unrepeated(said, vectors)
        if (centre := unit([vectors[span] for _, span in said])) is None:
            return None
        texts = [[message.text[span.start : span.end] for message, span in each] for each in sittings]
        names = [each for each in candidates(texts) if each.is_noun]
        spellings = [each.spelling for each in names]
        meanings = dict(zip(spellings, await self.embedder.embed(spellings), strict=True))
        for name in by_meaning(names, centre, meanings)[:_NAMES_TRIED] if model == self.embedder.name else ():
            if (meaning := meanings[name.spelling]) is not None:
                days = _evidence(name, meaning, said, vectors)
                if len(days) >= DAYS_NEEDED and sum(each.names_it for each in days) >= _DAYS_NAMED:
                    words = f"the {name.spelling}" if name.has_article else name.spelling
                    return Recurrence(max(name.terms, key=len), words, days, meaning, model)
        return None

    async def _unchanged(self, person: str, read: Sequence[Message]) -> bool:
        now = await self.store.journal.get(person, [message.id for message in read])
        return all(each.id in now and now[each.id].revision == each.revision for each in read)


def _unrepeated(
    said: Sequence[tuple[Message, Span]], vectors: Mapping[Span, Vector]
) -> list[tuple[Message, Span]]:
    """To say the same thing again, as with a daily question or a signature, is no new evidence."""
    kept: list[tuple[Message, Span]] = []
    for message, span in said:
        if span in vectors and all(vectors[span] @ vectors[earlier] < _REPEATS for _, earlier in kept):
            kept.append((message, span))
    return kept


def _evidence(
    name: Keyword, meaning: Vector, said: Sequence[tuple[Message, Span]], vectors: Mapping[Span, Vector]
) -> list[Mention]:
    """The sentence of each day that best bears the name out. Where it has the name, only that is cited."""
    best: dict[date, tuple[tuple[bool, float], Mention]] = {}
    for message, span in said:
        near, mention = float(vectors[span] @ meaning), Mention(message, span, names_it=False)
        for use in phrases(message.text[span.start : span.end]):
            if use.terms == name.terms:
                at = replace(span, start=span.start + use.at[0], end=span.start + use.at[1])
                mention = Mention(message, at, names_it=True)
        day, rank = message.said_at.date(), (mention.names_it, near)
        enough = _BEARS_OUT if mention.names_it else _BEARS_OUT_IN_OTHER_WORDS
        if near >= enough and (day not in best or rank > best[day][0]):
            best[day] = rank, mention
    return [mention for _, mention in best.values()]
