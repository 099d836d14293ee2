"""What a person talks about: the uncommon nouns in their own sentences."""

import re
from collections.abc import Sequence

from .. import words
from ..common_words import COMMON_WORDS
from ..patterns import pattern
from ..sentences import Range
from ..vocabulary import STOP_WORDS
from .lexicon import RELATIONS, stems

_WORD = re.compile(r"[A-Za-zÀ-ɏ]{4,}(?![\w'’])")
_NOT_A_NOUN = pattern(r"(?:ly|[^e]ed|est|ful|ous|ive|able|less|ish)$")
_MAX_TOPICS = 16
_ROUTINE = stems("""
    school college kitchen bedroom bathroom shop store supermarket street road train station traffic
    shift holiday birthday meal snack clothes laundry bill table window chair lesson
""")
"""What comes up in most lives, and so says nothing about this one."""

_UNREMARKABLE = COMMON_WORDS | _ROUTINE


def topics(text: str, own: Sequence[Range]) -> dict[str, Range]:
    """Each topic's term, and where it first stands. Kin are left out: they are people, not pastimes."""
    found: dict[str, Range] = {}
    for start, end in own:
        for match in _WORD.finditer(text, start, end):
            word = words.fold(match[0])
            plain = word in STOP_WORDS or word in RELATIONS or words.stem(word) in _UNREMARKABLE
            if not (plain or _NOT_A_NOUN.search(word)) and len(found) < _MAX_TOPICS:
                found.setdefault(words.stem(word), match.span())
    return found


def opens_a_sentence(text: str, start: int) -> bool:
    return text[:start].rstrip(" ")[-1:] in ".!?\n"


def spelling(uses: Sequence[tuple[str, Range]]) -> str:
    """A topic's word, from texts that use it, oldest first. Opening a sentence does not make it a name."""
    for text, (start, end) in reversed(uses):
        if not opens_a_sentence(text, start):
            return text[start:end]
    text, (start, end) = uses[-1]
    return text[start:end].lower()
