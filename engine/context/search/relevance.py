"""How closely one memory bears on a message."""

from ...language import words
from ...language.caches import cached
from ...language.reading.subjects import SELF
from ...language.word_forms import filed_forms, is_english
from ...model.memory import Memory
from .query import Query

SURE = 0.45
"""The relevance at which a memory is taken to answer a question."""


def relevance(memory: Memory, query: Query) -> float:
    if query.speakers and memory.speaker not in query.speakers:
        return 0.0
    said, subject = _terms(f"{memory.text} {memory.label}", memory.subject)
    stand_ins = (*query.aliases.items(), *query.forms.items())
    aliased = {term for term, others in stand_ins if not said.isdisjoint(others)}
    shared = len(said.intersection(query.terms) | aliased) / max(1, len(query.terms))
    cosine = memory.cosine(query.vector, query.vector_model)
    score = cosine + 0.15 * shared if cosine else 0.8 * shared
    asked_for = query.asks_memory and memory.attribute in query.attributes
    about_them = bool(subject.intersection(query.all_terms)) if subject else not query.about_others
    return max(score, SURE + score / 2) if asked_for and about_them else score


def shared_domain(memory: Memory, query: Query) -> float:
    """From 0 to 1: how far the two are about the same area of life."""
    if memory.vector is None or memory.vector_model != query.vector_model:
        return 0.0
    if query.domains is None or query.domain is None:
        return 0.0
    return float(query.domain @ query.domains.of(memory.vector))


@cached(4_096)
def _terms(text: str, subject: str) -> tuple[frozenset[str], frozenset[str]]:
    """All that a memory can be asked for by, and the part of that which names its subject."""
    named = frozenset[str]() if subject == SELF else frozenset(words.terms(subject))
    terms = words.index_terms(text)
    return named.union(terms, filed_forms(terms, is_english(text))), named
