"""Naming whom a statement is about: "self", a relation, a name, or a relation with a name."""

import re

from ..calendar_words import MONTHS, NUMBER_WORDS, WEEKDAYS
from ..common_words import COMMON_WORDS
from ..patterns import one_of, pattern
from ..sentences import sentences
from ..vocabulary import IRREGULAR, STOP_WORDS
from ..words import fold, stem
from .lexicon import ONE_OF_MANY, RELATIONS

SELF = "self"
SOMEONE = "someone"
"""Nobody in particular, and so never the same as anybody."""

_WHICH = "older|oldest|elder|eldest|younger|youngest|little|big|other|best|twin"
_WORD = r"[^\W\d_]{2,}"
_RELATION = pattern(rf"""
    (?:^(?P<before>{_WORD}), (?=my |our ))?\b(?:(?P<mine>my|our) )?(?:new |old |current |\d+[ -]year[ -]old )?
    (?:(?P<which>{_WHICH}) )?(?P<relation>{one_of(",".join(RELATIONS))})(?P<several>(?(mine)s?))(?![\w-])
    (?:,? (?:(?:dr|mr|mrs|ms)\.? )?(?P<after>(?-i:[A-ZÀ-Þ])\w+
    |{_WORD}(?=,? (?:is|has|was|just|\w+(?:s|ed))\b)))?
""")
_NAME = pattern(rf"""
    (?:^(?:(?:my|our|dr|mr|mrs|ms)\.? )?
    |(?<!\bin )(?<!\bto )(?<!\bat )(?<!from )(?<!the )\b(?=(?-i:[A-ZÀ-Þ])))
    (?P<name>{_WORD})(?P<elsewhere> from\b)?
""")
_PRONOUN = pattern(r"(?:\w+ ){0,2}?(?:she|he|shes|hes|her|his|they|their)\b")


def other_person(statement: str, before: str) -> tuple[str, str | None]:
    """Whom a statement is about, given that it is not its writer, and the words from `before` that name them.

    Those are empty if it needs none, and None if it needs some that are not there.
    """
    own, pronoun = _mention(statement), _PRONOUN.match(statement)
    if not pronoun or (own and own[1] in pronoun[0]):
        return own[0] if own else SOMEONE, ""
    earlier = (_mention(before[start:end], capitalised=True) for start, end in reversed(sentences(before)))
    return next(filter(None, earlier), (SOMEONE, None))


def same_subject(a: str, b: str) -> bool:
    """Whether two subjects are surely one. "My friend" twice need not be the same friend."""
    (names_a, role_a), (names_b, role_b) = _parts(a), _parts(b)
    if names_a and names_b:
        return names_a == names_b != {SOMEONE} and (role_a == role_b or not (role_a and role_b))
    return bool(role_a) and role_a == role_b and role_a.isdisjoint(ONE_OF_MANY)


def named_as_in(statement: str, other: str) -> str:
    """The statement with the other's words for whom it is about, given that the two are about one subject."""
    own, theirs = _mention(statement), _mention(other)
    if not (own and theirs) or same_subject(own[0], theirs[0]):
        return statement
    return statement.replace(own[1], theirs[1], 1)


def name_of(subject: str) -> str:
    """Its name, if it has one beside its relation."""
    return " ".join(sorted(_parts(subject)[0] - {SELF, SOMEONE}))


def _parts(subject: str) -> tuple[set[str], set[str]]:
    words = set(subject.split())
    role = {word for word in words if word in RELATIONS or re.fullmatch(_WHICH, word)}
    return words - role, role


def _mention(text: str, *, capitalised: bool = False) -> tuple[str, str] | None:
    """The subject that a text names first, and its words. A relation beats a name, unless that leads."""
    related = _RELATION.search(text)
    names = (
        m for m in _NAME.finditer(text) if _is_a_name(m["name"]) and (m[0][0].isupper() or not capitalised)
    )
    named = next(names, None)
    if named and not (related and (named.start() or related.start() <= named.end())):
        return "acquaintance " * bool(named["elsewhere"]) + fold(named["name"]), named["name"]
    if related is None:
        return None
    relation = related["relation"].lower()
    name = next(
        (each for each in related.group("before", "after") if each and _is_a_name(each, sure=True)), ""
    )
    parts = [related["which"] or "", IRREGULAR.get(relation, relation) + related["several"], name]
    return fold(" ".join(filter(None, parts))), text[related.start() : related.end(0 if name else "several")]


def _is_a_name(word: str, *, sure: bool = False) -> bool:
    """Beside a relation, a capital is enough: "my son Will"."""
    folded = fold(word)
    if folded in MONTHS or folded in WEEKDAYS or folded in RELATIONS:
        return False
    plain = folded in STOP_WORDS or folded in NUMBER_WORDS or stem(folded) in COMMON_WORDS
    return (sure and word[0].isupper()) or not (
        plain or (word.islower() and folded.endswith(("ing", "ed", "ly")))
    )
