"""Finding the memories that one memory could repeat or revise, or be revised by."""

from datetime import datetime

from ..language.reading.cues import Cue
from ..model.memory import TAKEN_BACK, Memory
from ..model.memory_terms import asking_terms, filing_terms
from ..ports.index import Search
from ..ports.store import Store
from .subject_graph import SubjectGraph, load_graph
from .subject_identity import alias_terms, as_seen_from, lookup_terms

_BY_TERMS, _NEAREST_MESSAGES, _TURNS_BEFORE = 24, 6, 4


async def neighbours(store: Store, memory: Memory, now: datetime) -> list[Memory]:
    """Only settled ones, and none that was merged away or taken back."""
    person, names = memory.person, lookup_terms(memory)
    graph = (
        await load_graph(store.subjects, store.memories, person, now, names) if names else SubjectGraph(now)
    )
    terms = dict.fromkeys([*filing_terms(memory), *alias_terms(memory, graph)])
    found = await store.memories.related(person, asking_terms(terms), _BY_TERMS)
    if memory.claim.ended or memory.cue >= (Cue.NOW if memory.kind == "fact" else Cue.CHANGED):
        # A change is often told in wholly other words, or just after what it corrects.
        search = Search(
            [], memory.vector, memory.vector_model, exclude=memory.sources, limit=_NEAREST_MESSAGES
        )
        near = await store.index.search(person, search) if memory.vector is not None else None
        before = await store.journal.before(person, memory.last_said_at, _TURNS_BEFORE)
        found += await store.memories.citing(person, [*(near.ids if near else ()), *(m.id for m in before)])
    others = {each.id: each for each in found if each.id != memory.id and each.settled}
    standing = [each for each in others.values() if each.state not in ("merged", *TAKEN_BACK)]
    return as_seen_from(memory, standing, graph)
