"""Pairs made by combining model-written wordings and values, so that only the relation tells their label.

In `written/families.txt` a family opens `@ area how values / things`. `how` says what a second value does to
the first: `one` replaces it, `many` joins it, and `unsure` might do either. Values and things are lists, or
`$name` from `written/values.txt`. Its wordings follow: `s` states a value, `c` changes it, `e` ends it, and
`b` only looks as if it did. `{}` is the value, `{old}` the one before, and `[]` what or who has it.
"""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from .labels import FOLDER, WRITTEN, LabelledPair

_SECOND_VALUE = {"one": "update", "many": "both", "unsure": "partial"}
_OPENINGS = (
    "btw ",
    "oh and ",
    "so ",
    "fyi ",
    "honestly ",
    "as you know ",
    "by the way, ",
    "good news, ",
    "well, ",
)
_CLOSINGS = (
    " btw", " lol", ", which is great", ", if that helps", ", just so you know", ", believe it or not",
    ", which took some getting used to", ", and I want to plan around that", ", as I mentioned to my friend",
)  # fmt: skip
_RELATED_AREAS = ({"dose", "medicine", "kin-dose"}, {"partner", "status"}, {"car", "bike", "commute"},
                  {"hobby", "weekly", "often", "member", "habit"}, {"diet", "taste", "choice", "habit"},
                  {"event", "trip", "deadline"}, {"pets", "tally"}, {"work", "role", "commute"})  # fmt: skip


@dataclass(frozen=True)
class Family:
    area: str
    how: str
    values: Sequence[str]
    things: Sequence[str]
    wordings: Mapping[str, Sequence[str]]


def families() -> list[Family]:
    lines = (FOLDER / "written/values.txt").read_text("utf-8").splitlines()
    shared = {f"${name}": values for name, values in (line.split(" ", 1) for line in lines)}
    found: list[Family] = []
    for block in (FOLDER / "written/families.txt").read_text("utf-8").split("@ ")[1:]:
        heading, *rows = block.splitlines()
        area, how, lists = heading.split(" ", 2)
        values, _, things = (shared.get(each, each) for each in lists.partition(" / "))
        wordings = {row[0]: row[2:].split(" | ") for row in rows}
        found.append(Family(area, how, values.split("; "), things.split("; "), wordings))
    return found


def combined_pairs(count: int, dice: random.Random) -> Iterator[LabelledPair]:
    every = families()
    weights = [sum(map(len, family.wordings.values())) ** 0.8 for family in every]
    for family in dice.choices(every, weights, k=count):
        earlier, later, effect = _pair(family, every, dice)
        yield LabelledPair(_dressed(earlier, dice), _dressed(later, dice), effect, WRITTEN)


def _pair(family: Family, every: Sequence[Family], dice: random.Random) -> tuple[str, str, str]:
    first, second = dice.sample(family.values, 2)
    thing = dice.choice(family.things)
    changed_before = family.how == "one" and "c" in family.wordings and dice.random() < 0.12
    earlier = _filled(dice.choice(family.wordings["c" if changed_before else "s"]), first, second, thing)
    if dice.random() < 0.12:
        other = dice.choice([each for each in every if not _related(each.area, family.area)])
        wording = dice.choice(other.wordings.get(dice.choice("scce"), other.wordings["s"]))
        value, old = dice.sample(other.values, 2)
        return earlier, _filled(wording, value, old, dice.choice(other.things)), "unrelated"

    sort = dice.choice([each for each in "sssccceebbb" if each in family.wordings])
    wording = dice.choice(family.wordings[sort])
    effect = {"s": _SECOND_VALUE[family.how], "c": "update", "e": "ending", "b": "both"}[sort]
    if "[]" in wording and dice.random() < 0.3:
        thing, effect = dice.choice([each for each in family.things if each != thing]), "both"
    elif sort == "s" and dice.random() < 0.25:
        second, effect = first, "repeat" if wording.count(" ") < 6 else "both"
    elif sort == "e" and "{old}" in wording and dice.random() < 0.25:
        first, effect = second, "both"
    elif sort == "s" and family.how == "many" and dice.random() < 0.3:
        wording += " now"
    return earlier, _filled(wording, second, first, thing), effect


def _related(a: str, b: str) -> bool:
    return a == b or any({a, b} <= group for group in _RELATED_AREAS)


def _filled(wording: str, value: str, old: str, thing: str) -> str:
    return wording.replace("{}", value).replace("{old}", old).replace("[]", thing)


def _dressed(text: str, dice: random.Random) -> str:
    opening, closing = (dice.choice(each) * (dice.random() < 0.1) for each in (_OPENINGS, _CLOSINGS))
    return opening + text + closing
