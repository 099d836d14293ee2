"""Whether two memories are about one subject, given who is known to be who."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..language import words
from ..language.reading.lexicon import ONE_OF_MANY
from ..language.reading.role_words import ROLE, WHICH, keys_within
from ..language.reading.subjects import SELF, SOMEONE, same_subject
from ..model.memory import Memory
from ..model.subjects import SPEAKER
from .subject_graph import SubjectGraph

_ROLE_AND_NAME = re.compile(rf"(?:other )?(?P<role>(?:{WHICH} )?{ROLE}(?= |$))? ?(?P<name>.*)")


def lookup_terms(memory: Memory) -> list[str]:
    role, name = _parts(memory)
    return [*(keys_within(role) if role else ()), *name.split()[:1]]


def whom(memory: Memory, graph: SubjectGraph) -> set[str]:
    """The subjects that a memory could be about."""
    role, name = _parts(memory)
    held = graph.holders(role, SPEAKER, memory.speaker, memory.said_at) if role else []
    holders = {each.relation.subject for each in held}
    if not name:
        return set() if role in ONE_OF_MANY or memory.subject.startswith("other ") else holders
    named = {each.id for each in graph.named(name) if each.kind in ("person", "pet")}
    return named & holders if role else named


def alias_terms(memory: Memory, graph: SubjectGraph) -> list[str]:
    """The other words under which memories of the same subject may be filed."""
    ids = whom(memory, graph)
    said = (each.word for each in graph.relations if each.subject in ids and each.sort != "link")
    return words.terms(" ".join(dict.fromkeys(said))) if len(ids) == 1 else []


def as_seen_from(memory: Memory, others: Sequence[Memory], graph: SubjectGraph) -> list[Memory]:
    """The others, with subjects that compare with this memory's as they should. For judging, not storing."""
    own = whom(memory, graph)

    def seen(other: Memory) -> Memory:
        theirs = whom(other, graph)
        if not (own and theirs):
            return other
        one = own == theirs and len(own) == 1
        if one == same_subject(memory.subject, other.subject):
            return other
        return replace(other, subject=memory.subject if one else SOMEONE)

    return [seen(other) for other in others] if own else list(others)


def _parts(memory: Memory) -> tuple[str, str]:
    match = memory.subject not in (SELF, SOMEONE) and _ROLE_AND_NAME.match(memory.subject)
    return (match["role"] or "", match["name"]) if match else ("", "")
