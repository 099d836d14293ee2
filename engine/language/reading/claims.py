"""What code can compare in two statements: their terms, numbers, names and negation."""

import re
from dataclasses import dataclass
from datetime import date

from .. import dates, words
from ..caches import cached
from ..calendar_words import NUMBER_WORDS
from ..patterns import pattern
from .lexicon import FILLER
from .subjects import SELF

_NEGATED = pattern(r"n't\b|\b(?:not|never|no|dont|cant|cannot|doesnt|isnt|wont|hate[sd]?|dislikes?)\b")
_NUMBER = pattern(rf"(?<![^\W_])(?:\d+(?:[.,:]\d+)*|(?:{'|'.join(NUMBER_WORDS)}|once|twice)\b)")
_NAME = re.compile(r"(?<=[\w,] )(?!I\b)[A-ZÀ-Þ]\w+")
_UNIT = re.compile(r"(?<=\d)(?=[a-z]{1,3}\b)")
_WHEN_SAID = pattern(r"ago|last|yesterday|today|this|tonight")
_ANY_DAY = date(2000, 6, 15)


@dataclass(frozen=True)
class Claim:
    terms: frozenset[str]
    """Those of what it says, less its subject and when it happened."""
    numbers: frozenset[str]
    names: frozenset[str]
    negated: bool


@cached(20_000)
def read_claim(text: str, subject: str) -> Claim:
    for each in reversed(dates.mentions(text, _ANY_DAY)):
        if _WHEN_SAID.search(text, each.start, each.end):
            text = f"{text[: each.start]}…{text[each.end :]}"
    whom = frozenset(words.terms(subject) if subject != SELF else ())
    return Claim(
        terms=frozenset(map(_in_digits, words.terms(_UNIT.sub(" ", text)))) - FILLER - whom,
        numbers=frozenset(map(_in_digits, _NUMBER.findall(text))),
        names=frozenset(words.stem(words.fold(name)) for name in _NAME.findall(text)) - whom,
        negated=is_negated(text),
    )


def is_negated(text: str) -> bool:
    return bool(_NEGATED.search(text))


def _in_digits(word: str) -> str:
    word = word.lower()
    return str({"once": 1, "twice": 2, **NUMBER_WORDS}.get(word, word)).replace(",", "")
