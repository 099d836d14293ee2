"""Finding the memories that one memory could repeat or revise, or be revised by, and comparing them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from ..language.reading.judgement import Comparison
from ..language.reading.subjects import SELF, named_as_in, same_subject
from ..model.memory import TAKEN_BACK, Memory
from ..model.memory_terms import filing_terms
from ..ports.index import Index, Search
from ..ports.memories import Memories
from ..ports.projects import ProjectStore
from ..ports.reader import Reader
from ..ports.store import Journal
from ..ports.subjects import SubjectStore
from .dedupe import word_for_word
from .subject_graph import SubjectGraph, load_graph
from .subject_identity import alias_terms, as_seen_from, lookup_terms
from .supersession import Compared

_BY_TERMS, _NEAREST_MESSAGES, _TURNS_BEFORE = 24, 6, 4
_COMPARED, _CLOSE_ENOUGH = 3, 0.5
_COMPARED_WITH_A_CHANGE, _CLOSE_ENOUGH_TO_A_CHANGE = 8, 0.2
_SAME_ATTRIBUTE, _SHARED_TERMS, _JUST_SAID = 0.25, 0.3, 0.2
_SUSPECTED = 0.3
_MANY_AT_ONCE = ("interest", "other", "project", "plan")


@dataclass(frozen=True)
class Neighbours:
    memories: Memories
    subjects: SubjectStore
    index: Index
    journal: Journal
    reader: Reader
    projects: ProjectStore

    async def compared(self, memory: Memory, now: datetime) -> list[Compared]:
        """The few that are closest, closest first."""
        return await self.compare(memory, closest(memory, await self.near(memory, now)))

    async def compare(self, memory: Memory, others: Sequence[Memory]) -> list[Compared]:
        asked = [other for other in others if not word_for_word(memory, other)]
        pairs = (sorted((other, memory), key=lambda each: each.order) for other in asked)
        found = await self.reader.compare([_wording(old, new) for old, new in pairs])
        answers = {other.id: comparison for other, comparison in zip(asked, found, strict=True)}
        answers |= {
            other.id: Comparison(ending=1) for other in asked if _denies(memory, other, answers[other.id])
        }
        return [(other, answers.get(other.id, Comparison(repeat=1))) for other in others]

    async def near(self, memory: Memory, now: datetime) -> list[Memory]:
        """Settled ones of the same speaker: none merged away, taken back, rejected or another project's."""
        person, names = memory.person, lookup_terms(memory)
        graph = (
            await load_graph(self.subjects, self.memories, person, now, names) if names else SubjectGraph(now)
        )
        terms = list(dict.fromkeys([*filing_terms(memory), *alias_terms(memory, graph)]))
        found = await self.memories.related(person, terms, _BY_TERMS)
        if memory.cue:
            found += await self._however_worded(memory)
        others = {
            each.id: each
            for each in found
            if each.settled and each.state not in ("merged", *TAKEN_BACK) and each.kind != "facet"
            if each.speaker == memory.speaker and each.sources != memory.sources and not each.rejected
        }
        scopes = await self.projects.scopes(person, {m.sources[0] for m in (memory, *others.values())})
        return as_seen_from(memory, [m for m in others.values() if not scopes.apart(memory, m)], graph)

    async def _however_worded(self, change: Memory) -> list[Memory]:
        """A change is often told in wholly other words, or just after what it corrects."""
        person = change.person
        search = Search(
            [], change.vector, change.vector_model, exclude=change.sources, limit=_NEAREST_MESSAGES
        )
        near = await self.index.search(person, search) if change.vector is not None else None
        before = await self.journal.before(person, change.last_said_at, _TURNS_BEFORE)
        sources = [*(near.ids if near else ()), *(message.id for message in before)]
        return [*await self.memories.citing(person, sources), *await self.memories.standing(person)]


def closest(memory: Memory, others: Sequence[Memory]) -> list[Memory]:
    """Those worth the reader's time. A superseded one matters only to a memory from before its end."""
    open_to_it = (m for m in others if m.holds or m.ended_at is None or memory.last_said_at < m.ended_at)
    scored = sorted(
        ((_closeness(memory, m), m) for m in open_to_it), key=lambda pair: (pair[0], pair[1].order)
    )
    changes = [(score, m) for score, m in scored if max(memory, m, key=lambda each: each.order).cue]
    chosen = [m for score, m in scored[-_COMPARED:] if score >= _CLOSE_ENOUGH or _rivals(memory, m)]
    chosen += [m for score, m in changes[-_COMPARED_WITH_A_CHANGE:] if score >= _CLOSE_ENOUGH_TO_A_CHANGE]
    return [m for _, m in reversed(scored) if m in chosen]


def _wording(old: Memory, new: Memory) -> tuple[str, str]:
    """The reader does not know who is who, so one subject goes by one name in both."""
    one_other = old.subject != SELF and same_subject(old.subject, new.subject)
    return named_as_in(old.text, new.text) if one_other else old.text, new.text


def _rivals(a: Memory, b: Memory) -> bool:
    """Two values of something that a subject tends to have one of, however unlike their words."""
    return a.attribute == b.attribute not in _MANY_AT_ONCE and same_subject(a.subject, b.subject)


def _denies(a: Memory, b: Memory, found: Comparison) -> bool:
    """Whether the reader suspects an ending, and the later says in the same terms that it is not so."""
    old, new = (each.claim for each in sorted((a, b), key=lambda each: each.order))
    return found.ending >= _SUSPECTED and old.terms == new.terms and new.negated and not old.negated


def _closeness(a: Memory, b: Memory) -> float:
    x, y = a.claim.terms, b.claim.terms
    shared = len(x & y) / max(1, min(len(x), len(y)))
    alike = max(a.cosine(b.vector, b.vector_model), shared * 0.6, word_for_word(a, b))
    attribute = (a.attribute == b.attribute) * (0.8 if a.attribute in _MANY_AT_ONCE else 1.6)
    just_said = bool(a.cue) and 0 <= a.place - b.place <= _TURNS_BEFORE
    return alike + _SHARED_TERMS * shared + _SAME_ATTRIBUTE * attribute + _JUST_SAID * just_said
