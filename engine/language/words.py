"""The terms that a text is found by, in any script.

Words are folded for case and Latin accents, and English ones are stemmed. Thai and CJK have no
spaces to cut at, so they are indexed as short overlapping pieces.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from snowballstemmer.english_stemmer import EnglishStemmer  # pyright: ignore[reportMissingTypeStubs]

from .caches import cached
from .vocabulary import IRREGULAR, STOP_WORDS, UNSPACED_STOP_WORDS

_THAI = "\u0e01-\u0e4e\u0e81-\u0ecd\u1000-\u103f\u1780-\u17d3"  # With Lao, Burmese and Khmer.
_HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
_CJK = _HAN + "\u3041-\u30fa\u30fc\uac00-\ud7a3"
_MARKS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff"  # Which \w would cut at.
_RUN = re.compile(f"(?P<thai>[{_THAI}]+)|(?P<cjk>[{_CJK}]+)|(?:[^\\W_{_THAI}{_CJK}]|[{_MARKS}])+")
_ASCII_RUN = re.compile("[a-z0-9]+")
_IDEOGRAPH = re.compile(f"[{_HAN}\uac00-\ud7a3]")
_ACCENT = re.compile("(?<=[a-zα-ω])[\u0300-\u036f]+")
_CLITIC = re.compile(r"(?<=\w)['’](?:s|m|d|ll|ve|re)\b|\b\w{2,6}n['’]t\b")
_JOINED = re.compile(r"\b([a-z]{1,12})-([a-z]{1,12})\b")
_UNSPACED_STOP = re.compile("|".join(sorted(UNSPACED_STOP_WORDS, key=len, reverse=True)))
_STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})
_MAX_TERM_CHARS = 40
_BRIEF_CHARS = 300


def fold(text: str) -> str:
    """The text without case or Latin accents. Marks that tell words apart elsewhere are kept."""
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", text).casefold()
    return unicodedata.normalize("NFC", _ACCENT.sub("", decomposed)).translate(_STROKED)


def index_terms(text: str) -> list[str]:
    """Every term that should find this text."""
    return list(_terms(fold(text), thai_sizes=(2, 3)))


def terms(text: str) -> list[str]:
    """The distinct terms that carry this text's meaning, in order: what to search for."""
    return list(_brief_terms(text) if len(text) <= _BRIEF_CHARS else _distinct_terms(text))


def _distinct_terms(text: str) -> tuple[str, ...]:
    folded = fold(text)
    telling = folded if folded.isascii() else _UNSPACED_STOP.sub(" ", folded)
    return tuple(dict.fromkeys(_terms(telling, thai_sizes=(3,))))


_brief_terms = cached(20_000)(_distinct_terms)


def unspaced_terms(text: str) -> list[str]:
    """The Thai and CJK terms of a text, common words included, for when nothing else is left."""
    return [term for term in dict.fromkeys(_terms(fold(text), thai_sizes=(3,))) if not term.isascii()]


def is_unspaced(term: str) -> bool:
    """Whether it is a piece of Thai or CJK, and not a word."""
    return bool((run := _RUN.match(term)) and run.lastgroup)


@cached(50_000)
def stem(word: str) -> str:
    if not (word.isascii() and word.isalpha()):
        return word
    stemmer: Any = EnglishStemmer()  # One each time, because it keeps state and threads share this.
    return stemmer.stemWord(IRREGULAR.get(word, word))


def _terms(folded: str, thai_sizes: tuple[int, ...]) -> Iterator[str]:
    bare = _CLITIC.sub("", folded) if "'" in folded or "’" in folded else folded
    if bare.isascii():
        yield from [stem(run[:_MAX_TERM_CHARS]) for run in _ASCII_RUN.findall(bare) if run not in STOP_WORDS]
    else:
        yield from _terms_in_any_script(bare, thai_sizes)
    if "-" in folded:  # So that "wi-fi" and "wifi" meet.
        yield from (stem(first + second) for first, second in _JOINED.findall(folded))


def _terms_in_any_script(text: str, thai_sizes: tuple[int, ...]) -> Iterator[str]:
    for run in _RUN.finditer(text):
        if run["thai"]:
            for size in thai_sizes:
                yield from _pieces(run[0], size)
        elif run["cjk"]:
            yield from _pieces(run[0], 2)
            yield from _IDEOGRAPH.findall(run[0])
        elif run[0] not in STOP_WORDS:
            yield stem(run[0][:_MAX_TERM_CHARS])


def _pieces(run: str, size: int) -> Iterator[str]:
    return (run[start : start + size] for start in range(max(1, len(run) - size + 1)))
