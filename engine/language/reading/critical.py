"""Recognising statements whose absence could do harm.

Rules accept a statement that spells out what is at stake. For any other they decide how much is asked of the
embedder's probe: the more cues it has, the less.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from ..words import fold
from . import critical_patterns as english
from .critical_languages import SPACED, UNSPACED, Language
from .critical_words import AILMENT_ENDINGS, CUES, DRUG_ENDINGS, KINDS, TELLING_CUES

_NEEDED_WITH_NAME = 0.05
_NEEDED_WITH_CUES = (0.9, 0.7, 0.5, 0.3, 0.15)
"""The likelihood needed with no cue, with one, and so on. Being personal counts as a cue."""

_SHORTEST_AILMENT = 6
_CLIPPED_WORDS = 8
"""A statement this short that names nobody is taken to be about its speaker."""


def is_critical(text: str, likelihood: float | None) -> bool:
    """Whether forgetting this clause could hurt its speaker or someone in their care.

    `likelihood` is the embedder's `criticality` for it, or None when there is none.
    """
    folded = fold(text).replace("’", "'")
    if _SPACED.finds(folded) or (not folded.isascii() and _UNSPACED.finds(folded)):
        return True

    outline, dismissals = english.DISMISSED.subn(",", _outline(_SPACED.undismissed(folded)))
    personal = bool(english.PERSONAL.search(outline))
    if not personal and english.GENERALISING.search(outline):
        return False
    if english.SIGN.search(outline):
        return True
    if english.TOPICAL.search(outline) or (not personal and english.EXPLAINING.search(outline)):
        return False

    words = outline.split()
    if english.NAMED.search(outline) and (personal or len(words) <= _CLIPPED_WORDS):
        return likelihood is None or likelihood >= _NEEDED_WITH_NAME

    cues = {_GROUP_OF[word] for word in words if word in _GROUP_OF}
    # A vector speaks for dismissed words too, so what is left must stand by itself.
    if english.PASSING.search(outline) or (dismissals and len(cues) < 2):
        return False
    if likelihood is None:
        return personal and any(telling <= cues for telling in TELLING_CUES)
    return likelihood >= _NEEDED_WITH_CUES[min(len(cues) + personal, len(_NEEDED_WITH_CUES) - 1)]


def _outline(folded: str) -> str:
    """The text as the English patterns read it: "no nuts; ever" is "no ALLERGEN , ever"."""
    words = _WORD.findall(_PAUSE.sub(",", folded.replace("i'll", "i will").replace("'", "")))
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
    if word.endswith(DRUG_ENDINGS):
        return "DRUG", 1
    return "AILMENT" if len(word) > _SHORTEST_AILMENT and word.endswith(AILMENT_ENDINGS) else word, 1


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
_KIND_OF = {" ".join(_WORD.findall(phrase)): kind for kind, phrases in KINDS.items() for phrase in phrases}
_GROUP_OF = {cue: group for group, cues in CUES.items() for cue in cues}
_LONGEST_FROM = {words[0]: len(words) for words in sorted(map(str.split, _KIND_OF), key=len)}

_SPACED = _Languages(SPACED, edge=r"\b")
_UNSPACED = _Languages(UNSPACED, edge="")
