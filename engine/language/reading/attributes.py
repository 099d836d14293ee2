"""Statements that give one particular thing a value: "our database is Postgres".

"My X" and "the X" take it for granted that there is one X, so no list of such things is needed.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from .. import words
from ..common_words import COMMON_WORDS
from ..patterns import one_of, pattern
from .lexicon import ALTERNATIVES, FILLER, stems


@dataclass(frozen=True)
class Attribute:
    thing: frozenset[str]
    """The terms that name it, its owner's included."""
    owner: str
    """The "my", "our" or "the" that it starts with, if any."""
    value: str
    changed: bool
    """Whether it was said to have changed to this value."""


_THING = r"(?P<thing>(?:(?!(?:i|we|it|that|this|there|who|what|and|but|so)\b)[\w'-]+ ){0,5}?[\w-]+)"
_CHANGED = one_of("""
    changed, switched, swapped, moved, migrated, renamed, rescheduled, postponed, pushed, brought, bumped,
    raised, increased, upped, lowered, reduced, cut, dropped, turned, extended, upgraded, downgraded, traded,
    reset, updated, set, shifted, slipped, transferred, went, gone, going, rose, jumped, rebooked
""")
_TO = r"(?: (?:up|down|back|forward|over|in))?(?: from [^,]{1,30}?)? (?:to|for(?= an? ))"
_HELPING = r"(?:'s)?(?: (?:has|have|is|are|was|been|got|just|now|being))*"
_IS = one_of("""
    is, are, will be, costs?, runs on, is called, is set to, meets, happens, falls, takes place
""")
_CONTRACTED = r"(?<!it)(?<!that)(?<!here)'s(?= (?:an?|now|at|on|in|with)\b| \d)"
_VALUE = r"(?P<value>.+?)(?:[,;(]| (?:and|but|so|because|instead|not|from)\b|[.!]*$)"
_FORMS = [
    (pattern(rf"\b{_CHANGED} (?!(?:to|from|up|down|back|over)\b){_THING}{_TO} {_VALUE}"), True),
    (pattern(rf"^(?:[\w' ]{{0,30}}[,:] )?{_THING}{_HELPING} {_CHANGED}{_TO} {_VALUE}"), True),
    (
        pattern(rf"^(?:[\w' ]{{0,30}}[,:] )?{_THING}(?: {_IS}|{_CONTRACTED}|:)(?: now| actually)? {_VALUE}"),
        False,
    ),
]
_NO_ONE_THING = pattern(r"""
    \b(?:an?|one of|some|another|other|next|last|first|second|old|previous|he|she|they|his|her|their)\b
    |\b(?P<owner>\w+)'s (?P=owner)\b
""")
_SAYS_LITTLE = FILLER | stems("class lesson session level time date supplier provider balance spot plan")
_PLACE = pattern(r"(?:in|at|on|under|behind|inside) (?:the|my|our) ")
_PREPOSITION = pattern(r"(?:in|at|on|with|for|by|from|near)\b")
_NAME = re.compile(r"\b(?!I\b)[a-z]?[A-ZÀ-Þ]\w+")
_DIGIT = re.compile(r"\d")
_UNIT = pattern(r"\d ((?:minute|hour|day|week|month|year|kilo|metre|meter|mile|inche|page)s|[gmt]b|people)\b")
_DESCRIPTION = pattern(r"\bis \w+ \w+")
_DESCRIBES = pattern(r"(?:ly|ing|ed|en|ful|ous|ive|able|ible|ish|less|ant|ent|ic|al|[^aeiou]y)$")


@lru_cache(maxsize=20_000)
def read_attribute(statement: str) -> Attribute | None:
    for form, changed in _FORMS:
        if (match := form.search(statement)) and not _NO_ONE_THING.search(match["thing"]):
            named = frozenset(words.terms(match["thing"]))
            if thing := named - _SAYS_LITTLE or named - FILLER:
                owner = next((w for w in match["thing"].lower().split() if w in ("my", "our", "the")), "")
                return Attribute(thing, owner, match["value"], changed)
    return None


def values_in(text: str) -> dict[str, frozenset[str]]:
    """The values that a text names, by their sort. Only values of one sort can replace each other."""
    terms = frozenset(words.terms(text)) - FILLER
    found = {sort: terms & members for sort, members in ALTERNATIVES.items()}
    found["number"] = frozenset(re.findall(r"\d+(?:[.,:]\d+)*", text))
    named = frozenset(words.terms(" ".join(_NAME.findall(text))))
    found["name"] = named - found["weekday"] - found["month"]
    return {sort: values for sort, values in found.items() if values}


def values_of(attribute: Attribute) -> dict[str, frozenset[str]]:
    """As `values_in`, but where a value stands alone, a place or a lower-case name can be told too."""
    text = attribute.value
    found, terms = values_in(text), frozenset(words.terms(text)) - FILLER
    if not found and _PLACE.match(text):
        return {"place": terms}
    if len(text.split()) == 1 and terms.isdisjoint(COMMON_WORDS) and not _DESCRIBES.search(text):
        return found or {"word": terms}
    return found


def measures_something_else(earlier: str, later: str) -> bool:
    """As "is 6 years old" does after "is an Epson 2850", and "is a mess" after "is on level 2"."""
    if units := _UNIT.findall(later):
        return all(
            words.stem(unit.lower()) not in words.terms(earlier) for unit in units
        ) and not _UNIT.search(earlier)
    return bool(_DIGIT.search(earlier) and _DESCRIPTION.search(later)) and not values_in(later[1:])


def preposition(attribute: Attribute) -> str:
    match = _PREPOSITION.match(attribute.value)
    return match[0].lower() if match else ""
