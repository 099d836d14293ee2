"""Finding names, roles and places. Whether the words are meant is for the reader to say."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from ..calendar_words import MONTHS, NUMBER_WORDS, WEEKDAYS
from ..common_words import COMMON_WORDS
from ..patterns import pattern
from ..sentences import Range
from ..vocabulary import STOP_WORDS, wordset
from ..words import fold, stem
from .judgement import Attribute
from .role_words import PETS, PROJECTS, ROLE, TITLE, WHICH, name_terms

SubjectKind = Literal["person", "pet", "place", "project"]
Sort = Literal["name", "role", "link"]

_MAX_CHARS = 60
_CAPITAL = r"(?-i:[A-ZÀ-ÖØ-ÞČŁŠŚŽŻА-ЯΑ-Ω])"
_WORD = r"[^\W\d_]{2,}(?:-[^\W\d_]+)?"
_NAME = rf"(?:{TITLE}\.? )?{_WORD}(?: (?={_CAPITAL}){_WORD}){{0,2}}(?![\w-])"
_ROLE = rf"(?:(?P<former>former|old|ex)[ -]|new |other |\d+[ -]year[ -]old )?(?P<role>(?:{WHICH} )?{ROLE})"
_OWNER = rf"\b(?P<owner>my|our|(?:my|our) (?:{WHICH} )?{ROLE}'s|{_WORD}'s)"
_NOW = r"(?:(?:now|still|just|currently|actually|recently|finally|has|have|is|am|are) ){0,5}"
_WHO = rf"\b(?P<who>(?:my|our) (?:{WHICH} )?{ROLE}(?:,? {_NAME})??|{_NAME}|i)"

_CALLED = pattern(rf"{_OWNER} {_ROLE}(?:(?: is|'s) (?:called|named)|'s name is| name is) (?P<name>{_NAME})")
_HAS = pattern(rf"""
    \b(?P<owner>i|we|{_WORD})(?:'ve|'m|'re)? (?:also )?{_NOW}
    (?:have|has|got|adopted|started|building|writing|working on) (?:an?|another) (?:\w+ )??{_ROLE}
    (?:,? (?P<called>called|named)|,) (?P<name>{_NAME})
""")
_BESIDE = pattern(rf"{_OWNER} {_ROLE}(?:,? | \()(?P<name>{_NAME})")
_SEVERAL = pattern(rf"""
    {_OWNER} (?:two )?{_ROLE}s(?:,| are)?(?: called| named)? (?P<name>{_NAME}) and (?P<second>{_NAME})
""")
_BEFORE = pattern(rf"\b(?P<name>{_NAME})(?:, | \(){_OWNER} {_ROLE}(?=\)|,(?! (?:and|or)\b)| who\b|\W*$)")
_IS = pattern(rf"""
    \b(?P<name>{_NAME})(?: is|'s) (?:now |(?P<over>no longer ))?{_OWNER} {_ROLE}(?=\W*$|,| (?:and|but|now)\b)
""")
_IS_NAMED = pattern(rf"{_OWNER} {_ROLE} is (?:now )?(?P<name>{_NAME})(?=\W*$|,| (?:and|but|now)\b)")
_MARRIED = pattern(rf"{_WHO}(?:'m| am| is) married to (?P<name>{_NAME})")
_PARTED = pattern(rf"""
    \b(?:(?P<name>{_NAME}) and i (?:have |just )*(?:broke up|broken up|split up|(?:got |are )?divorced)
    |i (?:just )?(?:broke|split) up with (?P<second>{_NAME}))
""")
_DIED = pattern(rf"\b(?P<name>{_NAME}) (?:has )?(?:died|passed away|was put down)")
_NICKNAME = pattern(rf"{_WHO},? (?:goes by|aka|(?:is )?also known as) (?P<name>{_NAME})")
LINKS: dict[Attribute, str] = {
    "home": "lives in",
    "work": "works at",
    "study": "studies at",
    "project": "works on",
}
_LEADS_TO = {"home": "in|to", "work": "at|for", "study": "at", "project": r"work\w* on"}
_PART = rf"(?:(?:st|mt|ft)\. )?(?=\d*{_CAPITAL})(?!i\b)\w+(?:['&.-]\w+)*"
_WHOLE_NAME = rf"{_PART}(?: (?:(?:of(?: the)?|upon|de|del|da|do|la|am|&) )?{_PART}){{0,5}}"
_PLACES = {
    attribute: pattern(rf"\b(?:{lead}) (?P<the>the )?(?P<name>{_WHOLE_NAME}|{_WORD})(?![\w'])")
    for attribute, lead in _LEADS_TO.items()
}
_ANYONE = pattern(_WHO)
_ONESELF = pattern(r"\b(?:i|im|we|my|our|me|us)\b")
_ALSO = pattern(r"\balso\b")
_OVER = pattern(r"n't\b|\b(?:not|never|no longer|used to)\b")
_PAST = pattern(r"\b(?:was|were)\b|^(?!.*(?:\b(?:have|has|am|is|are|\w+ing|new)|'\w+)\b).*\b(?:\w+ed|had)\b")
_HAD_ALREADY = pattern(r"\w (?:my|our|his|her) (?!new )(?:\w+ ){1,2}$")
_NEXT_WORD = pattern(r"(?: (\w+))?")
_HAS_A_ROLE = pattern(rf"\b{ROLE}s?\b")
_HAS_NEWS = pattern(r"married to| up\b|divorced|died|passed away|put down|goes by|aka\b|known as")
_HAS_CAPITALS = re.compile(r"(?<=[\w,] )(?!I\b)[A-ZÀ-Þ]")
_ACTS = pattern(r" (?:just |also |now )?(?:lives|works|likes|loves|hates|moved|died|takes|and i)\b")
_VERB_FOLLOWS = pattern(r",|'s\b| (?:is|was|has|had|who|just|came|said|says|got|went|will|\w{3,}ed)\b")
_AS_OBJECT = pattern(r"(?:^|\b(?:with|to|for|from|about|saw|met|visited|visiting|called|meet) )$")
_NOT_NAMELIKE = pattern(r"""
    (?:[^ie]ly|ately|(?:luck|happ|annoy|funn|stup|eas|ordinar)ily|ing|\w\w[^m]ed|ful|ous|ive|able|less
    |wards?|side|stairs|town)$
""")
_NO_NAME = (
    STOP_WORDS
    | {fold(word) for word in (*WEEKDAYS, *NUMBER_WORDS)}
    | wordset("""
        english british irish scottish welsh american canadian australian french german spanish italian dutch
        portuguese greek polish russian chinese japanese korean thai indian mexican brazilian swedish danish
        turkish catholic jewish muslim christian hindu buddhist christmas easter god away back abroad
        overseas earlier rang swims barks ok okay btw tbh lol anyway well yes yeah hey hi thanks today
        tonight tomorrow yesterday someone everyone nobody called named
    """)
)
_PRONOUNS = wordset("she he")


@dataclass(frozen=True)
class Who:
    """Somebody as a sentence refers to them. With no field set, the speaker."""

    name: str = ""
    at: Range = (0, 0)
    role: str = ""
    """Their role in the speaker's life, if that is how they are referred to."""
    pronoun: bool = False
    kind: SubjectKind = "person"
    known: bool = False
    """Whether these words are too weak to introduce anyone new."""


@dataclass(frozen=True)
class Said:
    sort: Sort
    subject: Who
    word: str
    other: Who
    at: Range
    ends: bool = False
    granted: bool = False
    """Whether it is taken for granted, and so holds even in a question: "my sister Inês"."""


def read_roles(sentence: str) -> list[Said]:
    """Roles and other names, in the order in which they can be resolved."""
    found = list(_news(sentence)) if _HAS_NEWS.search(sentence) else []
    if _HAS_A_ROLE.search(sentence):
        found += [*(replace(s, granted=True) for s in _taken_for_granted(sentence)), *_stated_roles(sentence)]
    return sorted(found, key=lambda each: (each.sort != "role", each.at))


def read_link(statement: str, attribute: Attribute, *, own: bool, change: bool) -> Said | None:
    """The place that a statement of someone's home, work or studies names, or the project.

    The past tense tells of the present only with a change. A change to "my job at" a place is its end.
    """
    for match in _PLACES[attribute].finditer(statement) if attribute in LINKS else ():
        lead = statement[: match.start()]
        people = (_who(each) for each in _ANYONE.finditer(lead))
        # With no "I" or "we" in it, a statement that opens with someone else is about them.
        other = next((each for each in people if each and each != Who()), None)
        opens = other and other.name and not other.at[0] and not _ONESELF.search(statement)
        who = Who() if own and not opens else other
        towards = match[0].lower().startswith("to ")
        if who and (change or towards or not in_the_past(lead)) and (place := _place(match)):
            ends = bool(_OVER.search(lead) or (change and not towards and _HAD_ALREADY.search(lead)))
            place = replace(place, kind="project" if attribute == "project" else "place")
            word = "also " * bool(_ALSO.search(lead)) + LINKS[attribute]
            return Said("link", who, word, place, (0, match.end()), ends)
    return None


def in_the_past(words: str) -> bool:
    return bool(_PAST.search(words))


def _place(match: re.Match[str]) -> Who | None:
    """In "at Tom's place" and "in the Victorian wing", the name is not the place's."""
    name, after = match["name"], _NEXT_WORD.match(match.string, match.end())
    describes = after and after[1] and fold(after[1]) not in _NO_NAME
    if describes and (match["the"] or name.endswith(("'s", "’s"))):
        return None
    if name_terms(name)[0] in map(fold, MONTHS) or len(name) > _MAX_CHARS:
        return None
    if name.islower():
        return None if match["the"] else _named(match, "name", lower=True)
    return None if fold(name) in _NO_NAME or match.string.isupper() else Who(name, match.span("name"))


def _taken_for_granted(sentence: str) -> Iterator[Said]:
    for match in _BESIDE.finditer(sentence):
        after, is_person = match.end(), _kind(match["role"]) == "person"
        ends_it = not any(map(str.isalnum, sentence[after:])) and _AS_OBJECT.search(sentence[: match.start()])
        placed = _ACTS.match(sentence, after) or (
            is_person and (ends_it or _VERB_FOLLOWS.match(sentence, after))
        )
        # In "I told my sister, Tom was there" the comma ends a clause.
        unclosed = sentence[match.end("role")] == "," and match.start() and sentence[after : after + 1] == " "
        if not unclosed:
            yield from _role(match, _named(match, "name", lower=bool(placed), sure=True))
    for match in _SEVERAL.finditer(sentence):
        first, second = (_named(match, group, lower=True, sure=True) for group in ("name", "second"))
        if first and second:
            yield from (*_role(match, first), *_role(match, second))
    for match in _BEFORE.finditer(sentence):
        yield from _role(match, _named(match, "name", lower=True))


def _stated_roles(sentence: str) -> Iterator[Said]:
    for match in _CALLED.finditer(sentence):
        yield from _role(match, _named(match, "name", called=True))
    for match in _HAS.finditer(sentence):
        yield from _role(match, _named(match, "name", called=bool(match["called"]), sure=True))
    for match in _IS.finditer(sentence):
        yield from _role(match, _named(match, "name", lower=True), ends=bool(match["over"]))
    for match in _IS_NAMED.finditer(sentence):
        yield from _role(match, _named(match, "name"))


def _news(sentence: str) -> Iterator[Said]:
    for match in _MARRIED.finditer(sentence):
        if (who := _who(match)) and (spouse := _named(match, "name", lower=True)):
            yield Said("role", spouse, "spouse", who, match.span())
    for word, form in (("partner", _PARTED), ("pet", _DIED)):
        for match in form.finditer(sentence):
            if gone := _named(match, "name" if match["name"] else "second", called=True):
                gone = replace(gone, known=True, kind=_kind(word))
                yield Said("role", gone, word, Who(), match.span(), ends=True)
    for match in _NICKNAME.finditer(sentence):
        if (who := _who(match)) and who != Who() and (alias := _named(match, "name", lower=True)):
            yield Said("name", replace(who, known=True), alias.name, Who(), alias.at)


def _role(match: re.Match[str], holder: Who | None, *, ends: bool = False) -> Iterator[Said]:
    role, owner = match["role"].lower(), _owner(match)
    if holder and owner:
        over = ends or bool(match["former"] and not (match["former"].lower() == "old" and _ages(role)))
        yield Said("role", replace(holder, kind=_kind(role)), role, owner, match.span(), over)


def _ages(role: str) -> bool:
    """An old friend is still a friend, and an old dog a dog. An old boss is not the boss."""
    return role.endswith(("friend", "mate")) or _kind(role) == "pet"


def _kind(role: str) -> SubjectKind:
    word = role.split()[-1]
    return "pet" if word in PETS else "project" if word in PROJECTS else "person"


def _owner(match: re.Match[str]) -> Who | None:
    said = re.sub(r"['’]s$", "", match["owner"], flags=re.IGNORECASE)
    first, _, role = said.lower().partition(" ")
    if first in ("my", "our", "i", "we"):
        return Who(role=role)
    if first in _PRONOUNS:
        return Who(pronoun=True)
    start = match.start("owner")
    return _as_name(match.string, (start, start + len(said)), lower=True)


def _who(match: re.Match[str]) -> Who | None:
    said = match["who"].lower()
    if said in ("i", "we"):
        return Who()
    if said in _PRONOUNS:
        return Who(pronoun=True)
    if not said.startswith(("my ", "our ")):
        return _named(match, "who", lower=True)
    role = _HAS_A_ROLE.search(match.string, match.start("who"))
    if role is None or role.end() == match.end("who"):
        return Who(role=said.partition(" ")[2])
    name = match.string[role.end() : match.end("who")].lstrip(", ")
    found = _as_name(match.string, (match.end("who") - len(name), match.end("who")), lower=True, sure=True)
    return found and replace(found, role=role[0].lower(), kind=_kind(role[0].lower()))


def _named(match: re.Match[str], group: str, **how: bool) -> Who | None:
    return _as_name(match.string, match.span(group), **how)


def _as_name(
    sentence: str, at: Range, *, lower: bool = False, sure: bool = False, called: bool = False
) -> Who | None:
    """A capital makes a name of a common word only where one is `sure` to stand, and `called` of any."""
    name = sentence[slice(*at)]
    if not (terms := name_terms(name)):
        return None
    first, *rest = terms
    opener = not (sure or called) and stem(first) in COMMON_WORDS
    if rest and (first in _NO_NAME or (opener and at[0] == 0)):  # "Yesterday Tom", "And Tom".
        skipped = name.find(" ") + 1
        return _as_name(sentence, (at[0] + skipped, at[1])) if skipped and not (sure or called) else None
    if first in _NO_NAME or len(name) > _MAX_CHARS or _HAS_A_ROLE.fullmatch(first):
        return None
    if called or (name[0].isupper() and not name.isupper() and (sure or (at[0] and rest))):
        return Who(name, at)
    if stem(first) in COMMON_WORDS:
        return None
    if name[0].isupper() and at[0] and not sentence.isupper():
        return Who(name, at)
    written_small = lower and not _HAS_CAPITALS.search(sentence)
    return Who(name, at) if (name[0].isupper() or written_small) and not _NOT_NAMELIKE.search(first) else None
