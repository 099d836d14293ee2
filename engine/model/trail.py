"""Where words went: which replies carry a thing on, and which of the person's messages bear on it."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Literal

from ..language import words
from ..language.common_words import COMMON_WORDS
from ..language.particulars import particulars
from ..language.patterns import pattern
from ..language.sentences import asks, sentences
from .embedding import Vector
from .journal import ERASED, Message, Span

Given = Literal["recent", "recalled", "standing"]
"""How a prompt held something: in the recent turns, by recall, or in the block that every prompt has."""
Why = Literal["answered", "leans", "repeats", "continues", "mentions"]

_ADDRESSED = pattern(r"\byou(?:r|rs|rself)?\b")
_POINTS_BACK = pattern(r"\b(?:it|that|this|he|him|his|she|her|they|them|their)\b")
_SELF = pattern(r"\b(?:i|im|me|my)\b")
_GROUPED = re.compile(r"(?<=\d),(?=\d{3}\b)")
_THOUSANDS = re.compile(r"\b(\d{1,3})(?:k| thousand| grand)\b", re.IGNORECASE)
_ANY_NUMBER = re.compile(r"\d\d?|(?:19|20)\d\d|[15]00|1000")
_MOST = 0.6
_BRIEF_WORDS = 25

# Cosines. The less that a prompt held of a thing, the closer a sentence must come to count as repeating it.
_NEAR, _LEANS, _REWORDS, _MENTIONS, _SAYS, _COPIES = 0.3, 0.45, 0.48, 0.55, 0.66, 0.8


@dataclass(frozen=True)
class Found:
    message: Message
    why: Why
    spans: tuple[Span, ...] = ()
    """The sentences that show it. A reply that answered the thing may have none."""


@dataclass(frozen=True)
class Trail:
    """Each list is oldest first, and has replaced messages too."""

    replies: Sequence[Found] = ()
    """Those that answered the thing, lean on it or repeat it."""
    related: Sequence[Found] = ()
    """The person's own messages that continue from it or mention it."""
    answers: Mapping[str, Sequence[Message]] = field(default_factory=dict[str, Sequence[Message]])
    """Every version of the reply to each related message."""
    standing: Set[str] = frozenset()
    """The replies that had it only in the standing block, and show nothing of it."""
    skimmed: int = 0
    """How many replies had it in their prompt and were compared by their words alone."""


@dataclass(frozen=True)
class Sentence:
    span: Span
    text: str
    terms: frozenset[str]

    @property
    def addressed(self) -> bool:
        return bool(_ADDRESSED.search(self.text))


@dataclass(frozen=True, eq=False)
class Thing:
    """One statement that is being followed."""

    source: Message
    terms: frozenset[str]
    rare: frozenset[str]
    """Its terms that are everyday neither in English nor in this person's history."""
    keys: frozenset[str]
    """Its names and sums."""
    vector: Vector | None

    def cosine(self, vector: Vector | None) -> float | None:
        return None if vector is None or self.vector is None else float(self.vector @ vector)


def terms_of(text: str) -> frozenset[str]:
    """A sum is one term, however it is written."""
    plain = _THOUSANDS.sub(r"\g<1>000", _GROUPED.sub("", text.replace(ERASED, " ")))
    return frozenset(words.terms(plain))


def sentences_of(message: Message) -> list[Sentence]:
    texts = ((Span(message.id, a, b), message.text[a:b]) for a, b in sentences(message.text))
    return [Sentence(span, text, terms) for span, text in texts if (terms := terms_of(text))]


def thing(source: Message, text: str, vector: Vector | None, frequent: Set[str]) -> Thing:
    terms = terms_of(text)
    uncommon = frozenset(term for term in terms - COMMON_WORDS if not _ANY_NUMBER.fullmatch(term))
    named = terms_of(" ".join(particulars(f"so {text}")))
    keys = frozenset(term for term in uncommon if term in named or any(map(str.isdigit, term)))
    return Thing(source, terms, (uncommon - frequent) | keys, keys, vector)


def shows(
    it: Thing, sentence: Sentence, vector: Vector | None, given: Given | None, asked: Set[str]
) -> Why | None:
    """What a sentence of a reply shows of a thing. `asked` has the terms of the message that it answers."""
    shared, cosine = it.terms & sentence.terms, it.cosine(vector)
    rare, close = shared & it.rare, cosine or 0.0
    near = cosine is None or cosine >= _NEAR
    most = len(shared) >= max(2, _MOST * len(it.terms)) and bool(rare or len(shared) > 2)
    if (sentence.addressed and (most or close >= _SAYS)) or (most and len(rare - asked) > 1):
        return "repeats"
    if given is None:
        return "repeats" if sentence.addressed and len(rare - asked) > 1 and shared & it.keys else None
    unasked = rare - asked
    if unasked & it.keys or (unasked and near) or (sentence.addressed and close >= _REWORDS):
        return "repeats"
    if given != "standing" and (shared & it.keys or (rare and near) or close >= _LEANS):
        return "leans"
    return None


def copies(retelling: Thing, sentence: Sentence, vector: Vector | None) -> bool:
    """Whether a sentence takes up an earlier reply's wording. It is strict, or the trail would wander."""
    rare = retelling.rare & sentence.terms
    return len(rare) >= max(2, _MOST * len(retelling.rare)) or (retelling.cosine(vector) or 0) >= _COPIES


def bears_on(it: Thing, sentence: Sentence, vectors: Iterable[Vector], *, follows: bool) -> bool:
    """For the person's own sentence. `follows` is whether it comes soon after the thing, in its sitting."""
    cosine = max((each for vector in vectors if (each := it.cosine(vector)) is not None), default=None)
    rare, close = it.rare & sentence.terms, cosine or 0.0
    if follows:
        return bool(rare) or close >= _NEAR
    by_words = len(rare) > 1 or (rare and (cosine is None or cosine >= _NEAR or len(it.rare) <= 2))
    return bool(rare & it.keys or by_words) or close >= _MENTIONS


def points_back(message: Message) -> bool:
    """Whether a message is brief and leans on the turn before it, as "should I tell her?" does."""
    return len(message.text.split()) <= _BRIEF_WORDS and bool(_POINTS_BACK.search(message.text))


def asks_for_self(message: Message) -> bool:
    """A brief question on the person's own account is likely about what they have just said."""
    text = message.text
    return len(text.split()) <= _BRIEF_WORDS and asks(text) and bool(_SELF.search(text))
