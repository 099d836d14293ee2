"""A search from end to end: read the message, embed it, fetch candidates, rank them."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime

from ..journal import Person
from ..ports.embedder import Embedder
from ..ports.index import Candidates, Search
from ..ports.store import Store
from .features import TOLD_WITHIN
from .query import Query, following, leans_on_the_last_turn, read_query
from .ranking import Hit, rank

_MAX_HITS = 120


@dataclass(frozen=True)
class Recall:
    store: Store
    embedder: Embedder

    async def query(self, person: Person, message: str, now: datetime, earlier: str = "") -> Query:
        """`earlier` is what the person said just before."""
        speakers = await self.store.index.speakers(person.id)
        query = read_query(message, now, speakers)
        if earlier and query.asks and leans_on_the_last_turn(message):
            query = following(query, read_query(earlier, now, speakers))
        if not self.embedder.status.ready:
            return query
        [vector] = await self.embedder.embed([query.text])
        return replace(query, vector=vector, vector_model=self.embedder.name)

    async def hits(self, person: Person, query: Query, exclude: Collection[str] = ()) -> list[Hit]:
        found = await self.candidates(person, query, exclude)
        return rank(query, found, _MAX_HITS) if found else []

    async def candidates(
        self, person: Person, query: Query, exclude: Collection[str] = ()
    ) -> Candidates | None:
        period = (query.period[0], query.period[1] + TOLD_WITHIN) if query.period else None
        search = Search(query.terms, query.vector, self.embedder.name, period, exclude)
        return await self.store.index.search(person.id, search)
