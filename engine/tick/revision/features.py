"""What can be said of any two statements, whatever they are about: the evidence for the classifier."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import takewhile

from ...language import words
from ...language.calendar_words import NUMBER_WORDS
from ...language.common_words import COMMON_WORDS
from ...language.patterns import pattern
from ...language.reading.attributes import measures_something_else
from ...language.reading.claims import PREPOSITIONS, Claim, read_claim
from ...language.reading.cues import Cue
from ...language.reading.lexicon import ADDS_UP, FILLER, RELATIONS, SCHEDULE, stems
from ...language.reading.subjects import same_subject
from ...model.memory import Memory
from .verdict import Verdict

_PEOPLE = stems(" ".join(RELATIONS))
_PURSUES = stems("do subscribe enjoy teach write wear volunteer support own")
_SAYS_NOTHING = FILLER | PREPOSITIONS | stems("daily pm main usual switch change move swap start get go")
_JOINTS = PREPOSITIONS | {"is"}
_WORD = pattern(r"'s\b|\w+")
_ASIDE = pattern(r"(?:, | and (?=\w+ \w+ \w)| since | because )(?!.*(?:\d|\bnow\b|(?-i:[A-Z][a-z]))).*")
_COUNTS = pattern(rf"\d|^(?:{'|'.join(NUMBER_WORDS)}|once|twice|first|second|third)$")
_THING = pattern(r"""
    (?P<thing>(?:(?!(?:i|we|im|it|that|they|he|she|there)\b)[\w'-]+ ){0,4}?(?!(?:it|that|he|she)\b)[\w-]+)
    (?: is| are|'s(?= (?:an?|now|at|on|in|with|only|been|up|down)\b| \d))\b
""")
_MANNERS = {
    "now": pattern(r"\bnow\b"),
    "these days": pattern(
        r"\b(?:these days|nowadays|from now on|as of|this (?:year|season|term|semester))\b"
    ),
    "instead": pattern(r"\b(?:instead|any ?more|no longer|no more|done with|for good|after all)\b"),
    "since": pattern(r"\b(?:since|finally|after the|from (?:this|next))\b"),
    "new": pattern(r"\bnew\b"),
    "began": pattern(r"\b(?:started|took up|signed up|joined|picked up|lately|learning)\b(?!.*instead)"),
    "a new": pattern(r"\b(?:an?|some|has|have) new\b"),
    "once": pattern(r"\b(?:yesterday|today|tonight|again|last \w+|this (?:week|morning)|recently|so far)\b"),
    "to": pattern(r"\b(?:\w+ed|up|down|over|back|gone|went) (?:\w+ ){0,3}(?:to|into)\b"),
    "away": pattern(r"\b(?:up|down|off|out|over|back)\b"),
    "did": pattern(r"^(?:(?:i|we)(?:'ve)? )?(?:\w+ly )?(?:\w+ed|got|had|put|took|gave|went|made|sold)\b"),
    "is": pattern(r"\b(?:is|are|am)\b|'(?:s|m|re)\b"),
    "has": pattern(r"\b(?:has|have|needs?) (?:an?|new|\d)"),
    "feeling": pattern(r"\b(?:so|really|such|very|more|love\w*|great|feel\w*|help\w*|lot|always|been)\b"),
}
_NAME = re.compile(r"(?<=[\w,] )(?!I\b)[a-z]?[A-ZÀ-Þ]\w*")
_NUMBER = pattern(r"(?:(\w+) )?[-$£€]?(\d[\d.,:]*\d|\d) ?([a-z%]*)")
_LINK = pattern(r"\b(in|on|at|with|to|from|by|for|as|is|called)(?: (?:the|an?))? (?=(?-i:[A-Z\d]))")


@dataclass(frozen=True)
class _Shape:
    """A statement as a frame and a value: in "my rent is 900", "rent" and "900"."""

    text: str
    """Without any aside at its end."""
    claim: Claim
    terms: frozenset[str]
    thing: frozenset[str]
    """What it gives a value to, if it has the form "my X is"."""
    lead: frozenset[str]
    """Its terms as far as its first value."""
    outline: tuple[str, ...]
    """Its terms in order, with "is" and the prepositions that hold them apart."""
    names: frozenset[str]
    value: frozenset[str]
    units: frozenset[str]
    """The words beside its numbers."""
    shapes: frozenset[int]
    """How many digits its numbers have."""
    links: frozenset[str]
    """The words that lead to a name or number."""
    manners: frozenset[str]

    @property
    def frame(self) -> frozenset[str]:
        return self.terms - self.value


def features(old: Memory, new: Memory, by_rules: Verdict, cosine: float) -> dict[str, float]:
    """Those that are not zero. `cosine` is 0 where the vectors do not measure meaning."""
    a, b = _shape(old.text), _shape(new.text)
    overlap = _share(a.frame, b.terms)
    found: dict[str, float] = {
        "bias": 1,
        "cosine": cosine,
        "cosine under 0.3": min(cosine - 0.3, 0) if cosine else 0,
        "cosine over 0.55": max(cosine - 0.55, 0),
        "rules would retire": by_rules >= Verdict.LIKELY,
        "says that it changed": new.cue == Cue.CHANGED,
        "ends something": bool(b.claim.ended),
        "ends this": any(each.terms & a.terms for each in b.claim.ended),
        "adds": b.claim.adds,
        "negation differs": a.claim.negated != b.claim.negated,
        "other subject": not same_subject(old.subject, new.subject),
        "other people": bool((b.terms - a.terms) & _PEOPLE),
        "earlier is a preference": old.kind == "preference",
        "later is an event": new.kind == "episode" and new.cue < Cue.CHANGED,
        "earlier fills a slot": bool(a.claim.slots),
        "earlier is a home": any(slot.name == "town" for slot in a.claim.slots),
        "earlier is long": max(len(a.terms) - 4, 0) / 4,
        **{f"later says {name}": 1 for name in b.manners},
        **{f"earlier says {name}": 1 for name in a.manners & {"is", "feeling", "has"}},
        **_frames(a, b),
        **(edits := _edits(a, b)),
        **(values := _values(a, b)),
    }
    changed = new.cue == Cue.CHANGED or bool(b.claim.ended or b.manners & {"instead", "these days", "now"})
    nested = a.frame <= b.terms or b.frame <= a.terms
    when = {"changed": changed, "swapped": values["value swapped"]}
    grounds = {
        "cosine": cosine,
        "overlap": max(overlap, _share(b.frame, a.terms)),
        "nested": nested and not a.frame.isdisjoint(b.frame),
        "named anew": bool(b.thing and not a.thing),
        "named before": bool(a.thing and not b.thing and a.thing & b.terms),
        "adds up": _adds_up(old),
        "value kept": values["value kept"],
        "same unit": values["same unit"],
        "same sort": values["same size of number"] or values["name swapped"],
        "value unanswered": values["name unanswered"] or values["number unanswered"],
        "contrast": _contrast(a, b),
        "one part replaced": edits["one part replaced"],
        "two parts replaced": edits["two parts replaced"],
    }
    found |= {f"{case}: {name}": on * value for case, on in when.items() for name, value in grounds.items()}
    found |= {"changed": changed, "changed and swapped": all(when.values()), "adds up": _adds_up(old)}
    return {name: float(value) for name, value in found.items() if value}


def _adds_up(memory: Memory) -> bool:
    """Whether it is one of many, as a hobby is and a count of hens is not."""
    claim = memory.claim
    return (claim.verb in ADDS_UP or claim.verb in _PURSUES) and not (claim.numbers or claim.slots)


def _contrast(a: _Shape, b: _Shape) -> bool:
    """Whether the words before the value differ on both sides: "my ISA is with", "my pension is with"."""
    return bool(a.lead - b.terms and b.lead - a.terms) and bool(a.thing) == bool(b.thing)


def _frames(a: _Shape, b: _Shape) -> dict[str, float]:
    """Whether both speak of one thing."""
    lost, gained = a.frame - b.terms, b.frame - a.terms
    before, after = a.claim.modifiers, b.claim.modifiers
    return {
        "earlier frame kept": _share(a.frame, b.terms),
        "later frame known": _share(b.frame, a.terms),
        "no word shared": a.terms.isdisjoint(b.terms),
        "rare word shared": bool((a.frame & b.frame) - COMMON_WORDS),
        "nothing lost": not lost,
        "nothing gained": not gained,
        "contrast": _contrast(a, b),
        "same lead": bool(a.lead) and a.lead == b.lead,
        "same verb, other object": a.claim.verb == b.claim.verb != ""
        and a.claim.sequence[:1] != b.claim.sequence[:1],
        "words gained": min(len(gained), 5) / 5,
        "same thing": bool(a.thing) and a.thing == b.thing,
        "earlier thing named": bool(a.thing) and a.thing <= b.terms,
        "later thing known": bool(b.thing) and b.thing <= a.terms,
        "other thing": bool(a.thing and b.thing - a.terms),
        "told apart": any(before[t] != after[t] and before[t] not in a.value for t in before if t in after),
    }


def _values(a: _Shape, b: _Shape) -> dict[str, float]:
    """Whether the later gives another value of the earlier's sort."""
    was, now = a.claim.choices, b.claim.choices
    differing = {sort for sort in was if sort in now and was[sort] != now[sort]}
    renamed = bool(a.names - b.terms and b.names - a.terms)
    same_thing = bool(a.thing) and a.thing == b.thing
    numbered = "number" in differing
    return {
        "value swapped": bool(differing) or renamed or (same_thing and bool(a.value and b.value - a.terms)),
        "same thing, other value": same_thing and bool(a.value - b.terms and b.value - a.terms),
        "name swapped": renamed,
        "number swapped": numbered,
        "day swapped": not differing.isdisjoint(SCHEDULE),
        "choice swapped": bool(differing - {"number", *SCHEDULE}),
        "several swapped": len(differing) + renamed > 1,
        "same unit": numbered and bool(a.units & b.units),
        "same size of number": numbered and bool(a.shapes & b.shapes),
        "same link": bool(a.links & b.links),
        "value kept": _share(a.value, b.terms),
        "no earlier value": not a.value,
        "number unanswered": "number" in was and "number" not in now,
        "name unanswered": bool(a.names) and not b.names,
        "other measure": measures_something_else(a.text, b.text),
        "number unasked": "number" in now and "number" not in was,
        "name unasked": bool(b.names) and not a.names,
        "last word kept": bool(a.claim.sequence) and a.claim.sequence[-1] in b.terms,
    }


def _edits(a: _Shape, b: _Shape) -> dict[str, float]:
    """An update replaces the value alone. A second fact also replaces what the value is of."""
    steps = SequenceMatcher(None, a.outline, b.outline, autojunk=False).get_opcodes()
    parts = [(how, set(a.outline[i:j]) - _JOINTS, set(b.outline[k:m]) - _JOINTS) for how, i, j, k, m in steps]
    anchors = [at for at, (how, was, _) in enumerate(parts) if how == "equal" and was]
    replaced = [at for at, (_, was, now) in enumerate(parts) if was - b.terms and now - a.terms]
    one = len(replaced) == 1 and bool(anchors)
    return {
        "one part replaced": one,
        "two parts replaced": len(replaced) > 1,
        "the end replaced": one and replaced[0] > anchors[-1],
        "the start replaced": bool(replaced and anchors) and replaced[0] < anchors[0],
        "nothing replaced": not replaced,
        "thing given another value": one and bool(a.thing) and a.thing == b.thing,
    }


def _outlined(word: str) -> list[str]:
    if word in _JOINTS or word in ("'s", "are"):
        return [word if word in _JOINTS else "is"]
    return [term for term in words.terms(word) if term not in _SAYS_NOTHING]


def _share(part: frozenset[str], whole: frozenset[str]) -> float:
    return len(part & whole) / len(part) if part else 0.0


@lru_cache(maxsize=20_000)
def _shape(text: str) -> _Shape:
    manners = frozenset(name for name, manner in _MANNERS.items() if manner.search(text))
    if (aside := _ASIDE.search(text)) and len(words.terms(text[: aside.start()])) > 1:
        text = text[: aside.start()]
    claim = read_claim(text)
    chosen = frozenset[str]().union(*claim.choices.values())
    names = frozenset(words.terms(" ".join(_NAME.findall(text)))) - chosen
    said = [term for term in words.terms(text) if term not in _SAYS_NOTHING]
    terms = frozenset(said) | (claim.terms - _SAYS_NOTHING)
    scheduled = (claim.choices.get(sort, frozenset[str]()) for sort in SCHEDULE)
    numbers = _NUMBER.findall(text)
    value = names.union(claim.numbers, *scheduled, (term for term in terms if _COUNTS.search(term)))
    thing = frozenset(words.terms(named["thing"])) - _SAYS_NOTHING if (named := _THING.match(text)) else None
    return _Shape(
        text=text,
        claim=claim,
        terms=terms,
        thing=thing or frozenset(),
        lead=thing or frozenset(takewhile(lambda term: term not in value, said)),
        outline=tuple(term for word in _WORD.findall(words.fold(text)) for term in _outlined(word)),
        names=names,
        value=value,
        units=frozenset(words.stem(word.lower()) for a, _, b in numbers for word in (a, b) if word),
        shapes=frozenset(sum(map(str.isdigit, digits)) for _, digits, _ in numbers),
        links=frozenset(link.lower() for link in _LINK.findall(text)),
        manners=manners,
    )
