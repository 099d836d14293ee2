"""Reasoning whose block was opened by the model's chat template, so that only its closing tag shows."""

import re

_TAG = "</think>"
_CLOSING = re.compile(rf"""(?:^[^\S\n]*|(?<=[^\s`"'(“‘])){_TAG}|{_TAG}(?=[^\S\n]*\n)""", re.MULTILINE)
_FENCE = re.compile(r"^ {0,3}```", re.MULTILINE)


def split_unopened(text: str) -> tuple[str, str] | None:
    """The reasoning and the answer. A tag that is quoted, fenced or a word of a sentence closes nothing."""
    for closing in _CLOSING.finditer(text) if _TAG in text else ():
        before = text[: closing.start()]
        if "<think>" in before:
            return None
        if len(_FENCE.findall(before)) % 2 == 0:
            return before.strip(), text[closing.end() :].lstrip()
    return None
