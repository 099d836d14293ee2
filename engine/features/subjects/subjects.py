"""Looking subjects up, and correcting them. Every correction returns the key that undoes it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ...context.offers import Pick
from ...context.search.subject_references import lookup_terms, references
from ...language import words
from ...language.patterns import pattern
from ...language.reading.role_words import ROLE, WHICH, name_terms
from ...memory.subject_learning import reconsider
from ...model.amendments import Amendment, Edit
from ...model.errors import BadInput, NotFound
from ...model.journal import Person, checked_name, new_id
from ...model.memory import Memory
from ...model.subjects import SPEAKER, Relation, Relationship, Subject
from ...ports.amendments import Amendments
from ...ports.clock import Clock
from ...ports.memories import Memories
from ...ports.subjects import SubjectStore
from ...tick.subject_graph import SubjectGraph, load_graph
from ...tick.subject_identity import whom
from ...tick.tick import Tick
from .lane import one_hop

LISTED = 150
_MEMORIES, _MAX_ALIASES = 40, 20
_A_ROLE = pattern(rf"(?:(?:my|our|your) )?(?P<role>(?:{WHICH} )?{ROLE})")


@dataclass(frozen=True)
class Card:
    """A subject as it may be shown."""

    subject: Subject
    name: str
    aliases: Sequence[Relation]
    relationships: Sequence[Relationship]
    graph: SubjectGraph

    @property
    def current(self) -> bool:
        return any(each.current for each in self.relationships)

    @property
    def caption(self) -> str:
        """What it is to the person, in a few words."""
        return (
            self.describe(self.relationships[0])
            if self.current
            else "no longer current"
            if self.relationships
            else ""
        )

    def describe(self, relationship: Relationship) -> str:
        """A relationship as this subject's page would put it."""
        said, own = relationship.relation, relationship.relation.subject == self.subject.id
        far = said.other if own else said.subject
        name = self.graph.name(far) or said.speaker
        if said.sort == "role":
            return (
                (f"{name}’s {said.word}" if name else f"your {said.word}") if own else f"{said.word}: {name}"
            )
        if own:
            return f"{said.word} {name}"
        *also, verb, preposition = said.word.split()
        verb = verb if name else verb.replace("ies", "y").removesuffix("s")
        return " ".join([name or "you", *also, verb, "on it" if preposition == "on" else "here"])


@dataclass(frozen=True)
class Subjects:
    subjects: SubjectStore
    memory_store: Memories
    amendments: Amendments
    clock: Clock
    tick: Tick

    async def cards(self, person: Person) -> list[Card]:
        """Those last spoken of, latest first."""
        ids = await self.subjects.latest(person.id, LISTED)
        graph = await self._graph(person, ids)
        return [_card(graph, id) for id in ids if graph.name(id)]

    async def card(self, person: Person, id: str) -> Card:
        """For a subject that was merged, the card of the one that it went into."""
        subject = (await self.subjects.get(person.id, [id])).get(id)
        if subject and subject.merged_into:
            return await self.card(person, subject.merged_into)
        graph = await self._graph(person, [id] if subject else [])
        if not graph.name(id):
            raise NotFound("That person, pet, place or project is no longer known.")
        return _card(graph, id)

    async def find(self, person: Person, name: str) -> list[Card]:
        """By any name, or by role, as in "my sister" or "Inês's husband"."""
        text = f"my {role['role']}" if (role := _A_ROLE.fullmatch(name.strip())) else name.strip()
        graph = await self._graph(person, terms=lookup_terms(text))
        meant = [each for each in references(text, graph) if text.endswith(each.said)]
        return [_card(graph, subject.id) for each in meant[-1:] for subject in each.subjects]

    async def memories(self, person: Person, card: Card) -> list[Memory]:
        """What holds of a subject or names it, newest first."""
        names = [set(words.terms(alias.word)) for alias in card.aliases]
        roles = [each.relation.word for each in card.relationships if each.relation.sort == "role"]
        terms = words.terms(" ".join([*(alias.word for alias in card.aliases), *roles]))
        found = await self.memory_store.related(person.id, terms, 2 * _MEMORIES)

        def concerns(memory: Memory) -> bool:
            meant, said = whom(memory, card.graph), set(words.terms(memory.text))
            namesake = bool(meant) and any(name & set(words.terms(memory.subject)) for name in names)
            return meant == {card.subject.id} or (not namesake and any(n and n <= said for n in names))

        held = (m for m in found if m.state_at(self.clock.now()) in ("live", "cold") and not m.muted)
        theirs = [memory for memory in held if memory.kind != "facet" and concerns(memory)]
        return sorted(theirs, key=lambda memory: memory.order, reverse=True)[:_MEMORIES]

    async def picks(self, person: Person, card: Card) -> list[Pick]:
        reason = "About someone or something that was looked up"
        memories = [Pick("memory", reason, memory.id) for memory in await self.memories(person, card)]
        return [*one_hop(card.graph, card.subject.id), *memories]

    async def rename(self, person: Person, id: str, name: str) -> int:
        """The names that it had stay as aliases."""
        card, name = await self.card(person, id), _checked(name)
        entered = await self._enter(person, card, self._by_hand(card, name))
        title = Edit("subject", card.subject.id, "title", card.subject.title, name)
        return await self._amend(person, card, "Renamed", [title, *entered])

    async def add_alias(self, person: Person, id: str, alias: str) -> int:
        """Another name, or a role such as "my sister"."""
        card, alias = await self.card(person, id), _checked(alias)
        if len(card.aliases) >= _MAX_ALIASES:
            raise BadInput(f"A subject can have at most {_MAX_ALIASES} names. Remove one first.")
        relation = self._by_hand(card, alias)
        if role := _A_ROLE.fullmatch(alias):
            relation = replace(relation, sort="role", word=role["role"].lower())
        if not (edits := await self._enter(person, card, relation)):
            raise BadInput("It is already known by that.")
        return await self._amend(person, card, "Given an alias", edits)

    async def strike(self, person: Person, id: str, relation: str) -> int:
        """Mark a name, a role or a link as wrong, however often it is said."""
        card = await self.card(person, id)
        wrong = next(
            (r for r in (*card.aliases, *(t.relation for t in card.relationships)) if r.id == relation), None
        )
        if wrong is None:
            raise NotFound("That is no longer on this page.")
        if list(card.aliases) == [wrong]:
            raise BadInput("That is its only name. Add another first.")
        edits = [Edit("relation", wrong.id, "state", "stands", "struck")]
        if wrong.sort == "name" and name_terms(card.subject.title) == name_terms(wrong.word):
            edits.append(Edit("subject", card.subject.id, "title", card.subject.title, ""))
        return await self._amend(person, card, f"Had a {wrong.sort} removed", edits)

    async def merge(self, person: Person, id: str, into: str) -> int:
        gone, kept = await self.card(person, id), await self.card(person, into)
        old, new = gone.subject.id, kept.subject.id
        if old == new:
            raise BadInput("Choose two different subjects to merge.")
        edits = [Edit("subject", old, "merged_into", None, new)]
        for each in gone.graph.relations:
            edits += [Edit("relation", each.id, "subject", old, new)] * (each.subject == old)
            edits += [Edit("relation", each.id, "other", old, new)] * (each.other == old)
        if not kept.subject.title:  # Or the older of the two names would win.
            edits.append(Edit("subject", new, "title", "", kept.name))
        return await self._amend(person, kept, "Merged with another", edits, old)

    def _by_hand(self, card: Card, name: str) -> Relation:
        return Relation(new_id(), "name", card.subject.id, name, self.clock.now(), SPEAKER, state="void")

    async def _enter(self, person: Person, card: Card, relation: Relation) -> list[Edit]:
        """The edits that would make it stand, if it does not."""
        standing = [*card.aliases, *(each.relation for each in card.relationships if each.current)]
        if any(each.claim == relation.claim for each in standing):
            return []
        await self.subjects.add(person.id, [], [relation], None)
        struck = [r for r in card.graph.relations if r.claim == relation.claim and r.state == "struck"]
        return [Edit("relation", each.id, "state", each.state, "stands") for each in (relation, *struck)]

    async def _amend(
        self, person: Person, card: Card, reason: str, edits: list[Edit], other: str = ""
    ) -> int:
        id = card.subject.id
        amendment = Amendment(about=id, reason=reason, edits=edits, at=self.clock.now(), other=other)
        key = await self.amendments.apply(person.id, amendment)
        graph = await self._graph(person, [id])
        await self.tick.commit(person.id, await reconsider(self.memory_store, person.id, graph, id))
        await self.tick.consolidate(person.id)
        self.tick.broadcast.publish(person.id)
        return key

    async def _graph(
        self, person: Person, ids: Sequence[str] = (), terms: Iterable[str] = ()
    ) -> SubjectGraph:
        return await load_graph(self.subjects, self.memory_store, person.id, self.clock.now(), terms, ids)


def _card(graph: SubjectGraph, id: str) -> Card:
    return Card(graph.subjects[id], graph.name(id), graph.aliases(id), graph.relationships_of(id), graph)


def _checked(name: str) -> str:
    name = checked_name(name, "A name")
    if not name_terms(name):
        raise BadInput("A name needs at least one letter or digit.")
    return name
