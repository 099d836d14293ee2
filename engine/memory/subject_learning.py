"""Learning who is who from a message, before its memories are compared with earlier ones."""

from ..language import words
from ..language.reading.relations import read_relations
from ..model.memory import Change, change
from ..ports.clock import Clock
from ..ports.memories import Memories
from ..ports.store import Store
from ..tick.step import Event
from ..tick.subject_graph import SubjectGraph, load_graph
from ..tick.subject_identity import whom
from .subject_resolving import Resolver, terms_in

_MAX_SAYINGS = 24
_RECONSIDERED = 24


async def learn_subjects(store: Store, clock: Clock, event: Event) -> list[Change]:
    [read], now = event.said, clock.now()
    message, earnest = read.message, read.earnest if read.message.role == "user" else []
    sayings = [
        (said, number, start)
        for number, (start, end) in enumerate(earnest)
        for said in read_relations(message.text[start:end])
    ][:_MAX_SAYINGS]
    if not sayings:
        return []
    person = message.person
    terms = {term for said, _, _ in sayings for term in terms_in(said)}
    before = await load_graph(store.subjects, store.memories, person, now, terms)
    resolver = Resolver(message, before, await store.index.speakers(person))
    for saying in sayings:
        resolver.take(*saying)
    relations = list(resolver.relations.values())
    await store.subjects.add(person, list(resolver.subjects.values()), relations, message)
    known = {each.claim for each in before.relations}
    aliased = {each.subject for each in relations if each.sort != "link" and each.claim not in known}
    return [
        each
        for id in sorted(aliased)
        for each in await reconsider(store.memories, person, resolver.graph, id)
    ]


async def reconsider(memories: Memories, person: str, graph: SubjectGraph, id: str) -> list[Change]:
    """A new alias may show that two earlier memories were about one subject, so they are compared again."""
    names = [each.word for each in graph.relations if each.subject == id and each.sort != "link"]
    found = await memories.related(person, words.terms(" ".join(names)), _RECONSIDERED)
    theirs = [m for m in found if m.holds and m.settled and whom(m, graph) == {id}]
    if len({memory.subject for memory in theirs}) < 2:
        return []
    for memory in theirs:
        log = await memories.log(person, about=memory.id)
        if any(entry.undone or entry.action == "settled" for entry in log):
            return []  # The person has ruled on these, and comparing them again would overrule that.
    return [change(None, memory, settled=False) for memory in theirs]
