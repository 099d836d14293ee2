"""Whom a statement is about: "self", a relation, a name, or a relation with a name."""

import re
from dataclasses import dataclass

from ..calendar_words import NUMBER_WORDS
from ..common_words import COMMON_WORDS
from ..patterns import one_of, pattern
from ..vocabulary import IRREGULAR, STOP_WORDS
from ..words import fold, stem
from .lexicon import ONE_AT_A_TIME, ONE_OF_MANY, RELATIONS
from .roles import role_holder

SELF = "self"
SOMEONE = "someone"
"""Nobody in particular, and so never the same as anybody."""

FAVOURITE = pattern(r"""
    (?!(?:it|that|this|which|he|she)\b)(?P<value>(?:[\w'-]+ ){1,4})(?:is|are|has become) (?:now )?
    (?P<thing>my (?:new )?favou?rite \w+)\b
""")
"""Names a favourite first, though it is about the speaker."""

_WHICH = "older|oldest|elder|eldest|younger|youngest|little|big|other|best|twin"
_RELATION = pattern(rf"""
    \b(?:(?P<mine>my|our) |the )?(?:new |old |current |\d+[ -]year[ -]old )?(?:(?P<which>{_WHICH}) )?
    (?P<relation>{one_of(",".join(RELATIONS))})(?P<several>(?(mine)s?))(?![\w-])
""")
_VERB = r"""
    (?:is|was|has|had|can|can't|cannot|does|doesn't|just|now|also|still|no longer|who|\w{2,}(?:s|ed)
    |got|left|quit|sold|went|took|broke)\b
"""
_NAME_THEN_VERB = pattern(rf"(?P<name>[^\W\d_]{{2,}})(?P<surname> (?-i:[A-Z])\w+)?,?(?='s\b| {_VERB})")
_PERSONAL_VERB = pattern(
    r" (?:\w+ )?(?:lives|works|takes|moved|likes|loves|hates|prefers|drives|is allergic|is on)\b"
)
_UNLISTED_KIN = pattern(
    r"(?:my|our) (?P<kin>[^\W\d_]+)(?= (?:lives|works (?:at|for|as)|likes|loves|hates)\b)"
)
"""Every language has its own words for kin: "my nonna lives in Rome"."""
_SCHEDULED = pattern(r"""
    (?:'s| is| has| was| got| starts| moved)(?: \w+){0,3} (?:(?:at|to) \d|(?:mon|tues|wednes|thurs|fri|satur
    |sun)day)
""")
"""What has a time is an event, not a person: "Yoga has moved to Thursdays"."""
_INTRODUCES = pattern(r"(?:\w+ ){0,2}\w+(?:'s name)? is\b|(?:\w+ ){1,2}is (?:now )?(?:my|our)")
_DOES_TO_ME = pattern(r"(?:'s)? (?:\w+ ){1,3}(?:me|my|us|our|the)\b")
_NOT_A_PERSON = pattern(r" (?:food|walker|sitter|appointment|loans?|clothes|is (?:on|at) (?:\w+day|\d))")
_APPOSED = pattern(r"(?P<name>[^\W\d_]{2,}), (?P<relation>(?:my|our) (?:\w+ )?[\w-]+),(?= )")
"""As in "Inês, my sister, lives in Porto"."""
_PRONOUN = pattern(r"(?:she|he|her|his|they(?= (?:live|work)\b))\b")
_POSSESSIVE = pattern(r"'s\b(?! (?:an?|got|been|allergic|on|in|\w+ing)\b)")


@dataclass(frozen=True)
class Reading:
    subject: str
    rest: str
    """The statement without its subject's words."""
    named: bool = False


def read_subject(clause: str, previous: str = "") -> Reading:
    """`previous` is the last other person mentioned, who "she" or "he" would be."""
    if FAVOURITE.match(clause) or (role_holder(clause) and _INTRODUCES.match(clause)):
        return Reading(SELF, clause)
    if (apposed := _APPOSED.match(clause)) and _RELATION.fullmatch(apposed["relation"]):
        rest = clause[apposed.end() :]
        if _name(apposed["name"] + rest):
            return read_subject(f"{apposed['relation']} {apposed['name']}{rest}")
    if (related := _RELATION.match(clause)) and not _NOT_A_PERSON.match(clause, related.end()):
        rest = clause[related.end() :]
        relation = related["relation"].lower()
        if rest.lower().startswith(" and i ") or (relation in ONE_AT_A_TIME and _DOES_TO_ME.match(rest)):
            return Reading(SELF, clause)
        role = IRREGULAR.get(relation, relation) + related["several"].lower()
        parts = [(related["which"] or "").lower(), role]
        gap = len(rest) - len(rest.lstrip(", "))
        if gap and (name := _name(rest[gap:], after_relation=True)):
            parts, rest = [*parts, fold(name["name"])], rest[gap + name.end() :]
        return Reading(" ".join(filter(None, parts)), _unpossessed(rest))
    if (kin := _UNLISTED_KIN.match(clause)) and _name(clause[kin.start("kin") :]):
        return Reading(fold(kin["kin"]), clause[kin.end() :])
    if name := _name(clause):
        return Reading(fold(name["name"]), _unpossessed(clause[name.end() :]), named=True)
    if pronoun := _PRONOUN.match(clause):
        owns = pronoun[0].lower() in ("her", "his")
        return Reading(previous or SOMEONE, "my" * owns + clause[pronoun.end() :])
    return Reading(SELF, clause)


def same_subject(a: str, b: str) -> bool:
    """Whether two subjects are surely one. "My friend" twice need not be the same friend."""
    (names_a, role_a), (names_b, role_b) = _parts(a), _parts(b)
    if names_a and names_b:
        return names_a == names_b != {"someone"} and (role_a == role_b or not (role_a and role_b))
    return bool(role_a) and role_a == role_b and role_a.isdisjoint(ONE_OF_MANY)


def _parts(subject: str) -> tuple[set[str], set[str]]:
    words = set(subject.split())
    role = {word for word in words if word in RELATIONS or re.fullmatch(_WHICH, word)}
    return words - role, role


def _name(text: str, *, after_relation: bool = False) -> re.Match[str] | None:
    match = _NAME_THEN_VERB.match(text)
    if not match or (word := fold(match["name"])) in STOP_WORDS:
        return None
    capital = match["name"][0].isupper()
    if after_relation and capital:
        return match
    if (
        stem(word) in COMMON_WORDS
        or word in NUMBER_WORDS
        or word.endswith(("ing", "ed", "ly", "teen"))
        or _SCHEDULED.match(text, match.end())
    ):
        return None
    return match if capital or _PERSONAL_VERB.match(text, match.end()) else None


def _unpossessed(rest: str) -> str:
    """ "'s number is 4" reads as "my number is 4" does, so one set of rules serves every subject."""
    return "my" + rest[2:] if _POSSESSIVE.match(rest) else rest


def last_other_person(text: str) -> str:
    """The relation mentioned last in a text, with their name if it follows."""
    match = next(reversed(list(_RELATION.finditer(text[-400:]))), None)
    return "" if match is None else read_subject(match[0] + match.string[match.end() :][:40]).subject
