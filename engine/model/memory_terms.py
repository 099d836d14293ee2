"""The terms by which memories are filed and looked up."""

from collections.abc import Iterable

from ..language import words
from ..language.reading.lexicon import ASKED_BY
from ..language.reading.subjects import SELF
from ..language.word_forms import filed_forms, is_english
from .memory import Memory


def filing_terms(memory: Memory) -> list[str]:
    """Its words, and a tag that makes memories meet when they speak of one attribute in different words."""
    subject = [] if memory.subject == SELF else words.terms(memory.subject)
    tags = [] if memory.attribute == "other" else [attribute_tag(memory.attribute)]
    return list(dict.fromkeys([*tags, *subject, *words.index_terms(f"{memory.text} {memory.label}")]))


def filing_keys(memory: Memory) -> list[str]:
    """Its terms, and the keys by which other forms of its words find it."""
    return [*filing_terms(memory), *filed_forms(words.index_terms(memory.text), is_english(memory.text))]


def attributes_asked_for(terms: Iterable[str]) -> list[str]:
    asked = set(terms)
    return [attribute for attribute, wording in ASKED_BY.items() if asked & wording]


def asking_terms(terms: Iterable[str]) -> list[str]:
    terms = list(terms)
    return [*map(attribute_tag, attributes_asked_for(terms)), *terms]


def attribute_tag(attribute: str) -> str:
    return f"attribute_{attribute}"
