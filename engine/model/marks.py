"""What a person has made local-only, and the wording that gives it away."""

import math
import re
from collections.abc import Collection, Iterable, Sequence, Set
from dataclasses import dataclass
from functools import cached_property

from ..language import words
from ..language.common_words import COMMON_WORDS
from ..language.patterns import pattern
from ..language.reading.lexicon import ASKED_BY
from ..language.reading.subjects import name_of
from ..language.reading.topics import telling_terms, unlisted_terms
from .memory import Memory

_RESTATES = 0.75
_WORD = re.compile(r"[^\W_]+")
_DOES = pattern(r"\b(?:i|we)(?:'\w+| am| are| have| was| were)? (\w+)")
_PERIODS = frozenset(words.terms("hour week month year"))
_HEADINGS = frozenset[str]().union(*ASKED_BY.values())
_CALENDAR = frozenset(
    words.terms(
        "Monday Tuesday Wednesday Thursday Friday Saturday Sunday January February March April May June "
        "July August September October November December"
    )
)


@dataclass(frozen=True)
class Mark:
    """A memory or a topic that is local-only. It outlives erasure, to go on holding what drew on it."""

    id: str
    memory: str | None = None
    topic: str = ""
    swept: int = 0
    """The revision of the journal up to which its messages have been found."""
    filed_under: str | None = None
    """A topic of the map, whose messages it holds whatever their words."""


@dataclass(frozen=True)
class Link:
    """That one message draws on another, and so is held if that is."""

    message: str
    source: str
    only_own: bool = False
    """Whether it counts only if the source is the person's own message."""


def use_links(reply: str, sources: Iterable[str], *, hosted: bool, standing: bool) -> list[Link]:
    """For an item that a reply used. A hosted model's reply can hold nothing that had not left already."""
    return [] if hosted and standing else [Link(reply, source, only_own=hosted) for source in sources]


def newly_held(links: Iterable[Link], held: Set[str], own: Set[str]) -> set[str]:
    """`own` are the person's own among the held messages."""
    return {link.message for link in links if link.source in (own if link.only_own else held)}


@dataclass(frozen=True)
class Tell:
    """A text gives something away if it has so many of these terms."""

    terms: frozenset[str]
    needed: int

    def shows_in(self, said: Set[str]) -> bool:
        return len(self.terms & said) >= self.needed > 0


@dataclass(frozen=True)
class Reach:
    """A mark, with its memory's later values and rewordings."""

    mark: Mark
    family: Sequence[Memory]

    @cached_property
    def tells(self) -> list[Tell]:
        """All the words of a topic, or what gives away any of the memories."""
        terms = frozenset(words.terms(self.mark.topic))
        return [tell for memory in self.family for tell in _tells(memory)] or [Tell(terms, len(terms))]

    @cached_property
    def hints(self) -> frozenset[str]:
        """Words that point to it, but have other uses too."""
        return frozenset(term for memory in self.family for term in _hints(memory))


def _tells(memory: Memory) -> list[Tell]:
    """Any name, code or medicine in it, or most of its less common words."""
    rare = (memory.claim.terms - COMMON_WORDS - _CALENDAR) or memory.claim.terms
    named = frozenset(term for name in names_in(memory) for term in words.terms(name))
    named |= _hints(memory) if memory.attribute == "medicine" else frozenset[str]()
    return [Tell(named, 1), Tell(rare, math.ceil(_RESTATES * len(rare)))]


def _hints(memory: Memory) -> frozenset[str]:
    text = memory.text
    verbs = words.terms(" ".join(_DOES.findall(text)))
    return frozenset(telling_terms(text)).difference(verbs, unlisted_terms(text), _HEADINGS, _CALENDAR)


def measures(memory: Memory) -> set[str]:
    """What a memory's number is a number of, such as rent. Nothing if it has none."""
    if not any(map(str.isdigit, memory.text)):
        return set()
    worded = {term for term in memory.claim.terms - _CALENDAR if len(term) > 2 and term.isalpha()}
    return (worded - COMMON_WORDS) or worded - _PERIODS


def names_in(memory: Memory) -> list[str]:
    """The names and codes in a memory, as they are written."""
    subject = words.terms(name_of(memory.subject))
    names = {*memory.claim.names, *subject} - _CALENDAR
    found = (w for w in _WORD.findall(memory.text) if _is_code(w) or not names.isdisjoint(words.terms(w)))
    return list(dict.fromkeys(found))


def _is_code(word: str) -> bool:
    return (
        len(word) >= 4 and any(map(str.isdigit, word)) and not re.fullmatch(r"(?:19|20)\d\d|\d\d\D\D", word)
    )


def family(id: str, memories: Collection[Memory]) -> list[Memory]:
    """A memory, its later values, and the rewordings of any of them."""
    ids, size = {id}, 0
    while size < len(ids):
        size = len(ids)
        ids |= {m.successor for m in memories if m.id in ids and m.successor}
        ids |= {m.id for m in memories if m.state == "merged" and m.successor in ids}
    return [memory for memory in memories if memory.id in ids]
