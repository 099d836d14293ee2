"""A search from end to end: read the message, embed it, fetch candidates, rank them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from ..journal import Person
from ..ports.embedder import Embedder
from ..ports.index import Candidates, Search
from ..ports.store import Store
from .domains import Domains
from .features import TOLD_WITHIN
from .query import Query, following, leans_on_the_last_turn, read_query
from .ranking import Hit, rank
from .traits import Trait

_MAX_HITS = 120


@dataclass(frozen=True)
class Found:
    hits: Sequence[Hit] = ()
    tastes: Sequence[str] = ()
    """The closest messages that state a preference. Among all messages they would seldom rank."""
    notices: Sequence[str] = ()


@dataclass
class Recall:
    store: Store
    embedder: Embedder
    _domains: Domains | None = None

    async def query(self, person: Person, message: str, now: datetime, earlier: str = "") -> Query:
        """`earlier` is what the person said just before."""
        speakers = await self.store.index.speakers(person.id)
        query = read_query(message, now, speakers)
        if earlier and query.asks and leans_on_the_last_turn(message):
            query = following(query, read_query(earlier, now, speakers))
        if not self.embedder.status.ready:
            return query
        [vector] = await self.embedder.embed([query.text])
        self._domains = self._domains or await Domains.seen_by(self.embedder)
        return replace(query, vector=vector, vector_model=self.embedder.name, domains=self._domains)

    async def search(self, person: Person, query: Query, exclude: Collection[str] = ()) -> Found:
        found = await self.candidates(person, query, exclude)
        return Found(rank(query, found, _MAX_HITS), found.favoured) if found else Found()

    async def candidates(
        self, person: Person, query: Query, exclude: Collection[str] = ()
    ) -> Candidates | None:
        period = (query.period[0], query.period[1] + TOLD_WITHIN) if query.period else None
        tastes = (Trait.TASTE | Trait.RULE).value if query.open_to_taste else 0
        search = Search(query.terms, query.vector, self.embedder.name, period, exclude, tastes)
        return await self.store.index.search(person.id, search)
