"""The part of a message to show in search results."""

import re

from markupsafe import Markup

_LENGTH = 200
_LEAD = 50
"""How much to show before the first match."""
_MAX_WORDS = 20


def excerpt(text: str, query: str) -> Markup:
    """The text around the first of the query's words, with each of them marked."""
    words = _pattern(query)
    first = words.search(text)
    start = first.start() - _LEAD if first and first.end() > _LENGTH and first.start() > _LEAD else 0
    shown = ("…" if start else "") + text[start : start + _LENGTH] + ("…" if text[start + _LENGTH :] else "")
    return Markup().join(
        Markup("<mark>{}</mark>").format(piece) if index % 2 else piece
        for index, piece in enumerate(words.split(shown))
    )


def _pattern(query: str) -> re.Pattern[str]:
    """Short English words would light up half of any text, so they count only as the whole query."""
    words = [word.strip(".,;:!?\"'") for word in query.split()[:_MAX_WORDS]]
    telling = [word for word in words if len(word) > 3 or not word.isascii()] or [query]
    return re.compile(f"({'|'.join(map(re.escape, telling))})", re.IGNORECASE)
