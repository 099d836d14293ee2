"""Whether a message names an event or a headline."""

from collections.abc import Sequence

from ..engine.language import words
from ..engine.language.caches import cached

_EVERYDAY = frozenset(
    words.terms("today tomorrow tonight day night week month year time new news next good work appointment")
)


def names(terms: Sequence[str], title: str) -> bool:
    """They share several words and half of the shorter, or one word that is the whole of either."""
    said, written = set(terms) - _EVERYDAY, _terms(title) if terms else frozenset[str]()
    shared, shorter = len(said & written), min(len(said), len(written))
    return shared == shorter == 1 or (shared >= 2 and 2 * shared >= shorter)


@cached(4_096)
def _terms(title: str) -> frozenset[str]:
    return frozenset(words.terms(title)) - _EVERYDAY
