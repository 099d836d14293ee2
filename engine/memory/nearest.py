"""Choosing what a model is shown beside a message: the nearest memories, and nothing that was muted."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from ..language import words
from ..language.english import is_english
from ..model.journal import Message
from ..model.memory import Memory
from ..model.memory_terms import asking_terms, attribute_tag, filing_terms
from ..model.reading import MessageInContext
from ..ports.index import Search
from ..ports.memories import Selection
from ..ports.store import Store

NEAREST = 10
_CANDIDATES = 40
_TERMS, _SENTENCES = 120, 4
_OFTEN_CHANGED = ("home", "work", "study", "family", "medicine", "vehicle")


async def with_nearest(store: Store, said: MessageInContext, vector_model: str) -> MessageInContext:
    """Any that it has already stay first."""
    message, person = said.message, said.message.person
    terms = asking_terms(words.terms(message.text)[:_TERMS])
    vectors = list((await store.index.vectors(person, vector_model, [message.id])).values())[:_SENTENCES]
    sources = [turn.id for turn in said.earlier]
    for vector in vectors:
        near = await store.index.search(person, Search([], vector, vector_model, limit=NEAREST))
        sources += near.ids if near else ()
    found = await store.memories.related(person, terms, _CANDIDATES)
    found += await store.memories.citing(person, sources)
    likely: list[Memory] = []
    if not is_english(message.text):
        # The embedder may not know the language, and a change seldom shares words with what it changes.
        found += await store.memories.browse(person, Selection(states=["live"]), _CANDIDATES)
        likely = await store.memories.related(person, [*map(attribute_tag, _OFTEN_CHANGED)], _CANDIDATES)

    def closeness(memory: Memory) -> tuple[float, datetime]:
        filed = filing_terms(memory)
        cosine = max((memory.cosine(vector, vector_model) for vector in vectors), default=0)
        return cosine + len({*terms} & {*filed}) / (1 + len(filed)), memory.last_said_at

    scopes = await store.projects.scopes(person, {message.id, *(m.sources[0] for m in (*found, *likely))})
    if here := scopes.of_message(message.id).projects:
        found, likely = (
            [m for m in each if here & (scopes.of_memory(m).projects or here)] for each in (found, likely)
        )
    ranked = (sorted(_revisable(message, each), key=closeness, reverse=True) for each in (found, likely))
    return replace(
        said,
        nearest=[*said.nearest, *(memory for each in ranked for memory in each[:NEAREST])],
        withheld=await _with_muted_words(store, [*said.earlier, message]),
    )


def _revisable(message: Message, found: Sequence[Memory]) -> list[Memory]:
    return [
        memory
        for memory in {each.id: each for each in found}.values()
        if memory.state_at(message.said_at) in ("live", "cold")
        and not (memory.muted or memory.kind == "facet")
        and memory.speaker == message.speaker
        and memory.order < message.order
    ]


async def _with_muted_words(store: Store, turns: Sequence[Message]) -> frozenset[str]:
    """The turns that state, echo or rest on a muted memory."""
    person, ids = turns[0].person, [turn.id for turn in turns]
    places = [(m.id, source) for m in await store.memories.citing(person, ids) for source in m.sources]
    places += [(echo.memory, echo.span.message) for echo in await store.memories.echoes_in(person, ids)]
    leanings = await store.memories.leanings_in(person, ids)
    places += [(each.memory, each.span.message) for each in leanings if each.cause == "muted"]
    memories = await store.memories.get(person, [memory for memory, _ in places])
    return frozenset(turn for memory, turn in places if _is_muted(memory, memories))


def _is_muted(id: str | None, memories: Mapping[str, Memory]) -> bool:
    """A rewording is muted with the memory that it was merged into."""
    memory = memories.get(id or "")
    if memory is None:
        return False
    return memory.muted or (memory.state == "merged" and _is_muted(memory.successor, memories))
