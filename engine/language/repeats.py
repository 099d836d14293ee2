"""How a plan repeats: an RFC 5545 recurrence rule, held as its parts."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from .calendar_words import MONTHS, WEEKDAYS, spell_date

Unit = Literal["minute", "hour", "day", "week", "month", "year"]
WORKING_DAYS = (0, 1, 2, 3, 4)
FREQUENCIES: dict[Unit, str] = {
    **{"minute": "MINUTELY", "hour": "HOURLY", "day": "DAILY"},
    **{"week": "WEEKLY", "month": "MONTHLY", "year": "YEARLY"},
}
DAY_CODES = tuple(name[:2].upper() for name in WEEKDAYS)

_IN_EVERY_MONTH = 28


@dataclass(frozen=True)
class Repeat:
    unit: Unit
    every: int = 1
    weekdays: tuple[int, ...] = ()
    """In order, with Monday as 0."""
    nth: tuple[int, ...] = ()
    """Which of those weekdays in the month, with the last as -1. Working days are counted together."""
    monthdays: tuple[int, ...] = ()
    """With the last as -1."""
    months: tuple[int, ...] = ()
    count: int | None = None
    """Of days, where each has several times."""
    until: date | None = None
    """The last day on which it can fall."""

    @property
    def within_a_day(self) -> bool:
        return self.unit in ("minute", "hour")

    def rule(self, first: date) -> str:
        """The RRULE, in wall-clock time, of a series that starts on `first`."""
        together = self.weekdays == WORKING_DAYS
        places = [""] if together or not self.nth else self.nth
        parts = {
            "FREQ": [FREQUENCIES[self.unit]],
            "INTERVAL": [self.every] if self.every > 1 else [],
            "BYMONTH": self.months or ([first.month] if self.unit == "year" else []),
            "BYDAY": [f"{place}{DAY_CODES[day]}" for place in places for day in self.weekdays],
            "BYSETPOS": self.nth if together else [],
            **self._days_of_the_month(first),
            "COUNT": [self.count] if self.count else [],
            "UNTIL": [f"{self.until:%Y%m%d}T235959"] if self.until and not self.count else [],
        }
        return ";".join(f"{name}={','.join(map(str, values))}" for name, values in parts.items() if values)

    def _days_of_the_month(self, first: date) -> dict[str, list[int]]:
        """By the standard, "the 31st" misses the shorter months. People mean their last day."""
        by_date = self.unit in ("month", "year") and not self.weekdays
        days = self.monthdays or ((first.day,) if by_date else ())
        if by_date and len(days) == 1 and days[0] > _IN_EVERY_MONTH and len(self.months) <= 1:
            return {"BYMONTHDAY": list(range(_IN_EVERY_MONTH, days[0] + 1)), "BYSETPOS": [-1]}
        return {"BYMONTHDAY": [-1 if day == 31 else day for day in days]}

    def __str__(self) -> str:
        months = f" in {listed([MONTHS[month - 1] for month in self.months])}" if self.months else ""
        end = (
            f", {self.count} times"
            if self.count
            else f" until {spell_date(self.until)}"
            if self.until
            else ""
        )
        return f"every {self._period()}{months}{end}"

    def _period(self) -> str:
        period = self.unit if self.every == 1 else f"{self.every} {self.unit}s"
        days = "weekday" if self.weekdays == WORKING_DAYS else ", ".join(WEEKDAYS[n] for n in self.weekdays)
        if self.nth or self.monthdays:
            places = listed([ordinal(number) for number in self.nth or self.monthdays])
            return f"{period} on the {places} {days or 'day' * (min(self.monthdays) < 0)}".rstrip()
        if not self.weekdays:
            return period
        return days if self.every == 1 and self.unit == "week" else f"{period} on {days}"


def ordinal(number: int) -> str:
    if number < 0:
        return "last" if number == -1 else f"{ordinal(-number)} last"
    return f"{number}{'th' if 11 <= number <= 13 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
