"""The numbers, names and dates in a text: what a paraphrase must neither lose nor make up."""

import re

from .calendar_words import MONTHS, NUMBER_WORDS, WEEKDAYS
from .common_words import COMMON_WORDS
from .sentences import sentences
from .vocabulary import STOP_WORDS
from .words import fold, stem

_TOKEN = re.compile(r"\d+(?:[.,:]\d+)*|[^\W\d_]+")
_THOUSANDS = re.compile(r",(?=\d{3}\b)")
_CALENDAR = frozenset(name.lower() for name in (*MONTHS, *WEEKDAYS)) - {"may", "march"}
_RELATIVE = frozenset(["yesterday", "tomorrow"])
_NOT_NAMES = frozenset(["i", "user", "assistant", "ok"])


def tokens(text: str) -> set[str]:
    """Every word and number, in the form in which `particulars` gives them."""
    return {_normal(token) for token in _TOKEN.findall(text)}


def particulars(text: str) -> set[str]:
    """A capital that opens a sentence marks a name only if the word looks like no ordinary one."""
    found: set[str] = set()
    for start, end in sentences(text):
        for place, token in enumerate(_TOKEN.findall(text, start, end)):
            word = _normal(token)
            ordinary = word in STOP_WORDS or stem(word) in COMMON_WORDS or word.endswith(("ly", "ing", "ed"))
            named = token[0].isupper() and word not in _NOT_NAMES and (place > 0 or not ordinary)
            if named or word[0].isdigit() or word in _CALENDAR or word in _RELATIVE:
                found.add(word)
    return found


def _normal(token: str) -> str:
    word = fold(token)
    return str(NUMBER_WORDS.get(word, _THOUSANDS.sub("", word))) or token
