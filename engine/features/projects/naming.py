"""Telling when words give a project its name, and when they use it."""

import re
from collections.abc import Iterator, Sequence

from ...language import words
from ...language.common_words import COMMON_WORDS
from ...language.sentences import asks
from ...model.journal import MAX_NAME_CHARS
from ...model.projects import Project

_WORK = "project|thesis|dissertation|manuscript|startup|codebase|repo|client job|commission|side hustle"
"""Things that are the speaker's own work whenever they are theirs."""
_MADE = (
    f"{_WORK}|app|application|novel|novella|memoir|book|cookbook|screenplay|script|play|game|site|website"
    "|library|tool|service|platform|dashboard|plugin|api|bot|podcast|album|film|documentary|course|paper"
    "|report|proposal|campaign|newsletter|redesign|rebrand|renovation|migration|exhibition|study|product|job"
)
_WORD = r"[A-ZÀ-ÖØ-Þ][\w&+-]*"
_PROPER = rf"{_WORD}(?: (?:(?:of|the|and|in) ){{0,2}}(?!I\b){_WORD}){{0,4}}"
_NAME = rf"[\"“'‘*]?(?P<name>{_PROPER})"
_COINED = r"[\"“'‘*`]?(?P<name>" + _PROPER + r"|[a-z][\w-]+(?=[\"”'’*`]|[.,;:!]|$))"
_SOME = r"(?:(?!favou?rite|best|go-to|least|\b(?:of|for|to|in|at|on|with|and)\b)[\w-]+ ){0,3}"
_ENDS = r"(?=[.,;:!]|$| (?:for|at|about|and|with|on|in|set|[-—(]))"
_CALLED = r"(?:called|named|titled|code-?named|(?:working title|code ?name)(?: is|:)?)"

_MAKES = re.compile(
    r"(?:\b(?:i|we)(?:['’](?:m|re|ve)| am| are| have)?(?: (?:been|just|also|now|finally|currently))* |^)"
    r"(?:start(?:ing|ed)|beg[ai]n(?:ning)?|building|writing|making|developing|designing|launching|creating"
    r"|drafting|producing|working on|kick(?:ing|ed) off|tak(?:ing|en) on|took on|juggling|running|have|got)"
    r"(?: (?:writing|building|developing|work on|working on))? "
    rf"(?:an?|my|our|the|two|three|four|another|some) {_SOME}(?P<thing>{_MADE})s?\b"
    rf"|^(?:new|next|another) {_SOME}(?:{_WORK})\b|\b(?:my|our) {_SOME}(?:{_WORK})s?\b",
    re.IGNORECASE,
)
_ANY_VERB = re.compile(r"\b(?:start\w+|beg[ai]n\w*|have|got|running) (?!\w+ing\b|work)", re.IGNORECASE)
_OWNED = [
    re.compile(each)
    for each in (
        rf"^{_NAME}\W? is (?:my|our) {_SOME}(?:{_WORK}|novel|memoir|screenplay){_ENDS}",
        rf"\b(?i:my|our) {_SOME}(?:{_WORK}|novel|memoir|screenplay|app|podcast)(?:,|:| is)? "
        rf"{_CALLED} {_COINED}",
        rf"\b(?i:my|our) {_SOME}(?:{_WORK}|novel|memoir|screenplay|app)[,:]? {_NAME}",
        rf"\b(?i:working on|work on|starting|started|for|back to) (?i:project) {_NAME}",
        rf"\b(?i:working on|work on|starting|back to) the {_NAME} (?:project|job|account|commission)\b",
        rf"\b(?i:i['’]m|i am|we['’]re|we are) (?:building|developing|designing|launching|writing) "
        rf"an? (?:(?!about|who)[\w-]+(?<!\bfor)(?<!\bwith)(?<!\bto) ){{1,4}}{_CALLED} {_NAME}",
        rf"^(?i:new|next|another) {_SOME}(?:{_WORK})(?::|,| -| —)? (?:{_CALLED} )?{_NAME}",
    )
]
_WHILE_MAKING = [
    re.compile(each)
    for each in (
        rf"\b(?:{_MADE})\b(?:(?! (?:about|with|who|using|whose) )[^.]){{0,40}}? {_CALLED} {_COINED}",
        rf"\b(?i:it['’]s|it is|one is|one['’]s|other is) {_CALLED} {_COINED}",
        rf"\b(?i:call(?:ing)? it|working title(?: is|:)?) {_NAME}",
        rf"(?:^|, and |; ){_NAME}\W?(?: is|,) (?:an?|the|my|our) {_SOME}(?:{_MADE}){_ENDS}",
        rf"\b(?:an?|my|our) {_SOME}(?:{_MADE})[,:] {_NAME}\W*(?:$|, )",
    )
]
_SPOKEN_OF = re.compile(
    rf"(?:\b(?i:work(?:ing|ed)? on) |^For )(?P<name>{_PROPER})|^(?P<first>{_PROPER})(?:['’]s| needs)\b"
)
_BEFORE_A_NAME = re.compile(r"(?:^|\b(?:for|on|in|to|about|of|project|is|does)\s)$", re.IGNORECASE)


def introduced(sentences: Sequence[str]) -> list[str]:
    """The names that the sentences of one message give to work of the writer's own."""
    told = [each for each in sentences if not asks(each)]
    rules = [*_OWNED, *(_WHILE_MAKING if any(map(_is_making, told)) else ())]
    found = (match["name"] for each in told for rule in rules for match in rule.finditer(each))
    return list(dict.fromkeys(filter(_could_be_a_name, found)))


def spoken_of(statement: str) -> Iterator[str]:
    """Names that stand where a project's would. Once is too little to go on."""
    return filter(_could_be_a_name, (m["name"] or m["first"] for m in _SPOKEN_OF.finditer(statement)))


def named(text: str, projects: Sequence[Project]) -> frozenset[str]:
    return frozenset(p.id for p in projects if any(_uses(text, name) for name in (p.name, p.former) if name))


def called(name: str, projects: Sequence[Project]) -> Project | None:
    return next((p for p in projects if words.fold(name) in map(words.fold, (p.name, p.former))), None)


def _is_making(sentence: str) -> bool:
    """To have started a book or got an app is seldom to be making one."""
    return any(
        not (match["thing"] and _ANY_VERB.search(match[0])) or re.fullmatch(_WORK, match["thing"].lower())
        for match in _MAKES.finditer(sentence)
    )


def _could_be_a_name(name: str) -> bool:
    terms = words.terms(name)
    uncommon = " " in name or not COMMON_WORDS.issuperset(terms)
    return bool(terms) and uncommon and 1 < len(name) <= MAX_NAME_CHARS


def _uses(text: str, name: str) -> bool:
    """A name may be an ordinary word too, so in another case it counts only where a name would stand."""
    edge = "" if words.unspaced_terms(name) else r"\w"
    bounded = rf"(?<!{edge}){re.escape(name)}(?!{edge})" if edge else re.escape(name)
    return any(
        match[0] == name
        or " " in name
        or _BEFORE_A_NAME.search(text[max(0, match.start() - 12) : match.start()])
        for match in re.finditer(bounded, text, re.IGNORECASE)
    )
