"""Whether what a person says is about something local-only: it mentions that, or carries on from it."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from functools import cached_property

from ..language import words
from ..language.common_words import COMMON_WORDS
from ..language.english import is_english
from ..language.patterns import pattern
from ..language.reading.topics import phrases, telling_terms
from ..language.sentences import asks, sentences
from .embedding import Vector
from .journal import SITTING_GAP, Message
from .marks import Tell
from .trail import points_back

_READ_CHARS, _READ_SENTENCES, _SENTENCE_CHARS = 4_000, 12, 400
_FEW_TERMS = 6

# Cosines, each for a sentence in which the person speaks of themselves, and for any other.
_BY_MEANING, _WITH_A_HINT, _CARRIES_ON = (0.44, 0.55), (0.2, 0.4), (0.22, 0.38)
_RELATED = 0.3
_BOTH_FOREIGN = 0.2
"""An English model puts any two sentences of another language about this much closer."""

_PERSONAL = pattern(r"\b(?:i|me|my|myself|we|us|our)\b")
_NUMBER = pattern(r"\d")
_A_THING = pattern(r"\ban? (?!lot\b|bit\b|little\b|few\b)\w")
_SOMEONE = pattern(r"\b(?:he|him|his|she|her)\b")
_TAKES_AS_KNOWN = pattern(r"""
    ^\W*(?:and|but|so|what (?:if|about)|(?:do|does|did|is|are|was|were|will|would|can|could|should)(?= the\b))
    \b(?: \w+){0,2} the(?: [\w'’]+){1,4}\W*$
""")
"""A brief follow-up about "the" something, which only the talk before it can explain."""
_LOOKS_UP = pattern(r"""
    (?:which|what|where|who|when|how (?:much|many))(?: \w+){0,2} (?:do|did|am|was) i (?!do\b)
    \w+(?: \w+){0,4}\W*$
""")
_NEW_SUBJECT = pattern(r"""
    ^\W*(?:\w+\W+){0,3}?(?:by the way|btw|unrelated|separately|on another note|something (?:else|different)
    |(?:new|different|another) (?:subject|topic)|chang\w+ (?:of |the )?(?:subject|topic))\b
""")


@dataclass(frozen=True, eq=False)
class Wording:
    text: str
    vector: Vector | None = None

    @cached_property
    def personal(self) -> bool:
        return bool(_PERSONAL.search(self.text))

    @cached_property
    def english(self) -> bool:
        return is_english(self.text)

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(words.index_terms(self.text))

    def nearness(self, others: Iterable["Wording"]) -> float | None:
        """To the closest of them. None if there are no vectors to compare."""
        cosines = (
            float(self.vector @ other.vector) - _BOTH_FOREIGN * (not (self.english or other.english))
            for other in others
            if self.vector is not None and other.vector is not None
        )
        return max(cosines, default=None)

    def reaches(self, others: Iterable["Wording"], bar: tuple[float, float]) -> bool:
        return (self.nearness(others) or 0) >= bar[not self.personal]


@dataclass(frozen=True, eq=False)
class Said:
    """A message, as it is compared."""

    message: Message
    terms: Set[str]
    sentences: Sequence[Wording] = ()
    """The first few, and only of the person's own words."""
    updates: Set[str] = frozenset()
    """The memories that it reads as a later value of."""


@dataclass(frozen=True, eq=False)
class Secret:
    """What one mark keeps, in each wording and value that it has had."""

    wordings: Sequence[Wording]
    memories: Set[str]
    tells: Sequence[Tell]
    hints: Set[str]
    measures: Set[str]
    """The words that say what its number is a number of."""

    def mentioned_in(self, said: Said) -> bool:
        if any(tell.shows_in(said.terms) for tell in self.tells) or said.updates & self.memories:
            return True
        return any(map(self._meant_by, said.sentences))

    def continued_by(self, said: Said, before: Sequence[Said]) -> bool:
        """`before` is the exchange just before it, which was about the secret."""
        message, text = said.message, said.message.text[:_READ_CHARS]
        if message.said_at - before[-1].message.said_at > SITTING_GAP or _NEW_SUBJECT.search(text):
            return False
        own = {term for each in said.sentences for term in telling_terms(each.text)}
        if own & self.hints or any(own & each.terms for each in before):
            return True
        near = [*self.wordings, *(sentence for each in before for sentence in each.sentences)]
        if any(sentence.reaches(near, _CARRIES_ON) for sentence in said.sentences):
            return True
        if _SOMEONE.search(text) and points_back(message):
            return True
        if _TAKES_AS_KNOWN.match(text) and not any(phrase.is_name for phrase in phrases(text)):
            return True
        return not _has_a_subject(said, own, leaning=points_back(message))

    def likeness(self, said: Said) -> float:
        """Above 0 for a message that is worth offering to the person."""
        near = max((each.nearness(self.wordings) or 0 for each in said.sentences), default=0)
        return near + 1 if self.hints & said.terms else near - _RELATED

    def _meant_by(self, sentence: Wording) -> bool:
        if sentence.personal and self.measures & sentence.terms and _NUMBER.search(sentence.text):
            return True
        if self.hints.isdisjoint(sentence.terms):
            everyday = asks(sentence.text) and sentence.terms <= COMMON_WORDS
            idle = everyday or _LOOKS_UP.match(sentence.text)  # It asks for a fact, and gives none away.
            return not idle and sentence.reaches(self.wordings, _BY_MEANING)
        unmeasured = sentence.nearness(self.wordings) is None
        return sentence.personal if unmeasured else sentence.reaches(self.wordings, _WITH_A_HINT)


def own_sentences(message: Message) -> list[tuple[int, int]]:
    if message.role != "user" or message.file:
        return []
    found = sentences(message.text[:_READ_CHARS])[:_READ_SENTENCES]
    return [(start, min(end, start + _SENTENCE_CHARS)) for start, end in found]


def _has_a_subject(said: Said, telling: Set[str], *, leaning: bool) -> bool:
    """Whether it names something. One that leans on the last turn may name one thing and still do so."""
    named = {
        phrase.terms[-1]
        for each in said.sentences
        for phrase in phrases(each.text)
        if phrase.is_name or phrase.is_noun or phrase.has_article
    }
    things = max(len(named), sum(len(_A_THING.findall(each.text)) for each in said.sentences))
    if leaning and any(each.personal for each in said.sentences):
        return things > 1
    return things > 0 or len(telling) > 1 or len(said.terms) > _FEW_TERMS
