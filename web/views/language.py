"""Whether someone writes in a language other than English."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module

from ...engine.language.vocabulary import ENGLISH_STOP_WORDS

_MESSAGES_NEEDED = 3
_CONFIDENCE = 0.4
_CHARS_READ = 300
_PLAINLY_ENGLISH = 0.3
"""The share of a message's words that are English stop words."""
_NOT_ANOTHER = ("en", "pcm", "zxx")
"""Casual English passes for Nigerian Pidgin, and zxx is no language at all."""


def in_another_language(texts: Sequence[str]) -> bool:
    """Only if several, and a third of all, are surely in the same one: a paste or a lesson is not enough."""
    needed = max(_MESSAGES_NEEDED, len(texts) / 3)
    doubtful = [start for text in texts if not _plainly_english(start := text[:_CHARS_READ])]
    if len(doubtful) < needed:
        return False
    found = Counter(filter(None, map(_other_language, doubtful)))
    return max(found.values(), default=0) >= needed


def _plainly_english(text: str) -> bool:
    """Spares those who write English the identifier, which takes a second to load and 80 MB to hold."""
    words = [word.strip(".,!?").replace("’", "'").partition("'")[0] for word in text.lower().split()]
    return sum(word in ENGLISH_STOP_WORDS for word in words) >= _PLAINLY_ENGLISH * len(words)


def _other_language(text: str) -> str:
    language, confidence = _identifier()(text)
    return language if confidence >= _CONFIDENCE and language not in _NOT_ANOTHER else ""


@cache
def _identifier() -> Callable[[str], tuple[str, float]]:
    langid = import_module("py3langid.langid")  # It has no types, and most servers never need it.
    return langid.LanguageIdentifier.from_model_file(langid.MODEL_FILE, norm_probs=True).classify
