"""Whether a message names an event or a headline."""

from collections.abc import Sequence
from functools import lru_cache

from ..engine.text import words

_EVERYDAY = frozenset(words.terms("today tomorrow tonight day week month year time new news next good work"))


def names(terms: Sequence[str], title: str) -> bool:
    """Two shared words are enough. So is one, if it is much of both the message and the title."""
    said, written = set(terms) - _EVERYDAY, _terms(title) if terms else frozenset[str]()
    shared = len(said & written)
    return shared >= 2 or (shared == 1 and len(said) <= 3 and len(written) <= 5)


@lru_cache(maxsize=4_096)
def _terms(title: str) -> frozenset[str]:
    return frozenset(words.terms(title)) - _EVERYDAY
