"""Whether someone writes in a language other than English."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module

from ...engine.language.english import is_english

_MESSAGES_NEEDED = 3
_CONFIDENCE = 0.4
_CHARS_READ = 300
_NOT_ANOTHER = ("en", "pcm", "zxx")
"""Casual English passes for Nigerian Pidgin, and zxx is no language at all."""


def in_another_language(texts: Sequence[str]) -> bool:
    """Only if several, and a third of all, are surely in the same one: a paste or a lesson is not enough."""
    needed = max(_MESSAGES_NEEDED, len(texts) / 3)
    doubtful = [text[:_CHARS_READ] for text in texts if not is_english(text)]
    if len(doubtful) < needed:
        return False  # Spares those who write English the identifier, which takes a second and 80 MB.
    found = Counter(language for text in doubtful if (language := _other_language(text)))
    return max(found.values(), default=0) >= needed


def _other_language(text: str) -> str:
    language, confidence = _identifier()(text)
    return language if confidence >= _CONFIDENCE and language not in _NOT_ANOTHER else ""


@cache
def _identifier() -> Callable[[str], tuple[str, float]]:
    langid = import_module("py3langid.langid")  # It has no types, and most servers never need it.
    return langid.LanguageIdentifier.from_model_file(langid.MODEL_FILE, norm_probs=True).classify
