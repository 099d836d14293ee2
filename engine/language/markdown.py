"""Putting people's words into Markdown."""

import re

_SYNTAX = re.compile(r"([\\`*_\[\]<>~|&])")
_BEFORE_A_MARKER = re.compile(r"^[ \t]*+(?:(?=[#+=-])|[0-9]{1,9}(?=[.)](?:\s|$)))")


def literal(text: str) -> str:
    """One line of text, kept from being read as Markdown."""
    return _BEFORE_A_MARKER.sub(r"\g<0>\\", _SYNTAX.sub(r"\\\1", text))


def plain(markdown: str) -> str:
    """Undoes `literal`."""
    return re.sub(r"\\(\W|_)", r"\1", markdown)
