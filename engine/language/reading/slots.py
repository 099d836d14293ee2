"""Attributes that hold one value at a time: where someone lives, what a password is."""

from collections.abc import Iterator
from dataclasses import dataclass
from re import Match, Pattern

from .. import words
from ..patterns import one_of, pattern
from .assertion import asserted
from .lexicon import ALTERNATIVES, COUNTRIES, FILLER, KINDS, RELATIONS, SINGLE_VALUED, stems
from .slot_forms import FORMS, OPENING, VALUE
from .subjects import FAVOURITE


@dataclass(frozen=True)
class Slot:
    name: str
    value: frozenset[str]
    needs_cue: bool = False
    """A person may well have two, so a new value replaces the old only with a word of change."""
    clears: tuple[str, ...] = ()
    """Other slots that this value makes out of date."""


_LIVES = pattern(rf"""
    \b(?:(?:live|lives|living|based|settled|settling|reside) (?:(?:now|here|over|up|down|out) )?(?:in|into|at
    |on)
    |\b(?:rent|renting) an? (?:[\w-]+ )?(?:room|flat|apartment|house|place|\w+[- ]bed(?:room)?) in
    |(?:my|our|new) (?:new |home )?(?:flat|apartment|house|place|home) (?:is )?(?:now )?(?:in|on)) {VALUE}
    |(?:\b(?:my|our|new) (?:new |home |delivery )?|^)address(?: is|:) (?:now )?(?P<other>[^@]+)$
""")
_MOVED = pattern(rf"""
    (?:{OPENING}(?:moved|relocated|emigrated)|\b(?:since|after|before) (?:moving|the move)|\bthe move)\s
    (?:(?:house|home|back|over|out|up|down|here|in) )*(?:from [\w ]{{1,30}} )?(?:to|into) {VALUE}
""")
_OF_A_THING = pattern(r"\W*(?:the|my|our|it|its|was|got)\b.*\b(?:moved|relocated)")
_A_WAY_OF_LIFE = pattern(
    r"\bliv\w+ (?-i:on [a-z ]+$|in (?:the [a-z]+$|[a-z]{5,}[^aiu]s$|[a-z ]+ of [a-z ]+$))"
)
"""In lower case, "live in sweatpants" and "live on noodles" name no town."""
_IN_TOWN = pattern(rf" in {VALUE}")
_STREET = pattern(r"^\d|\b(?:street|st|road|rd|avenue|ave|lane|drive|close|crescent|rua|way|terrace|court)\b")
_DWELLING = stems("flat apartment house studio cottage bungalow condo houseboat farm place")
_NO_PLACE = frozenset[str]().union(*ALTERNATIVES.values()) | stems("""
    team department role position shift plan tier desk floor office room bedroom table sofa side stage level
    phase chapter management marketing sales product engineering fear hope past moment world python rust
    postgres gmail spotify notion cloud tears contract part full class group set bed
""")

_IS = pattern(r"""
    ^(?:(?:(?:i|we|they)(?:'ve| have| just)* )?(?:changed|reset|updated|raised|moved|set|put) )?
    (?P<thing>(?:[\w'-]+ ){0,6}?[\w-]+)
    (?:(?:'s)? (?:is|are|will be|to|now|(?:(?:has|have|was|been|got|just|gone|went|changed|moved|reset|up
    |down) )+to)\b
    |:|'s(?= now| \d)| (?=[$£€]?\d))\s*(?P<value>.+)
""")
_I_DO = pattern(r"(?:i|we) ")
_NOT_PART_OF_A_NAME = stems("new current now actual actually still")
_OWNS = pattern(r"""
    \b(?:my|our|have|has|got|bought|use|using|on an?|drive|ride|own|picked up|(?:switched|upgraded
    |moved) (?:over )?to)\b
""")

_OTHERS = stems(" ".join(RELATIONS))

_DOSE = r"\d[\d.,]* ?(?:mg|mcg|µg|micrograms?|milligrams?|ml|units?|iu)\b"
_BETWEEN = one_of("""
    dose, dosage, is, was, at, to, now, up, down, went, gone, has, been, of, from, raised, increased, lowered,
    reduced, upped, doubled, cut, changed, got, bumped, dropped, take, takes, taking, on, back
""")
_AFTER_A_DOSE = one_of("""
    a, an, in, at, every, each, per, now, daily, twice, once, for, from, instead, last, this, and, to, since,
    today, with, before, after, nightly, yesterday
""")
_NOT_A_REGIMEN = pattern(r"""
    \b(?:max|maximum|minimum|recommended|standard|typical|lethal|safe|highest|lowest|comes? in|accident\w*
    |by mistake|overdos\w+|(?:wants?|wanted|hoping|asked) (?:\w+ )?to)\b
""")
_DRUG = [
    pattern(
        rf"(?P<value>{_DOSE}) (?:of )?(?:(?:my|her|his|the) )?(?!{_AFTER_A_DOSE}\b)(?P<drug>[a-z]{{3,}})"
    ),
    pattern(rf"""
        \b(?!{_BETWEEN}\b)(?P<drug>[a-z]{{4,}})(?:'s|[,:])?(?: {_BETWEEN}
        | \d[\d.]* ?\w* to)* (?P<value>{_DOSE})(?! to \d)
    """),
]


def slots(statement: str) -> list[Slot]:
    """The slots that a statement fills, given without its subject's words."""
    found = [*_home(statement), *_dose(statement), *_named_value(statement), *_possession(statement)]
    for name, form, needs_cue in FORMS:
        if match := _stated(form, statement):
            found.append(Slot(name, _value(match["value"]), needs_cue))
    return [slot for slot in found if slot.value]


def _stated(form: Pattern[str], statement: str) -> Match[str] | None:
    for match in form.finditer(statement):
        verb = match.start("verb") if "verb" in form.groupindex else 0
        if asserted(statement, max(verb, match.start())):
            return match
    return None


def _home(statement: str) -> Iterator[Slot]:
    moved = None if _OF_A_THING.match(statement) else _stated(_MOVED, statement)
    if not (match := moved or _stated(_LIVES, statement)):
        return
    place = match["value"] or match["other"]
    value = _value(place)
    town = _IN_TOWN.match(statement, match.end())
    if _STREET.search(place):
        yield Slot("street", value)
    elif value & _DWELLING:
        yield Slot("dwelling", value, needs_cue=not moved, clears=("street",) if moved else ())
    elif value & COUNTRIES:
        yield Slot("country", value, clears=("town", "street") if moved else ())
    elif not moved and _A_WAY_OF_LIFE.search(match[0]):
        return
    elif not (value & _NO_PLACE or place.lower().startswith(("a ", "an ", "my "))):
        vague = place.lower().startswith("the ") and not moved
        yield Slot("town", value, needs_cue=vague, clears=("street", "dwelling") if moved else ())
        return
    if town and not _value(town["value"]) & _NO_PLACE:
        yield Slot("town", _value(town["value"]), needs_cue=not moved)


def _dose(statement: str) -> Iterator[Slot]:
    if _NOT_A_REGIMEN.search(statement):
        return
    if match := next(filter(None, (form.search(statement) for form in _DRUG)), None):
        amount = "".join(filter(str.isdigit, match["value"]))
        yield Slot(f"dose of {words.stem(words.fold(match['drug']))}", frozenset([amount]))


def _named_value(statement: str) -> Iterator[Slot]:
    """As in "the wifi password is", or "my favourite band is"."""
    if inverted := FAVOURITE.match(statement):
        statement = f"{inverted['thing']} is {inverted['value']}"
    if (
        (match := _IS.match(statement.strip()))
        and "one of" not in statement.lower()
        and not _I_DO.match(match["thing"])
    ):
        thing = [term for term in words.terms(match["thing"]) if term not in _NOT_PART_OF_A_NAME]
        heads = thing[:1] + thing[-1:] if " for " in match["thing"] else thing[-1:]
        if SINGLE_VALUED.intersection(heads) or {"favorit", "prefer"}.intersection(thing[:-1]):
            yield Slot(" ".join(sorted(thing)), _value(match["value"]))


def _possession(statement: str) -> Iterator[Slot]:
    said = _value(statement)
    for kind in ("car", "phone", "laptop"):
        if (makes := said & KINDS[kind]) and _OWNS.search(statement) and said.isdisjoint(_OTHERS):
            yield Slot(f"own {kind}", makes, needs_cue=True)


def _value(text: str) -> frozenset[str]:
    return frozenset(words.terms(text)) - FILLER
