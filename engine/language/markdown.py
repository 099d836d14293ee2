"""Putting people's words into Markdown."""

import re

_SYNTAX = re.compile(r"([\\`*_\[\]<>~|&])|^([#+=-])|(?<=^\d)([.)])|(?<=^\d\d)([.)])")


def literal(text: str) -> str:
    """One line of text, kept from being read as Markdown."""
    return _SYNTAX.sub(lambda match: "\\" + match[0], text)


def plain(markdown: str) -> str:
    """Undoes `literal`."""
    return re.sub(r"\\(\W|_)", r"\1", markdown)
