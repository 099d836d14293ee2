"""A search from end to end: read the message, embed it, fetch candidates, rank them."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime

from ..journal import Person
from ..ports.embedder import Embedder
from ..ports.index import Search
from ..ports.store import Store
from .query import Query, read_query
from .ranking import TOLD_WITHIN, Hit, rank

_MAX_HITS = 120


@dataclass(frozen=True)
class Recall:
    store: Store
    embedder: Embedder

    async def query(self, person: Person, message: str, now: datetime) -> Query:
        query = read_query(message, now, await self.store.index.speakers(person.id))
        if not self.embedder.status.ready:
            return query
        [vector] = await self.embedder.embed([query.text])
        return replace(query, vector=vector, vector_model=self.embedder.name)

    async def hits(self, person: Person, query: Query, exclude: Collection[str] = ()) -> list[Hit]:
        period = (query.period[0], query.period[1] + TOLD_WITHIN) if query.period else None
        search = Search(query.terms, query.vector, self.embedder.name, period, exclude)
        found = await self.store.index.search(person.id, search)
        return rank(query, found, _MAX_HITS) if found else []
