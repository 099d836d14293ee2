"""The terms by which memories are filed and looked up."""

from collections.abc import Iterable

from ..language import words
from ..language.reading.lexicon import KINDS, stems
from ..language.reading.roles import role_holder
from ..language.reading.slot_forms import ASKED_BY
from ..language.reading.subjects import SELF
from .memory import Memory


def filing_terms(memory: Memory) -> list[str]:
    """Its words, and tags that make memories meet when they fill one slot in different words."""
    claim = memory.claim
    slots = [name for slot in claim.slots for name in (slot.name, *slot.clears)]
    slots += [holder[0]] if (holder := role_holder(memory.text)) else []
    subject = [] if memory.subject == SELF else words.terms(memory.subject)
    choices = (_tag("choice", name) for name in claim.choices if name != "number")
    tags = [*(_tag("slot", name) for name in slots), *choices]
    return list(dict.fromkeys([*tags, *subject, *sorted(claim.kinds), *words.index_terms(memory.text)]))


def slots_asked_for(terms: Iterable[str]) -> list[str]:
    asked = set(terms)
    return [name for name, wording in ASKED_BY.items() if asked & stems(wording)]


def asking_terms(terms: Iterable[str]) -> list[str]:
    terms = list(terms)
    kinds = [kind for kind, members in KINDS.items() if members.intersection(terms)]
    return [*(_tag("slot", name) for name in slots_asked_for(terms)), *kinds, *terms]


def _tag(sort: str, name: str) -> str:
    return "_".join([sort, *name.split()])
