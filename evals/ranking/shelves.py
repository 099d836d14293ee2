"""A benchmark's history as an index in memory, which takes a tenth of the time of storing it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from ...adapters.sql import scoring
from ...adapters.sql.index_cache import IndexCache
from ...adapters.sql.vectors import to_bytes
from ...engine.context.search.query import Query, read_query
from ...engine.context.search.search import search_for
from ...engine.language.speakers import without_names
from ...engine.model.journal import SITTING_GAP, Message
from ...engine.ports.embedder import Embedder
from ...engine.ports.index import Hits
from ...engine.runtime.indexing import embedded_spans, passages
from ..benchmarks.model import History, Question

_COLUMNS = ("key", "message", "terms", "traits", "tells_of", "start", "stop")
_NAMES = {name: at for at, name in enumerate((*_COLUMNS, "id", "speaker", "said_at", "role", "sitting"))}


class _Row(tuple[Any, ...]):
    def __getitem__(self, key: Any) -> Any:
        return super().__getitem__(_NAMES[key] if isinstance(key, str) else key)


@dataclass(frozen=True)
class Shelf:
    index: IndexCache
    postings: Mapping[str, NDArray[np.int64]]
    speakers: list[str]

    async def query(self, question: Question, embedder: Embedder) -> Query:
        query = read_query(question.text, question.at, self.speakers)
        return replace(query, vector=(await embedder.embed([query.text]))[0])

    def search(self, query: Query) -> Hits | None:
        postings = [self.postings.get(term, np.empty(0, np.int64)) for term in query.terms]
        vectors, passages = self.index.vectors, self.index.vector_passages.values
        cosines = None if query.vector is None else (vectors.cosines(query.vector), passages)
        return scoring.candidates(self.index, search_for(query), postings, cosines)


async def shelve(history: History, embedder: Embedder) -> Shelf:
    speakers = sorted({event.speaker for event in history.messages} - {""})
    rows: list[_Row] = []
    postings: defaultdict[str, list[int]] = defaultdict(list)
    texts: dict[int, str] = {}
    sitting, last = 0, None
    for number, event in enumerate(history.messages):
        assert event.at
        sitting, last = sitting + bool(last and event.at - last > SITTING_GAP), event.at
        message = Message(
            "", str(event.id), event.role, event.text, event.at, event.at, speaker=event.speaker
        )
        embedded = set(embedded_spans(message))
        for each in passages(message, speakers):
            key, span, told = len(rows), each.span, int(each.tells_of.timestamp()) if each.tells_of else 0
            head = message.id, event.speaker, event.at.timestamp() * 1e6, event.role, sitting
            rows.append(_Row((key, number, len(each.terms), each.traits, told, span.start, span.end, *head)))
            for term in dict.fromkeys(each.terms):
                postings[term].append(key)
            if span in embedded:
                texts[key] = without_names(event.text[span.start : span.end], speakers)
    vectors = zip(texts, await embedder.embed(list(texts.values())), strict=True)
    index = IndexCache(embedder.name)
    index.add_passages(cast(Any, rows))
    index.add_vectors(cast(Any, [(key, to_bytes(vector)) for key, vector in vectors if vector is not None]))
    return Shelf(index, {term: np.array(keys, np.int64) for term, keys in postings.items()}, speakers)
