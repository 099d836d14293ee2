"""Recognising statements whose absence could do harm.

Rules decide how much is asked of the embedder's probe: next to nothing when a statement spells out what is
at stake, near certainty when it has no telling word. Without a probe, the rules decide alone.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from ..text.words import fold
from . import critical_patterns as patterns
from .critical_languages import SPACED, UNSPACED, Language
from .critical_words import DRUG_ENDINGS, KINDS

_NEEDED_WITH_SIGN = 0.05
_NEEDED_WITH_NAME = 0.25
_NEEDED_WITH_HINT = 0.6
_NEEDED_ALONE = 0.85


def is_critical(text: str, likelihood: float | None) -> bool:
    """Whether forgetting this clause could hurt its speaker or someone in their care.

    `likelihood` is the embedder's `criticality` for it, or None when there is none.
    """
    folded = fold(text).replace("’", "'")
    if not folded.isascii() and _UNSPACED.finds(folded):
        return True
    if _SPACED.finds(folded):
        return True

    outline, dismissals = _DISMISSED.subn(",", _outline(_SPACED.undismissed(folded)))
    signed = bool(_SIGN.search(outline))
    named = bool(_NAMED.search(outline) and _PERSONAL.search(outline) and not _TOPICAL.search(outline))
    if likelihood is None or dismissals:  # A vector also speaks for the words that were dismissed.
        return signed or named
    if signed:
        return likelihood >= _NEEDED_WITH_SIGN
    if named:
        return likelihood >= _NEEDED_WITH_NAME
    return likelihood >= (_NEEDED_WITH_HINT if _HINT.search(outline) else _NEEDED_ALONE)


def _outline(folded: str) -> str:
    """The text as the English patterns read it: "no nuts; ever" is "no ALLERGEN , ever"."""
    words = _WORD.findall(_PAUSE.sub(",", folded.replace("'", "")))
    return " ".join(_kinds(words)).strip(", ")


def _kinds(words: Sequence[str]) -> Iterator[str]:
    at = 0
    while at < len(words):
        kind, size = _longest_phrase(words, at)
        yield kind
        at += size


def _longest_phrase(words: Sequence[str], at: int) -> tuple[str, int]:
    """The kind and length of the phrase that starts here. An unlisted word stands for itself."""
    word = words[at]
    for size in range(_LONGEST_FROM.get(word, 0), 0, -1):
        if kind := _KIND_OF.get(" ".join(words[at : at + size])):
            return kind, size
    return "DRUG" if word.endswith(DRUG_ENDINGS) else word, 1


def _english(alternatives: Iterable[str]) -> re.Pattern[str]:
    either = "|".join(alternatives).replace("~ ", r"(?:\S+ ){0,4}")
    return re.compile(rf"(?<!\S)(?:{either})(?!\S)")


class _Languages:
    """Several languages' patterns, matched at once."""

    def __init__(self, languages: Sequence[Language], edge: str) -> None:
        def compiled(alternatives: Iterable[str]) -> re.Pattern[str]:
            return re.compile(f"{edge}(?:{fold('|'.join(alternatives))}){edge}")

        self._signs = compiled(sign for language in languages for sign in language.signs)
        self._dismissed = compiled(stretch for language in languages for stretch in language.dismissed)

    def finds(self, folded: str) -> bool:
        return bool(self._signs.search(folded) and self._signs.search(self.undismissed(folded)))

    def undismissed(self, folded: str) -> str:
        return self._dismissed.sub(",", folded)


_WORD = re.compile(r"\d+|[^\W\d_]+|,")
_PAUSE = re.compile(r"[;:.!?()—–]| - ")
_KIND_OF = {phrase: kind for kind, phrases in KINDS.items() for phrase in phrases}
_LONGEST_FROM = {words[0]: len(words) for words in sorted(map(str.split, _KIND_OF), key=len)}

_DISMISSED = _english(patterns.DISMISSED)
_SIGN = _english(patterns.SIGNS)
_NAMED = _english(patterns.NAMED)
_HINT = _english(patterns.HINTS)
_TOPICAL = _english(patterns.TOPICAL)
_PERSONAL = _english(patterns.PERSONAL)
_SPACED = _Languages(SPACED, edge=r"\b")
_UNSPACED = _Languages(UNSPACED, edge="")
