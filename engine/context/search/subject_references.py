"""Whom a message refers to, by name or by role, and what else they are called."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from ...language import words
from ...language.common_words import COMMON_WORDS
from ...language.patterns import pattern
from ...language.reading.lexicon import ONE_OF_MANY
from ...language.reading.role_words import ROLE, WHICH, keys_within, name_terms
from ...language.vocabulary import STOP_WORDS
from ...model.subjects import SPEAKER, Relationship, Subject
from ...tick.subject_graph import SubjectGraph

_MAX_WORDS, _MAX_HOLDERS = 64, 4
_WORD = re.compile(r"[^\W_]+")
_ROLE = pattern(rf"(?:\b(?P<owner>my|our|his|her|their)|(?<=\w)'s) (?P<role>(?:{WHICH} )?{ROLE}s?)(?![\w-])")
_AS_AN_ACTOR = pattern(r"\b(?:does|did|is|was|has|can|should|will|about|feed|walk|'s) $")


@dataclass(frozen=True)
class Reference:
    said: str
    """The words that refer to them."""
    subjects: tuple[Subject, ...]
    aliases: tuple[str, ...]
    """The other words that mean the same subjects, and nobody else."""


def lookup_terms(message: str) -> list[str]:
    said = [word for word in dict.fromkeys(_WORD.findall(words.fold(message))) if word not in STOP_WORDS]
    return [
        *(key for match in _ROLE.finditer(message) for key in keys_within(match["role"])),
        *said[:_MAX_WORDS],
    ]


def references(message: str, graph: SubjectGraph, speakers: Collection[str] = ()) -> list[Reference]:
    """`speakers` are those that the message names, whose "her sister" it may mean."""
    named = dict(_names(message, graph))
    found = [
        Reference(message[start:end], subjects, tuple(_aliases(subjects[0], graph)) * (len(subjects) == 1))
        for (start, end), subjects in named.items()
    ]
    ending_at = {end: subjects for (_, end), subjects in named.items()}
    for match in _ROLE.finditer(message):
        owners = [(each.id, "") for each in ending_at.get(match.start(), ())]
        if (match["owner"] or "").lower() in ("my", "our"):
            owners = [(SPEAKER, "")]
        elif not owners:
            owners = [(SPEAKER, name) for name in sorted(speakers)]
        held = [each for of, speaker in owners for each in graph.holders(match["role"], of, speaker)]
        subjects = _distinct(held, graph)
        ending_at[match.end()] = subjects
        if beside := next((each for (start, _), each in named.items() if 0 < start - match.end() <= 2), None):
            ending_at[match.end()] = beside  # "My sister Inês" is not about the other sister.
        elif 0 < len(subjects) <= _MAX_HOLDERS and not _names_a_stranger(message, match.end()):
            names = (alias.word for each in subjects for alias in graph.aliases(each.id))
            vague = match["role"].lower() in ONE_OF_MANY
            found += [] if vague else [Reference(match["role"], subjects, tuple(names))]
    return found


def _names_a_stranger(message: str, at: int) -> bool:
    following = _WORD.match(message, at + 1) if message[at : at + 1] == " " else None
    return following is not None and following[0].istitle() and words.fold(following[0]) not in STOP_WORDS


def _distinct(relationships: list[Relationship], graph: SubjectGraph) -> tuple[Subject, ...]:
    ids = dict.fromkeys(each.relation.subject for each in relationships if each.shown)
    return tuple(graph.subjects[id] for id in ids if graph.name(id))


def _names(message: str, graph: SubjectGraph) -> Iterator[tuple[tuple[int, int], tuple[Subject, ...]]]:
    tokens = list(_WORD.finditer(message))
    folded = tuple(words.fold(token[0]) for token in tokens)
    known = [(s, name_terms(alias.word)) for s in graph.subjects.values() for alias in graph.aliases(s.id)]
    firsts = {terms[0] for _, terms in known if terms}
    for at, token in enumerate(tokens):
        if folded[at] not in firsts:
            continue
        fits = [
            (len(terms) if whole else 1, subject)
            for subject, terms in known
            if (whole := folded[at : at + len(terms)] == terms)
            or (subject.kind == "person" and terms[:1] == (folded[at],))
            if _is_meant_as_a_name(token, subject)
        ]
        if length := max((length for length, _ in fits), default=0):
            subjects = tuple(dict.fromkeys(subject for size, subject in fits if size == length))
            yield (token.start(), tokens[at + length - 1].end()), subjects


def _is_meant_as_a_name(token: re.Match[str], subject: Subject) -> bool:
    """A cat called Miso has nothing to do with miso soup."""
    if token[0][0].isupper() and token.start():
        return True
    if subject.kind in ("person", "place") and words.stem(words.fold(token[0])) not in COMMON_WORDS:
        return True
    text = token.string
    alone = not any(map(str.isalnum, text[: token.start()] + text[token.end() :]))
    return (
        alone
        or text.startswith(("'s", "’s"), token.end())
        or bool(_AS_AN_ACTOR.search(text, 0, token.start()))
    )


def _aliases(subject: Subject, graph: SubjectGraph) -> Iterator[str]:
    yield from (alias.word for alias in graph.aliases(subject.id))
    for relationship in graph.relationships_of(subject.id):
        role = relationship.relation
        if relationship.current and (role.sort, role.subject, role.other) == ("role", subject.id, SPEAKER):
            word = role.word.split()[-1]
            if word not in ONE_OF_MANY and len(graph.holders(word, SPEAKER, role.speaker)) == 1:
                yield word
