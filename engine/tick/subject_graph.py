"""Some subjects and what holds between them, worked out from every saying and the fate of its words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from ..language.reading.relations import LINKS
from ..language.reading.role_words import ONE_HOLDER, ONE_VALUE, keys_within, name_terms, rank_of, role_key
from ..language.words import fold
from ..model.memory import TAKEN_BACK, Memory
from ..model.subjects import SPEAKER, Relation, Relationship, Subject, wording_of
from ..ports.memories import Memories
from ..ports.subjects import SubjectStore
from .staleness import Stated, load_stated


@dataclass(frozen=True)
class SubjectGraph:
    now: datetime
    subjects: Mapping[str, Subject] = field(default_factory=dict[str, Subject])
    relations: Sequence[Relation] = ()
    """Oldest first."""
    stated: Stated = field(default_factory=Stated)

    def name(self, id: str) -> str:
        """Empty if every mention of it is muted or taken back."""
        names = self.aliases(id)
        return (self.subjects[id].title or _capitalised(names[0].word)) if names else ""

    def aliases(self, id: str) -> list[Relation]:
        """One saying of each name that may be shown."""
        return list({r.claim: r for r in self._names.get(id, ()) if self._shown(r)}.values())

    def named(self, name: str) -> list[Subject]:
        """Those whom a name could mean. "Tom" may be Tom Reed, but "York" is not New York."""
        asked = name_terms(name)

        def fits(subject: Subject, known: tuple[str, ...]) -> bool:
            shorter = min(len(asked), len(known))
            return asked == known or (subject.kind == "person" and asked[:shorter] == known[:shorter] != ())

        return [
            self.subjects[id]
            for id, names in self._names.items()
            if any(fits(self.subjects[id], name_terms(each.word)) for each in names)
        ]

    def holders(
        self, role: str, of: str = SPEAKER, speaker: str = "", at: datetime | None = None
    ) -> list[Relationship]:
        """Who has a role now, or had it `at` some time. A sister was one before her name came up."""
        keys, rank = keys_within(role), rank_of(role)
        found = [
            relationship
            for relationship in self.relationships
            if (relationship.relation.sort, relationship.relation.other) == ("role", of)
            and relationship.relation.term in keys
            and (of != SPEAKER or relationship.relation.speaker == speaker)
            and (relationship.until is None or (at and at < relationship.until))
            and not (at and at < relationship.since and relationship.relation.term in ONE_HOLDER)
        ]
        if not rank:
            return found
        ranks = [(each, self._ranks(each)) for each in found]
        return [relationship for relationship, said in ranks if rank in said] or [
            relationship for relationship, said in ranks if not said and len(found) > 1
        ]

    def relationships_of(self, id: str) -> list[Relationship]:
        """Those that may be shown: roles before links, and what holds before what held."""
        found = [
            relationship
            for relationship in self.relationships
            if id in (ends := (relationship.relation.subject, relationship.relation.other))
            and relationship.shown
            and all(self.name(end) for end in ends if end != SPEAKER)
        ]
        return sorted(
            found,
            key=lambda relationship: (
                not relationship.current,
                relationship.relation.sort != "role",
                relationship.relation.subject != id,
            ),
        )

    @cached_property
    def relationships(self) -> list[Relationship]:
        sayings: defaultdict[tuple[str, ...], list[Relation]] = defaultdict(list)
        for relation in self._standing:
            if relation.sort != "name" and not (relation.ends and relation.word == "pet"):
                sayings[relation.claim].append(relation)
        return [self._tie(each) for each in sayings.values()]

    def _tie(self, sayings: Sequence[Relation]) -> Relationship:
        told = [each for each in sayings if not each.ends] or sayings
        last = told[-1]
        endings = sorted(self._endings(last))
        stale = self._stale_since(last)
        after = [at for at in endings if at > last.said_at or (last.ends and at == last.said_at)]
        resumed = max((at for at in endings if at < last.said_at), default=None)
        since = next(each.said_at for each in told if resumed is None or each.said_at > resumed)
        shown = [each for each in told if self._shown(each)]
        return Relationship((shown or told)[-1], since, min([*after, *stale], default=None), bool(shown))

    def _endings(self, relation: Relation) -> Iterator[datetime]:
        """When it was said to be over, or something else was said to have taken its place."""
        is_role = relation.sort == "role"
        for each in self._by_owner[_owner(relation)]:
            if is_role and each.ends:
                ended = each.subject == relation.subject and relation.term in keys_within(each.word)
            elif is_role:
                ended = each.term == relation.term in ONE_HOLDER and each.subject != relation.subject
            elif each.ends:
                ended = each.other == relation.other and relation.word.endswith(each.word)
            else:
                ended = each.word == relation.word in ONE_VALUE and each.other != relation.other
                ended = ended and all(self._displaces(memory, relation) for memory in self._memories(each))
            if ended:
                yield each.said_at

    def _displaces(self, memory: Memory, link: Relation) -> bool:
        """A second place takes that of the first if it tells of a lasting change, or may correct it."""
        corrects = any(memory.id in each.revised_by for each in self._memories(link))
        return not memory.expires_at and (bool(memory.cue) or corrects)

    def _stale_since(self, relation: Relation) -> Iterator[datetime]:
        """A link goes with the memory that states it. "My sister Inês lives in Porto" leaves her a sister."""
        for memory in self._memories(relation):
            state = memory.state_at(self.now)
            if state == "superseded" and memory.ended_at and relation.sort == "link":
                yield memory.ended_at
            passing = relation.sort == "link" or relation.term in ONE_HOLDER
            if state == "expired" and memory.expires_at and passing and not self._outlasts(relation, memory):
                yield memory.expires_at

    def _outlasts(self, relation: Relation, memory: Memory) -> bool:
        """In "My boss Ana is away this week" it is the absence that ends."""
        return relation.sort == "role" and relation.term in map(role_key, memory.subject.split())

    def _ranks(self, relationship: Relationship) -> set[str]:
        return {
            rank_of(each.word) for each in self._standing if each.claim == relationship.relation.claim
        } - {""}

    def _memories(self, relation: Relation) -> list[Memory]:
        return self.stated.within(relation.span) if relation.span else []

    def _shown(self, relation: Relation) -> bool:
        return not any(memory.muted for memory in self._memories(relation))

    def _was_corrected(self, relation: Relation, memory: Memory) -> bool:
        if relation.wording or not memory.edited:
            return memory.state in TAKEN_BACK or relation.wording != wording_of(memory)
        # What was read before an edit stands while its words do, unless the edit has a link of its own.
        if relation.sort == "link" and (
            memory.attribute not in (*LINKS, "other")
            or any((each.sort, each.wording) == ("link", wording_of(memory)) for each in self.relations)
        ):
            return True
        ends = {"name": (), "role": (relation.subject,), "link": (relation.other,)}[relation.sort]
        names = [each.word for each in self.relations if each.sort == "name" and each.subject in ends]
        needed = [names] * bool(ends) + [[relation.word]] * (relation.sort != "link")
        return not all(any(fold(word) in fold(memory.text) for word in words) for words in needed)

    @cached_property
    def _standing(self) -> list[Relation]:
        struck = {each.claim for each in self.relations if each.state == "struck"}
        return [
            each
            for each in self.relations
            if each.state == "stands" and each.claim not in struck
            if each.subject != each.other
            if not any(self._was_corrected(each, memory) for memory in self._memories(each))
        ]

    @cached_property
    def _names(self) -> Mapping[str, Sequence[Relation]]:
        names: dict[str, list[Relation]] = {}
        for each in self._standing:
            if each.sort == "name" and each.subject in self.subjects:
                names.setdefault(each.subject, []).append(each)
        return names

    @cached_property
    def _by_owner(self) -> Mapping[tuple[str, ...], Sequence[Relation]]:
        found: defaultdict[tuple[str, ...], list[Relation]] = defaultdict(list)
        for each in self._standing:
            found[_owner(each)].append(each)
        return found


async def load_graph(
    subjects: SubjectStore,
    memories: Memories,
    person: str,
    now: datetime,
    terms: Iterable[str] = (),
    ids: Sequence[str] = (),
) -> SubjectGraph:
    """These subjects and those known by these terms, with their neighbours and whoever shares a role."""
    near = await subjects.relations(person, list(terms), ids)
    if not near:
        return SubjectGraph(now)
    roles = {each.term for each in near if each.sort == "role"}
    own = [SPEAKER] if any(each.subject == SPEAKER for each in near) else []
    relations = await subjects.relations(person, sorted(roles), [*_ends(near), *own])
    stated = await load_stated(memories, person, [each.span.message for each in relations if each.span])
    return SubjectGraph(now, await subjects.get(person, _ends(relations)), relations, stated)


def _ends(relations: Sequence[Relation]) -> list[str]:
    return sorted({end for each in relations for end in (each.subject, each.other)} - {SPEAKER})


def _owner(relation: Relation) -> tuple[str, ...]:
    owner = relation.other if relation.sort == "role" else relation.subject
    return relation.sort, owner, relation.speaker if owner == SPEAKER else ""


def _capitalised(name: str) -> str:
    return name.title() if name.islower() else name
