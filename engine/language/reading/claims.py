"""A statement taken apart, so that two can be compared."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from itertools import pairwise

from .. import dates, words
from ..calendar_words import NUMBER_WORDS
from ..patterns import pattern
from ..vocabulary import STOP_WORDS
from . import cues
from .lexicon import ALTERNATIVES, FILLER, KINDS, VERB_FAMILIES, stems
from .slots import Slot, slots
from .subjects import read_subject

PREPOSITIONS = frozenset(["in", "on", "at", "for", "with", "to", "from", "by", "under", "after", "before"])

IS_BETTER = pattern(
    r"^(?!(?:it|that|this|he|she|my|our)\b)(\w+(?: \w+)?) (?:is|are) better(?= actually| for me)"
)
"""A preference with no "I": "aisle is better actually"."""

_NEGATED = pattern(r"""
    n't\b|\b(?:not|never|no|dont|cant|cannot|doesnt|isnt|wont|hate[sd]?|dislikes?|detest|loathe|despise
    |gone off)\b
""")
_NUMBER = pattern(rf"(?<![^\W_])(?:\d+(?:[.,:]\d+)*|(?:{'|'.join(NUMBER_WORDS)}|once|twice)\b)")
_NAME = re.compile(r"(?<=[\w,] )(?!I\b)[A-ZÀ-Þ]\w+")
_VERB = pattern(r"""
    ^\W*(?:[\w' ]{0,30}, (?=i\b|we\b|im\b))?(?:(?:i|we|im|ive|'s)\b\S* ?)?
    (?:(?:am|is|are|been|do|does|don'?t|doesn'?t|not|can'?t|no longer|\w+ly|just|now|also|still|always|never
    |only|often
    |much|have(?= \w+(?:ed|en)\b| got)|has(?= \w+(?:ed|en)\b| got)|started|tend to|these days) )*
    (?P<verb>[a-z]+)
""")
_CHANGE_WORDS = stems("""
    switch change swap replace move update reschedule push shift bump raise increase lower reduce upgrade
    back correction start stop quit sell give rid cancel finish drop trade become turn meant mistake scratch
    up far
""")
_ALTERNATIVE_OF = {value: [name for name, values in ALTERNATIVES.items() if value in values]
                   for values in ALTERNATIVES.values() for value in values}  # fmt: skip
_GONE_OFF = pattern(r"\b(?:gone|went) off\b")
_THE_BACK = pattern(r"(?<=the )back(?= \w)")
"""In "the back gate" it tells one gate from another, and is no word of change."""
_ANY_DAY = date(2000, 6, 15)
_WHEN_SAID = pattern(r"ago|last|yesterday|today|this|tonight")


@dataclass(frozen=True)
class Ended:
    how: cues.How
    terms: frozenset[str]
    verb: str


@dataclass(frozen=True)
class Claim:
    verb: str
    """The main verb's family, or its stem. Empty for "is"."""
    negated: bool
    sequence: tuple[str, ...]
    """What it says holds: its terms and prepositions in order, less the verb and whatever has ended."""
    numbers: tuple[str, ...]
    names: tuple[str, ...]
    modifiers: Mapping[str, str]
    """The term just before each term, such as "pottery" for "class"."""
    slots: Sequence[Slot]
    ended: Sequence[Ended]
    adds: bool

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(self.sequence) - PREPOSITIONS

    @cached_property
    def kinds(self) -> frozenset[str]:
        """More general words for what it names."""
        works = any(slot.name in ("employer", "occupation") for slot in self.slots)
        general = {kind for kind, members in KINDS.items() if not members.isdisjoint(self.terms)}
        return frozenset(general | ({"job", "work"} if works else set[str]()))

    @cached_property
    def choices(self) -> Mapping[str, frozenset[str]]:
        """Its values among each set of alternatives, numbers being one such set."""
        said = self.terms | {self.verb}
        names = {name for term in said for name in _ALTERNATIVE_OF.get(term, ())}
        chosen = {name: said & ALTERNATIVES[name] for name in sorted(names)}
        return chosen | ({"number": frozenset(self.numbers)} if self.numbers else {})


@lru_cache(maxsize=20_000)
def read_claim(statement: str) -> Claim:
    rest = read_subject(IS_BETTER.sub(r"I prefer \1", statement)).rest
    endings = list(cues.endings(rest))
    holds = _without(rest, [(each.start, each.end) for each in endings if each.how != "changed"])
    mentioned = dates.mentions(holds, _ANY_DAY)
    timeless = _without(
        holds, [(m.start, m.end) for m in mentioned if _WHEN_SAID.search(holds, m.start, m.end)]
    )
    verb = _verb(rest)
    negated = bool(_NEGATED.search(holds.split(", not")[0]))
    runs = list(_runs(timeless, verb))
    return Claim(
        verb=verb,
        negated=negated,
        sequence=tuple(term for run in runs for term in run),
        numbers=tuple(_number(found) for found in _NUMBER.findall(timeless)),
        names=tuple(words.stem(words.fold(name)) for name in _NAME.findall(timeless)),
        modifiers={b: a for run in runs for a, b in pairwise(run) if PREPOSITIONS.isdisjoint((a, b))},
        slots=[] if negated else slots(holds),
        ended=[_ended(each.how, rest[each.start : each.end]) for each in endings],
        adds=cues.adds(statement),
    )


def _ended(how: cues.How, thing: str) -> Ended:
    terms = frozenset(term for run in _runs(thing, "") for term in run) - PREPOSITIONS
    return Ended(how, terms, _verb(thing) if how == "stopped" else "")


def _verb(text: str) -> str:
    match = _VERB.match(text)
    word = match["verb"].lower() if match else ""
    if word in ("have", "has"):
        return "have"
    if _GONE_OFF.search(text):
        return "like"
    said = [word, *text.lower().split()] if word in STOP_WORDS or word.endswith("ing") else [word]
    families = [VERB_FAMILIES.get(words.stem(each.strip(".,!"))) for each in said]
    tastes = [family for family in families if family in ("like", "prefer")]
    return tastes[0] if tastes else "" if word in STOP_WORDS else families[0] or words.stem(word)


def _runs(text: str, verb: str) -> Iterator[list[str]]:
    """Stretches of terms and prepositions with no other word between them."""
    run: list[str] = []
    text = _THE_BACK.sub("rear", text)
    for word in re.sub(r"(?<=\d)(?=[a-z]{1,3}\b)", " ", words.fold(text)).split():
        terms = [word] if word in PREPOSITIONS else [_number(term) for term in words.terms(word)]
        kept = [term for term in terms if term != verb and not _says_nothing(term)]
        run += kept
        if not kept or not word[-1].isalnum():
            yield run
            run = []
    yield run


def _says_nothing(term: str) -> bool:
    return term in FILLER or term in _CHANGE_WORDS or term in VERB_FAMILIES


def _number(word: str) -> str:
    word = word.lower()
    return str({"once": 1, "twice": 2, **NUMBER_WORDS}.get(word, word)).replace(",", "")


def _without(text: str, ranges: Sequence[tuple[int, int]]) -> str:
    for start, end in ranges:
        text = text[:start] + "…".ljust(end - start) + text[end:]
    return text
