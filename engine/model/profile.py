"""Which memories say who a person is, and which of those make up the profile now."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from ..language.patterns import one_of, pattern
from ..language.reading.subjects import SELF
from .memory import Memory

Aspect = Literal["name", "home", "work", "household", "diet", "background"]

_PLACES: dict[Aspect, int] = {"name": 1, "home": 1, "work": 2, "household": 3, "diet": 1, "background": 2}
"""How many lines each may have, in the order in which they are kept when room is short."""
_SPARE = 3
"""Entries kept beyond those, to step in when one is undone, muted or left out."""
_MAX_CHARS = 140

_I_AM = r"\b(?:i'm|i am|im) (?:now |also |currently |still )?"
_TRADE = one_of(r"""
    \w{3,}(?:ist|ician|ographer|eer), teacher, nurse, doctor, lawyer, architect, designer, developer, manager,
    student, chef, cook, writer, editor, accountant, consultant, analyst, carpenter, plumber, farmer, driver,
    researcher, professor, lecturer, programmer, translator, midwife, vet, pilot, baker, librarian,
    freelancer, surgeon, solicitor, paramedic, officer, worker, assistant, director, founder,
    mechanic, illustrator
""")
_AT_HOME = one_of("wife, husband, partner, girlfriend, boyfriend, fianc[eé]e?, son, daughter, dog, cat")
_FORMS: dict[Aspect, str] = {
    "name": r"\bmy name(?:'s| is) \w|^\W*(?:i'm|i am) (?-i:[A-Z][a-z]+(?: [A-Z][a-z]+)?)\W*$",
    "work": rf"""\bi (?:now |currently )?work (?:at|as|for) \w|{_I_AM}(?:retired|self-employed|studying \w
        |an? (?:[\w-]+ ){{0,2}}{_TRADE}\b)|\bmy job is\b
        |\bi (?:started|got) a (?:new )?job (?:at|as|with)\b""",
    "household": rf"""\b(?:my|our) {_AT_HOME}(?:'s name is| is (?:called|named))\s
        |\b(?:my|our) {_AT_HOME} is (?-i:[A-Z])\w+\W*$|{_I_AM}(?:married|divorced|widowed)\b|\bi live with\b
        |\b(?:i|we) (?:have|adopted) (?:an?|one|two|three|four|\d) (?:[\w-]+ )?
        (?:{_AT_HOME}s?|kids?|child(?:ren)?)\b
        (?! (?:who|that|flap|problem|question))""",
    "diet": rf"{_I_AM}(?:a )?(?:vegan|vegetarian|pesc[ae]tarian|teetotal)\b|\bi keep (?:kosher|halal)\b",
    "background": rf"""{_I_AM}(?:\d\d(?: years old|\W*$)|(?:originally )?from (?-i:[A-Z]))|\bi grew up in\b
        |\bi speak (?-i:[A-Z])|\bmy (?:pronouns are|(?:first|native) language is)\b""",
}
_PATTERNS = {aspect: pattern(form) for aspect, form in _FORMS.items()}


@dataclass(frozen=True)
class ProfileEntry:
    """A memory that could stand in the profile."""

    memory: str
    aspect: Aspect
    said_at: datetime
    left_out: bool = False
    """By the person."""
    usable: bool = True
    """Whether it is live, lasting, not muted and not in every prompt already."""
    successor: str | None = None


def aspect_of(memory: Memory) -> Aspect | None:
    if memory.speaker or memory.kind not in ("fact", "preference") or len(memory.text) > _MAX_CHARS:
        return None
    if memory.subject == SELF and any(slot.name in ("town", "country") for slot in memory.claim.slots):
        return "home"
    return next((aspect for aspect in _FORMS if _PATTERNS[aspect].search(memory.text)), None)


def portrait(entries: Sequence[ProfileEntry]) -> list[ProfileEntry]:
    """The latest of each aspect, and only then the second of any."""
    shown = [entry for entry in _latest_first(entries) if entry.usable and not entry.left_out]
    rows = [[each for each in shown if each.aspect == aspect][:most] for aspect, most in _PLACES.items()]
    return [row[turn] for turn in range(max(_PLACES.values())) for row in rows if turn < len(row)]


def surplus(entries: Sequence[ProfileEntry]) -> list[ProfileEntry]:
    """What can be dropped, so that the profile is as quick to read after years. A person's choice stays."""
    ranked = sorted((e for e in _latest_first(entries) if not e.left_out), key=lambda entry: not entry.usable)
    return [
        entry
        for aspect, most in _PLACES.items()
        for entry in [each for each in ranked if each.aspect == aspect][most + _SPARE :]
    ]


def _latest_first(entries: Sequence[ProfileEntry]) -> list[ProfileEntry]:
    return sorted(entries, key=lambda entry: (entry.said_at, entry.memory), reverse=True)
