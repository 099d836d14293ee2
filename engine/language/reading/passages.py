"""What code can tell of a message unaided: its clauses, less what is plainly not the writer's."""

import re
from collections.abc import Iterator

from ..sentences import Range, asks, sentences, trimmed
from .clauses import clauses

_SET_APART = re.compile(r"```.*?(?:```|\Z)|\"\"\".*?(?:\"\"\"|\Z)|^ {0,3}>[^\n]*", re.DOTALL | re.MULTILINE)
_QUOTED = re.compile(
    r""""[^"]{1,4000}"|“[^“”]{1,4000}”|«[^«»]{1,4000}»|「[^「」]{1,4000}」"""
    r"|(?<!\w)['‘](?=\w)(?:[^'‘’]|(?<=\w)['’](?=\w)){1,4000}['’](?!\w)"
)
_FIRST_PERSON = re.compile(r"\b(?:i|im|my|me|we|our)\b|[我私僕]|ฉัน", re.IGNORECASE)
_TITLE_WORDS = 6
"""A title or a password may stand in quotation marks inside the person's own sentence."""
_QUESTION_CHARS, _LAST_SENTENCES = 160, 3
_OPENING_READ, _ENDING_READ = 20_000, 10_000


def unread_part(text: str) -> range:
    """The middle of a very long message. It is kept and searched, but no memory is made from it."""
    return range(_OPENING_READ, len(text) - _ENDING_READ)


def unquoted_sentences(text: str) -> Iterator[Range]:
    """Those outside code fences, block quotations and quoted speech."""
    borrowed = [match.span() for match in _SET_APART.finditer(text)]
    borrowed += [match.span() for match in _QUOTED.finditer(text) if _is_speech(match[0])]
    position = 0
    for start, end in [*sorted(borrowed), (len(text), len(text))]:
        if position < start:
            yield from (trimmed(text, position + a, position + b) for a, b in sentences(text[position:start]))
        position = max(position, end)


def in_quotation_marks(text: str, at: Range) -> bool:
    """However short the quotation is."""
    return any(match.start() <= at[0] and at[1] <= match.end() for match in _QUOTED.finditer(text))


def worded_clauses(text: str, sentence: Range) -> list[Range]:
    return [(a, b) for a, b in clauses(text, *sentence) if any(map(str.isalnum, text[a:b]))]


def last_question(turn: str) -> str:
    """What a turn ends by asking, if anything."""
    end = turn[-_LAST_SENTENCES * _QUESTION_CHARS :]
    last = [end[a:b] for a, b in sentences(end)[-_LAST_SENTENCES:]]
    return next((each for each in reversed(last) if asks(each)), "")[-_QUESTION_CHARS:]


def _is_speech(quoted: str) -> bool:
    return len(quoted.split()) > _TITLE_WORDS or bool(_FIRST_PERSON.search(quoted))
