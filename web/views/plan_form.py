"""The form that makes or edits a plan: a schedule as its fields, and its fields as a schedule."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from ...engine.language.repeats import WORKING_DAYS, Repeat
from ...engine.language.schedule import Schedule
from ...engine.model.errors import BadInput
from ...engine.model.plans import Plan

_CLOCK = re.compile(r"(?:[01][0-9]|2[0-3]):[0-5][0-9]")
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
        old, zone = self._old, self.now.tzinfo or UTC
        if old is None:
            return self.now.date() + timedelta(days=1)
        coming = old.repeat and old.next_after(self.now, zone)
        return coming.astimezone(zone).date() if coming else old.day

    @property
    def at(self) -> str:
        return f"{self._old.at:%H:%M}" if self._old and self._old.at else ""

    @property
    def repeat(self) -> str:
        return str(self._old.repeat or "") if self._old else ""

    @property
    def repeats(self) -> dict[str, Repeat]:
        """By their wording. The plan's own is among them, however unusual."""
        own = [self._old.repeat] if self._old and self._old.repeat else []
        return {str(each): each for each in (*_USUAL_REPEATS, *own)}

    def read(self, fields: Mapping[str, str]) -> tuple[Schedule | None, str]:
        """The schedule and the cue. What was left as shown keeps whatever the form could not show."""
        trigger, cue = fields.get("trigger"), fields.get("cue", "")
        if trigger == "time":
            return self._schedule(fields.get("day", ""), fields.get("at", ""), fields.get("repeat", "")), ""
        if trigger == "cue" and cue.strip():
            return None, cue
        if trigger == "none":
            return None, ""
        raise BadInput("Say which words call it up." if trigger == "cue" else "Choose when to be reminded.")

    @property
    def _old(self) -> Schedule | None:
        return self.plan.schedule if self.plan else None

    def _schedule(self, day: str, at: str, repeat: str) -> Schedule:
        if repeat and repeat not in self.repeats:
            raise BadInput("Choose a repeat from the list.")
        try:
            first = date.fromisoformat(day)
        except ValueError:
            raise BadInput("Give a date, like 2026-03-01.") from None
        if self._old and (first, repeat) == (self.day, self.repeat):
            if at == self.at:
                return self._old
            first = self._old.day  # "Monthly from the 31st" is shown as the 28th in February.
        return Schedule(first, clock_time(at) if at else None, self.repeats.get(repeat))


def clock_time(text: str) -> time:
    if not _CLOCK.fullmatch(text):
        raise BadInput("That is not a time. Write it like 17:30.")
    return time.fromisoformat(text)
