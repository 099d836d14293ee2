"""From what a message says to rows: deciding whom each name, role and pronoun means."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from ..language.reading.lexicon import ONE_OF_MANY
from ..language.reading.relations import Said, Who
from ..language.reading.role_words import BY_BIRTH, keys_within, name_terms, role_key
from ..language.sentences import Range
from ..model.journal import Message, Span
from ..model.memory import Memory, memory_id
from ..model.subjects import SPEAKER, Relation, Sort, Subject, wording_of
from ..tick.subject_graph import SubjectGraph


def terms_in(said: Said) -> Iterator[str]:
    """What to look up before it can be resolved."""
    for who in (said.subject, said.other):
        yield from name_terms(who.name)[:1]
        yield from keys_within(who.role) if who.role else ()
    yield from keys_within(said.word) if said.sort == "role" else ()


@dataclass
class Resolver:
    """Takes one message's sayings in order, since each may introduce somebody for the next."""

    message: Message
    graph: SubjectGraph
    speakers: Collection[str]
    """The people in the conversation, who are not its subjects."""
    edited: Memory | None = None
    """The memory whose new wording is being read, if it is not the message."""
    subjects: dict[str, Subject] = field(default_factory=dict[str, Subject])
    relations: dict[str, Relation] = field(default_factory=dict[str, Relation])
    _last: tuple[str, int] | None = None
    """Whom "she" would be, and in which sentence they came up."""

    def take(self, said: Said, sentence: int, offset: int) -> None:
        is_role = said.sort == "role"
        other = self._resolve(said.other, sentence)
        role = (said.word, other.id if other else SPEAKER) if is_role else (said.subject.role, SPEAKER)
        subject = self._resolve(said.subject, sentence, *role)
        if subject is None or other is None or subject.id == other.id:
            return
        for who, each in ((said.subject, subject), (said.other, other)):
            if who.name:
                self.subjects[each.id] = each
                self._add("name", each.id, who.name, SPEAKER, who.at, offset)
        self._add(said.sort, subject.id, said.word, other.id, said.at, offset, ends=said.ends)
        self._last = (subject.id, sentence) if subject.id != SPEAKER else self._last
        known = {each.id: each for each in self.graph.relations} | self.relations
        self.graph = replace(
            self.graph,
            subjects={**self.graph.subjects, **self.subjects},
            relations=sorted(known.values(), key=lambda each: each.said_at),
        )

    def _resolve(self, who: Who, sentence: int, role: str = "", of: str = SPEAKER) -> Subject | None:
        """None if it could be either of two."""
        graph, message = self.graph, self.message
        if who.pronoun:
            return graph.subjects.get(self._last[0]) if self._last and sentence - self._last[1] <= 1 else None
        if not (who.name or who.role):
            return Subject(SPEAKER, "person")
        if not who.name:
            held = graph.holders(who.role, SPEAKER, message.speaker, message.said_at)
            alone = len(held) == 1 and who.role not in ONE_OF_MANY
            return graph.subjects.get(held[0].relation.subject) if alone else None
        if name_terms(who.name) in map(name_terms, self.speakers):
            return None
        kinds = ("person", "pet") if who.kind == "person" and not role else (who.kind,)
        found = [each for each in graph.named(who.name) if each.kind in kinds]
        found = self._with_role(found, role, of) if role else found
        if found or who.known:
            return found[0] if len(found) == 1 else None
        return Subject(memory_id(message.id, f"{who.kind} {role and role_key(role)} {who.name}"), who.kind)

    def _with_role(self, namesakes: Sequence[Subject], role: str, of: str) -> list[Subject]:
        """Tom the brother is not Tom the colleague, though a colleague may well be a friend."""
        keys = keys_within(role)
        held: dict[str, set[str]] = {each.id: set() for each in namesakes}
        for each in self.graph.relations:
            if (each.sort, each.other, each.speaker) == ("role", of, self.message.speaker):
                held.get(each.subject, set()).add(each.term)
        return [s for s in namesakes if any(keys_within(key) & keys for key in held[s.id])] or [
            s for s in namesakes if not held[s.id] or BY_BIRTH.isdisjoint(held[s.id] | keys)
        ]

    def _add(
        self, sort: Sort, subject: str, word: str, other: str, at: Range, offset: int, *, ends: bool = False
    ) -> None:
        message = self.message
        span = Span(message.id, offset + at[0], offset + at[1])
        # By its words, so that reading a message again adds nothing, even after a merge or an erasure.
        id = memory_id(message.id, f"{sort} {word} {message.text[span.start : span.end]}")
        wording = wording_of(self.edited) if self.edited else ""
        if self.edited:
            id, span = memory_id(wording, id), self.edited.spans[0]
        if (twin := self.relations.get(id)) and twin.subject != subject:
            id = memory_id(id, subject)
        self.relations.setdefault(
            id,
            Relation(
                id, sort, subject, word, message.said_at, other, message.speaker, span, ends, wording=wording
            ),
        )
