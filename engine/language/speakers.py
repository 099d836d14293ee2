"""Speakers' names in a conversation between several people."""

import re
from collections.abc import Sequence

from .caches import cached


def without_names(text: str, speakers: Sequence[str]) -> str:
    """Speakers' names are in most of their conversation's lines, and drown what each is about."""
    return (naming(*speakers).sub("", text).strip() or text) if speakers else text


@cached(256)
def naming(*names: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, names))})(?:['’]s)?\b ?", re.IGNORECASE)
