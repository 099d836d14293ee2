"""Telling the lines of a pasted program from the words around and within it."""

import re
from collections.abc import Sequence

from .sentences import Range

_SIGN = re.compile(r"[^A-Za-z\s]")
_FEWEST_WORDS, _MOST_SIGNS = 4, 0.12


def fenced_code(text: str, ranges: Sequence[Range]) -> set[Range]:
    """Those of these ranges, given in order, that are within a fence and do not read as a sentence."""
    found: set[Range] = set()
    fenced = False
    for start, end in ranges if "```" in text else ():
        line = text[start:end]
        if (fenced or line.startswith("```")) and not _is_worded(line):
            found.add((start, end))
        fenced ^= line.count("```") % 2 == 1
    return found


def _is_worded(line: str) -> bool:
    plain = len(line.split()) >= _FEWEST_WORDS and len(_SIGN.findall(line)) <= _MOST_SIGNS * len(line)
    return plain or not line.isascii()
