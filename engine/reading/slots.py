"""Attributes that hold one value at a time: where someone lives, what a password is."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..text import words
from ..text.patterns import one_of, pattern
from .lexicon import ALTERNATIVES, COUNTRIES, FILLER, JOBS, SINGLE_VALUED, stems


@dataclass(frozen=True)
class Slot:
    name: str
    value: frozenset[str]
    needs_cue: bool = False
    """A person may well have two, so a new value replaces the old only with a word of change."""
    clears: tuple[str, ...] = ()
    """Other slots that this value makes out of date."""


ASKED_BY = {
    "town": "live home city town base",
    "country": "live home country",
    "street": "live home address",
    "dwelling": "live home",
    "employer": "work job employer company",
    "occupation": "work job living profession",
    "vehicle": "car drive vehicle",
    "commute": "commute work travel",
    "diet": "diet eat food",
    "status": "relationship married single",
    "partner": "partner date relationship",
    "name": "name call",
    "age": "age old",
}
"""Words by which a question asks for a slot that its answer may not share."""

_VALUE = r"""(?P<value>[^,.;:!?()]{1,60}?)(?=[,.;:!?()]|$| (?:and|but|so|with|since|now|last|this|these|for|because|as|in
    |on|at|when|after|yesterday|today|recently|\w+ (?:days?|weeks?|months?|years?) ago)\b)"""
_WHO = r"^\W*(?:[\w' ]{0,30}, |(?:\w+ ){0,3}?)(?:(?:i|we|im|ive)\b\S* )?(?:(?:'s|am|is|are|have|has|been|just|now|finally|recently|currently|still|all|actually|officially) )*"
_JOB = one_of(",".join(JOBS))

_LIVES = pattern(
    rf"\b(?:live|lives|living|based|settled|settling|reside) (?:(?:now|here|over|up|down|out) )?(?:in|into|at|on) {_VALUE}|\b(?:my|our) (?:new |home )?(?:address|home) is (?:now )?(?:in |at )?(?P<address>.+)"
)
_MOVED = pattern(
    rf"{_WHO}(?:moved|relocated|emigrated) (?:(?:house|home|back|over|out|up|down|here) )*(?:from [\w ]{{1,30}} )?(?:to|into) {_VALUE}"
)
_OF_A_THING = pattern(r"\b(?:the|my|our|it|its|was|got)\b.*\b(?:moved|relocated)")
_STREET = pattern(r"^\d|\b(?:street|st|road|rd|avenue|ave|lane|drive|close|crescent|rua|way|terrace)\b")
_DWELLING = stems("flat apartment house studio cottage bungalow condo houseboat farm place")
_NO_PLACE = frozenset[str]().union(*ALTERNATIVES.values()) | stems("""
    team department role position shift plan tier desk floor office room bedroom table sofa side stage level phase
    chapter management marketing sales product engineering fear hope past moment world python rust postgres gmail
    spotify notion cloud tears contract part full
""")

_PATTERNS = [
    (name, pattern(source), needs_cue)
    for name, source, needs_cue in [
        ("employer", rf"\b(?:work|works|working|employed) (?:now )?(?:as an? [\w ]{{1,30}} )?(?:at|for|by) (?!(?:night|home|me|\d|an? \w+ hours?)){_VALUE}", False),
        ("employer", rf"\b(?:job|role|position|{_JOB}) (?:is )?(?:as an? [\w ]{{1,30}} )?(?:at|with) {_VALUE}", True),
        ("employer", rf"{_WHO}(?:started|joined)(?: work| working)?(?: at| with)? (?=.*\b(?:as an?|job|work)\b){_VALUE}", True),
        ("occupation", rf"\b(?:work|works|working|retrained|qualified|job) as (?:an? )?{_VALUE}|\bpromoted to (?P<other>.+)", True),
        ("occupation", rf"(?:\bam|'m|\bim|\bis|'s) (?:now )?an? (?P<value>(?:[\w-]+ ){{0,2}}{_JOB})\b", True),
        ("vehicle", rf"\b(?:drive|drives|driving|my (?:new )?car is(?: now)?) an? {_VALUE}", True),
        ("commute", r"(?P<value>\b(?:cycl|walk|driv|bik|bus|train|tram|tube|metro|subway)\w*) (?:in )?to (?:work|the office)", True),
        ("commute", rf"\bcommutes? (?:\w+ ){{0,2}}(?:by|on) {_VALUE}", True),
        ("diet", r"(?:\bam|'m|\bim|\bis|'s|'re|\bwent|\bgone|\bbeen|\bbec[ao]me) (?:\w+ ){0,2}(?P<value>vegan|vegetarian|pesc[ae]tarian|carnivore)\b(?! (?:caf|rest|food|rec))", False),
        ("diet", r"\b(?:eat|eats|eating) (?P<value>meat|chicken)\b(?=.*\b(?:again|now)\b)", True),
        ("status", r"(?:\bam|'m|\bim|\bis|'s|\bgot|'re|\bare) (?:\w+ )?(?P<value>single|engaged|married|divorced|separated|widowed)(?=\W*$| (?:to|now|again|last|on|in)\b)", False),
        ("partner", rf"(?:\bam|'m|\bim|\bis|'s|\bstarted) (?:now )?(?:dating|going out with) {_VALUE}", False),
        ("name", rf"(?:^(?:please |just )?call me|\bgo(?:es)? by) {_VALUE}", False),
        ("age", r"(?:\bam|'m|\bim|^ ?is|\bturned) (?:now )?(?P<value>\d{1,3})(?: years old| now)?(?=\W*$| (?:today|yesterday|last)\b)", False),
    ]
]  # fmt: skip
_IS = pattern(r"""
    ^(?:(?:i|we|they) (?:have |'ve |just )*(?:changed|reset|updated|raised|moved|set) )?(?P<thing>(?:[\w'-]+ ){0,6}?[\w-]+)
    (?: (?:is|are|will be|to|(?:has |have |was |been |got |just )*(?:changed|moved|gone up|went up|gone down|went down|reset) to)\b|:|'s(?= now))
    \s*(?P<value>.+)
""")
_DOSE = r"\d[\d.,]* ?(?:mg|mcg|µg|micrograms?|milligrams?|ml|units?|iu)\b"
_NOT_A_DRUG = one_of(
    "dose, dosage, is, was, at, to, now, up, down, went, gone, has, been, of, from, raised, increased, lowered, reduced, upped, doubled, cut, changed, got"
)
_DRUG = [
    pattern(rf"(?P<value>{_DOSE}) (?:of )?(?:(?:my|her|his|the) )?(?P<drug>(?!(?:a|an|in|at|every|each|per|now|daily|twice|once|for|from|instead|last|this|and|to|since|today)\b)[a-z]{{3,}})"),
    pattern(rf"(?P<drug>(?!{_NOT_A_DRUG}\b)\b[a-z]{{4,}})[,:]?(?: {_NOT_A_DRUG}| \d[\d.]* ?\w* to)* (?P<value>{_DOSE})(?! to \d)"),
]  # fmt: skip


def slots(statement: str) -> list[Slot]:
    """The slots that a statement fills, given without its subject's words."""
    found = [*_home(statement), *_dose(statement), *_named_value(statement)]
    for name, form, needs_cue in _PATTERNS:
        if match := form.search(statement):
            found.append(Slot(name, _value(match["value"] or match["other"]), needs_cue))
    return [slot for slot in found if slot.value]


def _home(statement: str) -> Iterator[Slot]:
    moved = None if _OF_A_THING.match(statement.strip()) else _MOVED.search(statement)
    if not (match := moved or _LIVES.search(statement)):
        return
    place = match["value"] or match["address"]
    value = _value(place)
    if _STREET.search(place):
        yield Slot("street", value)
    elif value & _DWELLING:
        yield Slot("dwelling", value, needs_cue=not moved, clears=("street",) if moved else ())
        if town := pattern(rf"^ in {_VALUE}").match(statement[match.end() :]):
            yield Slot("town", _value(town["value"]), needs_cue=not moved)
    elif value & COUNTRIES:
        yield Slot("country", value, clears=("town", "street") if moved else ())
    elif not (value & _NO_PLACE or place.lower().startswith(("a ", "an ", "my "))):
        vague = place.lower().startswith("the ") and not moved
        yield Slot("town", value, needs_cue=vague, clears=("street",) if moved else ())


def _dose(statement: str) -> Iterator[Slot]:
    if match := next(filter(None, (form.search(statement) for form in _DRUG)), None):
        amount = "".join(filter(str.isdigit, match["value"]))
        yield Slot(f"dose of {words.stem(words.fold(match['drug']))}", frozenset([amount]))


def _named_value(statement: str) -> Iterator[Slot]:
    if match := _IS.match(statement.strip()):
        thing = [term for term in words.terms(match["thing"]) if term not in FILLER]
        chosen = {"favorit", "prefer"} & set(thing)
        if thing and (chosen or SINGLE_VALUED.intersection(thing)) and "one of" not in statement.lower():
            head_counts = chosen or thing[-1] in SINGLE_VALUED or " for " in match["thing"]
            if head_counts:
                yield Slot(" ".join(sorted(thing)), _value(match["value"]))


def _value(text: str) -> frozenset[str]:
    return frozenset(words.terms(text)) - FILLER
