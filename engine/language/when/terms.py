"""The things that a phrase of time is made of."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import Generic, Literal, TypeVar, cast

from dateutil.relativedelta import relativedelta

from ..dates import Days
from ..repeats import Unit


@dataclass(frozen=True)
class Clock:
    minutes: int
    """From midnight."""
    sure: bool
    """Otherwise it may as well be twelve hours later."""
    bare: bool = False
    """Whether it is only a number, which is a time or not by what stands around it."""
    ends_the_day: bool = False


@dataclass(frozen=True)
class Part:
    """Of the day, such as the evening."""

    hour: float


@dataclass(frozen=True)
class Delay:
    length: timedelta


@dataclass(frozen=True)
class Offset:
    """From an event: negative for before it."""

    length: timedelta


@dataclass(frozen=True)
class Weekdays:
    days: tuple[int, ...]
    habit: bool = False
    """As "Mondays" is."""
    nth: tuple[int, ...] = ()


@dataclass(frozen=True)
class MonthDay:
    number: int


@dataclass(frozen=True)
class Every:
    unit: Unit | None
    """None if the days that follow settle it."""
    every: int = 1
    sure: bool = True
    """As "of the month" is not: it may mean this month alone."""


@dataclass(frozen=True)
class Often:
    """As in "twice a day"."""

    times: int
    unit: Unit


@dataclass(frozen=True)
class Lasting:
    length: relativedelta


@dataclass(frozen=True)
class Count:
    times: int


@dataclass(frozen=True)
class Zone:
    name: str


@dataclass(frozen=True)
class Impossible:
    """A date or a time that does not exist."""


Value = (
    Clock
    | Part
    | Delay
    | Offset
    | Days
    | Weekdays
    | MonthDay
    | Every
    | Often
    | Lasting
    | Count
    | Zone
    | Impossible
)
Role = Literal["", "from", "to", "until", "except", "or"]


V = TypeVar("V", covariant=True)


@dataclass(frozen=True)
class Of(Generic[V]):
    """A term with a value of one kind."""

    start: int
    end: int
    words: str
    value: V
    role: Role = ""
    """What the words before it make of it."""
    joined: bool = False
    """Whether it follows an "and" or a comma."""

    @property
    def names_days(self) -> bool:
        return isinstance(self.value, Days | Weekdays | MonthDay)

    @property
    def names_a_time(self) -> bool:
        return isinstance(self.value, Clock | Part)


Term = Of[Value]
_K = TypeVar("_K")


def only(kind: type[_K], terms: Iterable[Of[object]]) -> list[Of[_K]]:
    return [cast("Of[_K]", term) for term in terms if isinstance(term.value, kind)]


@dataclass(frozen=True)
class Phrase:
    """Terms with nothing but joining words between them."""

    start: int
    end: int
    terms: tuple[Term, ...]

    def has(self, kind: type | tuple[type, ...]) -> bool:
        return any(isinstance(term.value, kind) for term in self.terms)
