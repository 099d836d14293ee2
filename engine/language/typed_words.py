"""Words typed into a search box. Each finds the words that start with it, and a number however grouped."""

import re

from .vocabulary import STOP_WORDS

GROUPING = ",.' \u00a0\u202f"
"""What may stand between a number's thousands."""
_MAX_WORDS, _MAX_CHARS = 8, 60
_GROUP = rf"(?:[{GROUPING}](?=\d{{3}}(?!\d)))?"
_GROUPED = re.compile(r"\d{1,3}(?:[,.']\d{3})+")
_EDGES = ".,;:!?\"'“”‘’()£$€"


def typed_words(query: str) -> list[str]:
    """In lower case, with numbers as bare digits. Common words count only when there are no others."""
    bare = (word.strip(_EDGES)[:_MAX_CHARS] for word in query.lower().split())
    words = [re.sub(r"\D", "", word) if _GROUPED.fullmatch(word) else word for word in bare if word]
    return ([word for word in words if word not in STOP_WORDS] or words)[:_MAX_WORDS]


def starting(word: str) -> str:
    """A pattern for one typed word, to be matched in any case."""
    if word.isdecimal():
        return rf"(?<!\d){_GROUP.join(word)}"
    return (r"(?<![^\W_])" if word.isascii() else "") + re.escape(word)
