"""Cutting text into sentences, as offsets, so that what is quoted is always what was said."""

import re
from collections.abc import Iterator
from itertools import pairwise

from .caches import cached

Range = tuple[int, int]

_MAX_CHARS = 480
_END = re.compile(r"""[.!?…]{1,9}["'”’)\]*]{0,3}(?=\s)|[。！？]{1,9}[」』）]?|\n""")
_NOT_AN_END = re.compile(
    r"(?:\b(?:mr|mrs|ms|dr|prof|st|mt|jr|sr|vs|approx|e\.g|i\.e)|(?-i:(?<![\w'’])[A-HJ-Z])|^[^\S\n]*\d{1,2})\.$",
    re.IGNORECASE | re.MULTILINE,
)
_ASKS = re.compile(
    r"""[?？][\s!"'”’)\]]*+$|^\s*¿"""
    r"|^\s*(?:(?:and|but|so|ok|okay|hey|also),? )?(?:"
    r"(?:what|where|when|who|why|how|which)(?:['’]?s\b| (?:(?!(?:i|we|you|he|she|they|it|my|a) )\w+ ){0,2}"
    r"(?:is|are|was|were|do|does|did|can|could|should|would|will|am|have|has|about)\b)"
    r"|(?:what|who|which|where|why|how) (?!(?:an?|i|we|you|he|she|they|it|my|the|is)\b)"
    r"|(?:do|does|did|can|could|should|would|will|are|is|was|were|am|have) (?:i|you|we|my|there)\b"
    r")[^.!]*$"
    r"|^\s*(?:(?:wat|wot|wut|wht|wen|wher|hw)s?|(?:do|did|can|could|would|will|are|r|have) (?:u|ya)"
    r"|any ?(?:one|body) know)\b"
    r"|(?:n['’]?t|\bnot|\bnever)\b.{0,200}(?<!neither)(?<!nor)(?<!so) (?:am|do|did|have|can|was) i\W*$"
    r"|(?:อะไร|ไหม|มั้ย|ที่ไหน|เมื่อไหร่|ยังไง|อย่างไร|หรือเปล่า|เท่าไหร่|ใคร)(?:ครับ|คะ|นะ)?\s*$|(?:吗|呢|ですか|ますか)。?\s*$|(?:哪|什么|谁|几点|多少|怎么)[^。！]{0,200}+$",
    re.IGNORECASE,
)


def sentences(text: str) -> list[Range]:
    """Where each sentence starts and ends. A line is a sentence, and an endless one is cut at spaces."""
    return list(_sentences(text))


@cached(128)
def _sentences(text: str) -> tuple[Range, ...]:
    cuts = [0]
    for end in _END.finditer(text):
        abbreviated = end[0] == "." and _NOT_AN_END.search(text, max(0, end.start() - 8), end.end())
        if not abbreviated:
            cuts.append(end.end())
    pieces = (
        trimmed(text, *piece) for a, b in pairwise([*cuts, len(text)]) for piece in _bounded(text, a, b)
    )
    return tuple((start, end) for start, end in pieces if start < end)


@cached(128)
def asks(sentence: str) -> bool:
    """Whether a sentence is a question, with or without its question mark."""
    return bool(_ASKS.search(sentence))


def cut_short(text: str, start: int, end: int) -> bool:
    """Whether this is only the first piece of an endless sentence."""
    stop = _END.search(text, start)
    return end - start >= _MAX_CHARS // 2 and (stop.start() if stop else len(text)) > end


def trimmed(text: str, start: int, end: int) -> Range:
    piece = text[start:end]
    start += len(piece) - len(piece.lstrip())
    return start, start + len(piece.strip())


def _bounded(text: str, start: int, end: int) -> Iterator[Range]:
    while end - start > _MAX_CHARS:
        space = text.rfind(" ", start + _MAX_CHARS // 2, start + _MAX_CHARS)
        cut = space if space > 0 else start + _MAX_CHARS
        yield start, cut
        start = cut
    yield start, end
