"""Writing regular expressions that stay readable."""

import re

_COMMA = re.compile(r",(?!\d*\})")
_CLASS_OR_APOSTROPHE = re.compile(r"\\.|\[(?:\\.|[^\]]){0,200}+\]|'")


def pattern(source: str) -> re.Pattern[str]:
    """A pattern that ignores case. A line break and its indent are dropped, and `'` matches `’` too."""
    source = re.sub(r"\n *", "", source)
    return re.compile(_CLASS_OR_APOSTROPHE.sub(_with_curly, source), re.IGNORECASE)


def one_of(phrases: str) -> str:
    """A group matching any of these comma-separated phrases, the longest first."""
    options = [" ".join(phrase.split()) for phrase in _COMMA.split(phrases) if phrase.strip()]
    return f"(?:{'|'.join(sorted(options, key=len, reverse=True))})"


def _with_curly(match: re.Match[str]) -> str:
    return "['’]" if match[0] == "'" else match[0].replace("'", "'’")
