"""How much of a subject a message has of its own."""

import re

from ...language import words
from ...language.calendar_words import WEEKDAYS
from ...language.common_words import COMMON_WORDS
from ...language.english import is_english
from ...language.patterns import pattern
from ...language.vocabulary import ENGLISH_STOP_WORDS, PLEASANTRIES

_READ_CHARS = 1_500
_BRIEF_WORDS, _BRIEF_CHARS = 9, 60
_FENCED = re.compile(r"^ {0,3}(```|~~~).*?(?:^ {0,3}\1|\Z)", re.MULTILINE | re.DOTALL)
_COURSE = frozenset(
    words.terms("""
    ahead along around away back begin carry catch come continue dive finish get go going jump keep leave left
    move onward pick press proceed push remain restart resume return start stop stand take wrap end reach
    last next previous earlier latest still already far today tonight yesterday tomorrow time day week
    work task job project thing stuff step bit part point place session progress status plan list agenda todo
    outstanding pending unfinished open rest middle busy ready need want like try think look remind remember
    tell talk say make exactly anyway together hour minute moment free spare
    """)
)
"""Words for how any work goes, which say nothing of what it is about."""
_EMPTY = _COURSE | {term for word in (*PLEASANTRIES, *WEEKDAYS) for term in words.index_terms(word)}
_OWN = pattern(r"""
    \bmy\b|\b(?:do|did|am|have) i (?:\w+ )?(?:work\w*\b(?! on)|say|said|tell|told
    |go|going|like|want|make|think)
""")
_NAME = re.compile(r"(?<=[\w,] )[A-Z]\w+")


def prose_of(text: str) -> str:
    """The text with its code blanked, so that places in it stay as they are."""
    return _FENCED.sub(lambda code: "\n" * len(code[0]), text)


def has_code(text: str) -> bool:
    return bool(_FENCED.search(text))


def content(text: str) -> set[str]:
    return set(words.terms(" ".join(prose_of(text).split())[:_READ_CHARS])) - _EMPTY


def specific(text: str) -> set[str]:
    return {term for term in content(text) - COMMON_WORDS if not term.isdigit()}


def names(text: str) -> set[str]:
    """Its specific words that have a capital within a sentence."""
    return specific(" ".join(_NAME.findall(prose_of(text)[:_READ_CHARS])))


def speaks_of_the_course(text: str) -> bool:
    return not _COURSE.isdisjoint(words.terms(text[:_READ_CHARS]))


def is_bare(text: str) -> bool:
    """Whether it names nothing. "Where do I work?" and "my list" do, in words that otherwise would not."""
    return not (content(text) or has_code(text) or _OWN.search(text))


def is_opaque(text: str) -> bool:
    """Brief and in another language, so that only what it matches can tell whether it has a subject."""
    said = re.findall(r"[^\W\d_]+", words.fold(text))
    if (len(said) > _BRIEF_WORDS and text.isascii()) or len(text) > _BRIEF_CHARS or has_code(text):
        return False
    english = sum(word in ENGLISH_STOP_WORDS or words.stem(word) in COMMON_WORDS for word in said)
    return bool(said) and 2 * english < len(said) and not (english and is_english(text))
