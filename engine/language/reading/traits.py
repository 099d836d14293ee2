"""What kind of thing a sentence says, apart from its topic, and what kind a question is after."""

import re
from enum import IntFlag, auto

from ..caches import cached
from ..calendar_words import MONTHS
from ..patterns import pattern
from ..sentences import asks


class Trait(IntFlag):
    ASKS = auto()
    STATES = auto()
    FIRST_PERSON = auto()
    DEED = auto()
    TIME = auto()
    NUMBER = auto()
    NAME = auto()
    TASTE = auto()
    RULE = auto()
    """A taste that rules things out, and so one that a request could break."""


_I = r"\b(?:i|we|im)(?:'[a-z]+)? (?:[a-z]+ ){0,3}"
_RULE = pattern(rf"""
    {_I}(?:prefer|rather|avoid|only|never|refuse|hate|dislike|detest|loathe|despise|insist|require
    |can'?t|cannot|won'?t|will not|(?:do not|don'?t)(?! (?:know|think|remember|understand|have))
    |not (?:a (?:\w+ )?fan|into|interested|keen|comfortable|fond)|no (?:time|patience)
    |uncomfortable|against|afraid|scared|terrified|strict(?:ly)?|vegan|vegetarian|teetotal
    |find (?:[\w-]+ ){{1,8}}(?:too|difficult|hard|boring|un\w+|over\w+))\b
    |\b(?:i|my)\b.{{0,200}}\b(?:dislike|hatred|rule|preference|phobia|fear of|diet
    |intoleran\w+|sensitiv\w+)\b
""")
_FIRST_PERSON = pattern(r"\b(?:i|im|my|me|we|our)\b")
_SAID_OF_ONESELF = {
    Trait.TASTE: pattern(rf"{_I}(?:like|love|enjoy|adore|fan|into)\b|\bmy (?:\w+ )?fav"),
    Trait.RULE: _RULE,
    Trait.DEED: pattern(r"""
        \b(?:i|we)(?:'ve)? (?:\w+ )?(?:\w+ed|went|got|had|took|made|bought|saw|met|found|did|was|were|been|won
        |ran|began)\b
    """),
}
_SAID = {
    Trait.TIME: pattern(rf"""
        \b(?:tonight|tomorrow|ago|last|next|recently|lately|just|since|weekend|weeks?|months?|years?|[a-z]+day
        |(?:19|20)\d\d|(?-i:{"|".join(MONTHS)}))\b
    """),
    Trait.NUMBER: pattern(r"\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|first|second|third)\b"),
    Trait.NAME: re.compile(r"(?<=[a-z,] )[\"'“‘]?[A-Z][a-z]"),
}
_SOUGHT = {
    Trait.TIME: pattern(r"\b(?:when|how long|how many (?:days|weeks|months|years)|date|year|month)\b"),
    Trait.NUMBER: pattern(r"\bhow (?:many|much|long|old|often)\b"),
    Trait.NAME: pattern(r"\b(?:where|who|which|names?|called|city|country|book|movie|film)\b"),
}


def traits_of(sentence: str) -> int:
    personal = _FIRST_PERSON.search(sentence)
    signs = _SAID | _SAID_OF_ONESELF if personal else _SAID
    found = sum(trait for trait, sign in signs.items() if sign.search(sentence))
    found += Trait.FIRST_PERSON.value if personal else 0
    return found | (Trait.ASKS if asks(sentence) else Trait.STATES).value


@cached(2_048)
def is_rule(sentence: str) -> bool:
    return bool(_RULE.search(sentence))


def sought_by(question: str) -> Trait:
    return Trait(sum(trait for trait, sign in _SOUGHT.items() if sign.search(question)))
