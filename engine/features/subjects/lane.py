"""One hop: for a question about a subject, the words that say who they are and what they are linked to."""

from collections.abc import Iterator
from itertools import chain, zip_longest

from ...context.offers import ContextRequest, Offer, Pick
from ...tick.subject_graph import SubjectGraph

_MAX_PICKS = 5
_REASON = "Linked to someone or something that you asked about"


async def offer_links(request: ContextRequest) -> Offer:
    query = request.query
    if query.graph is None or not (query.asks or query.requests):
        return Offer()
    own = request.stored.id if request.stored else None
    by_turns = chain(*zip_longest(*(one_hop(query.graph, id) for id in query.subjects)))
    picks = [pick for pick in dict.fromkeys(by_turns) if pick and pick.spans[0].message != own]
    return Offer(picks=picks[:_MAX_PICKS])


def one_hop(graph: SubjectGraph, id: str) -> Iterator[Pick]:
    for relationship in graph.relationships_of(id):
        if relationship.current and (span := relationship.relation.span):
            # The memory that states it, where there is one, says whom a "she" in it means.
            stating = [m for m in graph.stated.within(span) if m.holds and m.spans[0].covers(span)]
            yield Pick("memory", _REASON, stating[0].id if stating else None, (span,))
