"""Telling English, the one language in which the fitted reader's "no" can be trusted, from the rest."""

import re

from .common_words import COMMON_WORDS
from .vocabulary import ENGLISH_STOP_WORDS
from .words import stem

_WORD = re.compile(r"[^\W\d_]+")
_COUNTED_TWICE = ("i", "my", "we")
_TELLING_THOUGH_SHORT = (*_COUNTED_TWICE, "is", "it", "of", "if")
_SAMPLE_CHARS = 400


def is_english(text: str) -> bool:
    """Whether over a third of its words are everyday English. Names, and most short words, tell nothing."""
    found = _WORD.findall(text[:_SAMPLE_CHARS])
    unnamed = [word.lower() for at, word in enumerate(found) if not (at and word[1:] and word.istitle())]
    telling = [word for word in unnamed if word[2:] or word in _TELLING_THOUGH_SHORT or not word.isascii()]
    known = sum(word in ENGLISH_STOP_WORDS or stem(word) in COMMON_WORDS for word in telling)
    known += sum(word in _COUNTED_TWICE for word in telling)
    return 3 * known > len(telling) if telling else text.isascii()
