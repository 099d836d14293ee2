"""The form that makes or edits a plan: a schedule as its fields, and its fields as a schedule."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from typing import TypeVar
from zoneinfo import ZoneInfo

from ...engine.language.repeats import WORKING_DAYS, Repeat
from ...engine.language.schedule import Schedule
from ...engine.model.errors import BadInput
from ...engine.model.journal import checked_time
from ...engine.model.plans import Plan
from ...engine.model.schedules import MAX_COUNT, checked_schedule

_CLOCK = re.compile(r"(?:[01][0-9]|2[0-3]):[0-5][0-9]")
_When = TypeVar("_When", date, time)
_COUNT = re.compile(r"[0-9]{1,6}")
_USUAL_REPEATS = (
    Repeat("day"),
    Repeat("week", 1, WORKING_DAYS),
    Repeat("week"),
    Repeat("week", 2),
    Repeat("month"),
    Repeat("year"),
)


@dataclass(frozen=True)
class PlanForm:
    plan: Plan | None
    """None for a new one."""
    now: datetime
    """In the person's zone."""

    @property
    def trigger(self) -> str:
        if self.plan and self.plan.kind == "cue":
            return "cue"
        return "none" if self.plan and not self._old else "time"

    @property
    def day(self) -> date:
        """Of a plan that repeats, the next occurrence."""
        old, zone = self._old, ZoneInfo(self.zone) if self.zone else self.now.tzinfo or UTC
        if old is None:
            return self.now.date() + timedelta(days=1)
        coming = old.repeat and old.next_after(self.now, zone)
        return coming.astimezone(zone).date() if coming else old.day

    @property
    def at(self) -> str:
        return f"{self._old.at:%H:%M}" if self._old and self._old.at else ""

    @property
    def repeat(self) -> str:
        return str(self._endless or "")

    @property
    def zone(self) -> str:
        """Where it keeps another clock than the person's."""
        return self._old.zone if self._old else ""

    @property
    def more(self) -> dict[str, str]:
        """The fields that most plans leave empty."""
        old = self._old or Schedule(self.day)
        repeat = old.repeat or Repeat("day")
        return {
            "also_at": ", ".join(f"{each:%H:%M}" for each in old.also_at),
            "until": "" if repeat.count else str(repeat.until or ""),
            "count": str(repeat.count or ""),
            "also_on": ", ".join(map(str, old.also_on)),
            "except_on": ", ".join(map(str, old.except_on)),
        }

    @property
    def repeats(self) -> dict[str, Repeat]:
        """By their wording. The plan's own is among them, however unusual."""
        own = [self._endless] if self._endless else []
        return {str(each): each for each in (*_USUAL_REPEATS, *own)}

    def read(self, fields: Mapping[str, str]) -> tuple[Schedule | None, str]:
        """The schedule and the cue. What was left as shown keeps whatever the form could not show."""
        trigger, cue = fields.get("trigger"), fields.get("cue", "")
        if trigger == "time":
            return self._schedule(fields), ""
        if trigger == "cue" and cue.strip():
            return None, cue
        if trigger == "none":
            return None, ""
        raise BadInput("Say which words call it up." if trigger == "cue" else "Choose when to be reminded.")

    @property
    def _old(self) -> Schedule | None:
        return self.plan.schedule if self.plan else None

    @property
    def _endless(self) -> Repeat | None:
        return replace(self._old.repeat, count=None, until=None) if self._old and self._old.repeat else None

    def _schedule(self, sent: Mapping[str, str]) -> Schedule:
        shown = {"day": str(self.day), "at": self.at, "repeat": self.repeat, **self.more}
        fields = {name: sent.get(name, self.more.get(name, "")).strip() for name in shown}
        if self._old and fields == shown:
            return self._old
        first = _date(fields["day"])
        if self._old and (first, fields["repeat"]) == (self.day, self.repeat):
            first = self._old.day  # "Monthly from the 31st" is shown as the 28th in February.
        schedule = Schedule(
            first,
            clock_time(fields["at"]) if fields["at"] else None,
            self._repeat(fields["repeat"], fields["count"], fields["until"]),
            _several(clock_time, fields["also_at"]),
            _several(_date, fields["also_on"]),
            _several(_date, fields["except_on"]),
            self.zone,
        )
        return checked_schedule(schedule)

    def _repeat(self, name: str, count: str, until: str) -> Repeat | None:
        if not name:
            return None
        if name not in self.repeats:
            raise BadInput("Choose a repeat from the list.")
        if count and until:
            raise BadInput("End it on a date or after a number of times, not both.")
        if count and not (_COUNT.fullmatch(count) and 0 < int(count) <= MAX_COUNT):
            raise BadInput(f"The number of times must be from 1 to {MAX_COUNT:,}.")
        return replace(
            self.repeats[name], count=int(count) if count else None, until=_date(until) if until else None
        )


def _several(read: Callable[[str], _When], text: str) -> tuple[_When, ...]:
    return tuple(sorted(set(map(read, text.replace(",", " ").split()))))


def _date(text: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise BadInput("Give a date, like 2026-03-01.") from None
    checked_time(datetime.combine(day, time.min))
    return day


def clock_time(text: str) -> time:
    if not _CLOCK.fullmatch(text):
        raise BadInput("That is not a time. Write it like 17:30.")
    return time.fromisoformat(text)
