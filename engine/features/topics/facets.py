"""Facets: a topic that has lasted, under a name that its days bear out."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import combinations, groupby

import numpy as np

from ...language.reading.topics import phrases
from ...model.embedding import Vector
from ...model.journal import Message, Person, Span
from ...model.reading import MessageInContext
from ...model.topics import FIXED, Gist, Topic
from ...ports.embedder import Embedder
from ...ports.memories import Selection
from ...ports.store import Store
from ...tick.crystallization import DAYS_NEEDED, Mention, Recurrence, crystallize
from ...tick.tick import Tick
from .gists import closeness, unit
from .naming import Keyword, by_meaning, candidates
from .outlining import surveyed

_WINDOW = timedelta(days=90)
_SITTINGS_READ, _TOPICS_TRIED, _NAMES_TRIED, _FACETS_COMPARED = 24, 12, 3, 100
_KIN, _MAX_KIN = 0.27, 3
_DAYS_NAMED = 2
"""On how many days the name itself must have been used."""
_BEARS_OUT, _BEARS_OUT_IN_OTHER_WORDS = 0.3, 0.38
"""How near to the name a sentence must be if it has the name in it, and if not."""
_ONE_THING = 0.38
"""How near the days must be to each other, on average. A word in several senses falls short."""
_REPEATS, _WEIGHTY = 0.9, 0.4

_Sentence = tuple[Message, Span]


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
        known = [each for each in await store.topics.all(person.id) if each.id not in FIXED]

        def sittings(group: Sequence[Topic]) -> int:
            return sum(sizes.get(each.id, (0, 0))[0] for each in group)

        groups = sorted((_with_kin(t, known) for t in known if t.id in topics), key=sittings, reverse=True)
        groups = [group for group in groups if sittings(group) >= DAYS_NEEDED][:_TOPICS_TRIED]
        if not groups:
            return
        wanted = {each.id: each for group in groups for each in group}
        read = await surveyed(store, person, list(wanted.values()), self.ticker.clock, _SITTINGS_READ)
        for group in groups:
            filings = (filing for each in group for filing in read.filings[each.id])
            said = [(m, span) for filing in filings for m, span in read.sentences(filing) if not m.speaker]
            weighty = {span for message, span in said if _has_weight(read.readings[message.id], span)}
            found = await self._recurrence(person.id, said, weighty)
            if found and found.latest.id in fresh:
                await self._commit(person, found)

    async def _recurrence(
        self, person: str, said: Sequence[_Sentence], weighty: Collection[Span]
    ) -> Recurrence | None:
        said = sorted(said, key=lambda each: each[0].said_at)
        said = [(message, span) for message, span in said if said[-1][0].said_at - message.said_at <= _WINDOW]
        if len({message.said_at.date() for message, _ in said}) < DAYS_NEEDED:
            return None
        model = self.embedder.name
        vectors = await self.store.index.vectors(person, model, list({message.id for message, _ in said}))
        said = _unrepeated(said, vectors)
        if (centre := unit([vectors[span] for _, span in said])) is None:
            return None
        by_day = groupby(said, key=lambda each: each[0].said_at.date())
        texts = [[message.text[span.start : span.end] for message, span in day] for _, day in by_day]
        names = [each for each in await asyncio.to_thread(candidates, texts) if each.is_noun]
        spellings = [each.spelling for each in names]
        meanings = dict(zip(spellings, await self.embedder.embed(spellings), strict=True))
        for name in by_meaning(names, centre, meanings)[:_NAMES_TRIED] if model == self.embedder.name else ():
            if (meaning := meanings[name.spelling]) is not None:
                days = _evidence(name, meaning, said, vectors)
                if _is_enough(days, weighty):
                    words = f"the {name.spelling}" if name.has_article else name.spelling
                    return Recurrence(max(name.terms, key=len), words, days, meaning, model)
        return None

    async def _commit(self, person: Person, found: Recurrence) -> None:
        """Unless some of its evidence has been edited or erased meanwhile."""
        async with self.ticker.writing(person.id):
            had = await self.store.memories.browse(person.id, Selection(kinds=["facet"]), _FACETS_COMPARED)
            read = {each.message.id: each.message.revision for each in found.mentions}
            now = await self.store.journal.get(person.id, list(read))
            if read == {id: message.revision for id, message in now.items()}:
                await self.ticker.commit(person.id, crystallize(found, had, person.name), found.latest)


def _has_weight(read: MessageInContext, sentence: Span) -> bool:
    """Whether it was worth keeping, or asked for something. Pleasantries recur too."""
    return any(s.span.overlaps(sentence) and (s.kept or s.voice == "request") for s in read.statements)


def _is_enough(days: Sequence[Mention], weighty: Collection[Span]) -> bool:
    named = sum(each.names_it for each in days)
    with_weight = sum(any(map(each.span.overlaps, weighty)) for each in days)
    return len(days) >= DAYS_NEEDED and named >= _DAYS_NAMED and with_weight >= _WEIGHTY * len(days)


def _with_kin(topic: Topic, known: Sequence[Topic]) -> list[Topic]:
    """With the topics nearest to it, since talk of one thing in other words is often filed next door."""
    others = [each for each in known if each.id != topic.id]
    near = {each.id: closeness(topic.gist or Gist(), each.gist or Gist()) or 0 for each in others}
    kin = sorted((each for each in others if near[each.id] >= _KIN), key=lambda each: -near[each.id])
    return [topic, *kin[:_MAX_KIN]]


def _unrepeated(said: Sequence[_Sentence], vectors: Mapping[Span, Vector]) -> list[_Sentence]:
    """To say the same thing again, as with a daily question or a signature, is no new evidence."""
    said = [(message, span) for message, span in said if span in vectors]
    rows = np.array([vectors[span] for _, span in said], dtype=np.float32)
    return [each for n, each in enumerate(said) if not (rows[:n] @ rows[n] >= _REPEATS).any()]


def _evidence(
    name: Keyword, meaning: Vector, said: Sequence[_Sentence], vectors: Mapping[Span, Vector]
) -> list[Mention]:
    """The sentence of each day that best bears the name out. Where it has the name, only that is cited."""
    best: dict[date, tuple[tuple[bool, float], Mention, Vector]] = {}
    for message, span in said:
        near, mention = float(vectors[span] @ meaning), Mention(message, span, names_it=False)
        for use in phrases(message.text[span.start : span.end]):
            if use.terms == name.terms:
                at = replace(span, start=span.start + use.at[0], end=span.start + use.at[1])
                mention = Mention(message, at, names_it=True)
        day, rank = message.said_at.date(), (mention.names_it, near)
        enough = _BEARS_OUT if mention.names_it else _BEARS_OUT_IN_OTHER_WORDS
        if near >= enough and (day not in best or rank > best[day][0]):
            best[day] = rank, mention, vectors[span]
    alike = [float(a @ b) for a, b in combinations((vector for _, _, vector in best.values()), 2)]
    return [mention for _, mention, _ in best.values()] if sum(alike) >= _ONE_THING * len(alike) else []
