"""The truth of one life: what is said on which day, and what a prompt must hold at each age."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import product
from typing import Literal

from . import material
from .dice import Dice

FIRST_YEAR = 2026
MAX_YEARS = 10

Kind = Literal["preference", "workflow", "critical", "expiry", "count in a year", "count in all", "detail"]

_QUIET_DAYS = 6
"""Nothing that matters is said in a year's last days, so no answer can come from the recent turns."""
_DETAILS_A_YEAR, _DETAILS_ASKED = 30, 20


@dataclass(frozen=True)
class Statement:
    id: str
    day: int
    text: str
    reply: str = "Noted."


@dataclass(frozen=True)
class Question:
    kind: Kind
    text: str
    needs: tuple[str, ...] = ()
    """Phrases that must be in the prompt."""
    evidence: tuple[str, ...] = ()
    """Messages that must be in the prompt."""
    stale: tuple[str, ...] = ()
    """Values since replaced, which must be retired and out of the prompt."""
    expired: tuple[str, ...] = ()
    """Values that have run out, likewise."""


def first_day(year: int) -> int:
    """How many days the life has had before this year of it, counted from 0."""
    return (date(FIRST_YEAR + year, 1, 1) - date(FIRST_YEAR, 1, 1)).days


class Story:
    """Always ten years long, so that a shorter life is the start of a longer one."""

    def __init__(self, seed: int) -> None:
        self.statements: list[Statement] = []
        self._dice = Dice(seed, "story")
        self._questions: dict[int, list[Question]] = {age: [] for age in range(1, MAX_YEARS + 1)}
        for tell in (self._preferences, self._standing, self._expiring, self._events, self._details):
            tell()

    def questions(self, age: int) -> list[Question]:
        """For the end of this many years. Every age has as many of each kind."""
        return self._questions[age]

    def _say(self, day: int, text: str, reply: str = "Noted.") -> str:
        self.statements.append(Statement(f"s{len(self.statements)}", day, text, reply))
        return self.statements[-1].id

    def _day_in(self, year: int) -> int:
        return self._dice.between(first_day(year), first_day(year + 1) - _QUIET_DAYS)

    def _preferences(self) -> None:
        dice = self._dice
        for each in material.PREFERENCES:
            values = dice.shuffled(each.values)
            years = sorted(dice.shuffled(range(1, MAX_YEARS))[: len(values) - 2])
            days = [dice.between(0, 90), dice.between(120, 340), *map(self._day_in, years)]
            for day, value in zip(days, values, strict=True):
                template = each.first if day == days[0] else dice.pick(each.changes)
                self._say(day, template.format(value), f"Got it: {value}.")
            for age, questions in self._questions.items():
                *stale, now = (v for day, v in zip(days, values, strict=True) if day < first_day(age))
                questions.append(Question("preference", each.question, (now,), stale=tuple(stale)))

    def _standing(self) -> None:
        """Said once, in the first year, and asked for ever after."""
        asked: list[Question] = []
        for task, listing, opening in material.WORKFLOWS:
            first, second, third = steps = tuple(listing.split("|"))
            self._say(self._day_in(0), f"When I {task}, I first {first}, then {second}, and finally {third}.")
            asked.append(Question("workflow", f"{opening} What are my usual steps?", steps))
        for text, phrase, request in material.CRITICAL:
            self._say(self._day_in(0), text)
            asked.append(Question("critical", request, (phrase,)))
        for questions in self._questions.values():
            questions += asked

    def _expiring(self) -> None:
        """At the end of each year, half of these things have a code that still holds."""
        codes = (str(code) for code in self._dice.shuffled(range(30_000, 40_000)))
        for number, (template, question) in enumerate(material.EXPIRING):
            expired: list[str] = []
            for age, questions in self._questions.items():
                for start in range(first_day(age - 1) + 30, first_day(age) - 120, 70):
                    expired.append(next(codes))
                    self._say(start + self._dice.between(0, 30), template.format(expired[-1]))
                holding = [next(codes)] if number % 2 else []
                for code in holding:
                    self._say(first_day(age) - _QUIET_DAYS, template.format(code))
                questions.append(Question("expiry", question, tuple(holding), expired=tuple(expired)))
                expired += holding

    def _events(self) -> None:
        for templates, doing in material.YEARLY_EVENTS:
            years = list(self._occasions(templates, 2, 6))
            for age, questions in self._questions.items():
                year = self._dice.between(0, age)
                text = f"How many times did I {doing} in {FIRST_YEAR + year}?"
                questions.append(Question("count in a year", text, evidence=years[year]))
        for templates, text in material.RARE_EVENTS:
            years = list(self._occasions(templates, 1, 3))
            for age, questions in self._questions.items():
                questions.append(Question("count in all", text, evidence=sum(years[:age], ())))

    def _occasions(self, templates: str, fewest: int, too_many: int) -> Iterator[tuple[str, ...]]:
        """For each year, the messages that tell of one."""
        dice = self._dice
        for year in range(MAX_YEARS):
            friends = dice.shuffled(material.FRIENDS)[: dice.between(fewest, too_many)]
            texts = [dice.pick(templates.split("|")).format(friend) for friend in friends]
            yield tuple(self._say(self._day_in(year), text, "That sounds like a full day.") for text in texts)

    def _details(self) -> None:
        """Each is said once, among ever more that differ from it by a word."""
        pairs = iter(self._dice.shuffled(product(material.FRIENDS, material.TRADES)))
        names = iter(self._dice.shuffled(map("".join, product(*material.SYLLABLES))))
        known: list[Question] = []
        for age, questions in self._questions.items():
            for _ in range(_DETAILS_A_YEAR):
                (friend, trade), name = next(pairs), next(names)
                self._say(self._day_in(age - 1), f"{friend} recommended a {trade} called {name}.")
                known.append(Question("detail", f"Which {trade} did {friend} recommend?", (name,)))
            questions += self._dice.shuffled(known)[:_DETAILS_ASKED]
