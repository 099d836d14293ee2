"""Learning who is who from a message, before its memories are compared with earlier ones."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from ..language import words
from ..language.reading.relations import Said, read_link, read_roles
from ..language.reading.subjects import SELF
from ..model.memory import Change, Memory, change
from ..model.reading import MessageInContext
from ..ports.clock import Clock
from ..ports.memories import Memories
from ..ports.store import Store
from ..tick.step import Event
from ..tick.subject_graph import SubjectGraph, load_graph
from ..tick.subject_identity import whom
from .subject_resolving import Resolver, terms_in

_MAX_SAYINGS = 24
_RECONSIDERED = 24

Saying = tuple[Said, int, int]
"""With the number of its sentence, and where in the message its offsets count from."""


@dataclass(frozen=True)
class SubjectLearner:
    store: Store
    clock: Clock

    async def learn(self, event: Event) -> list[Change]:
        [read] = event.said
        return await self.learn_from(read) if read.message.role == "user" else []

    async def learn_from(self, read: MessageInContext, edited: Memory | None = None) -> list[Change]:
        """From a message, or from the new wording of a memory that was `edited`."""
        store, message, person = self.store, read.message, read.message.person
        sayings = list(islice(_sayings(read), _MAX_SAYINGS))
        if not sayings:
            return []
        terms = {term for said, _, _ in sayings for term in terms_in(said)}
        before = await load_graph(store.subjects, store.memories, person, self.clock.now(), terms)
        resolver = Resolver(message, before, await store.index.speakers(person), edited)
        for saying in sayings:
            resolver.take(*saying)
        subjects, relations = list(resolver.subjects.values()), list(resolver.relations.values())
        await store.subjects.add(person, subjects, relations, None if edited else message)
        known = {each.claim for each in before.relations}
        aliased = {each.subject for each in relations if each.sort != "link" and each.claim not in known}
        return [
            c for id in sorted(aliased) for c in await reconsider(store.memories, person, resolver.graph, id)
        ]


def _sayings(read: MessageInContext) -> Iterator[Saying]:
    text, kept = read.message.text, read.kept[::-1]
    for number, (start, end) in enumerate(read.earnest):
        for said in read_roles(text[start:end]):
            if said.granted or read.asserts(start + said.at[0], start + said.at[1]):
                yield said, number, start
        while kept and kept[-1].span.start < end:
            each = kept.pop()
            stated = text[each.span.start : each.span.end]
            if link := read_link(stated, each.attribute, own=each.subject == SELF, change=each.change):
                yield link, number, each.span.start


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
