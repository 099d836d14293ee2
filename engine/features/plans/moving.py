"""Where an order moves a plan to, and whether it moves one occurrence or the series."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time, timedelta

from ...language.calendar_words import AMOUNT, WEEKDAY, weekday_number
from ...language.patterns import pattern
from ...language.schedule import SNOOZE, Schedule, after
from ...language.when.timing import PASSED, Timing, timing
from ...model.errors import BadInput
from ...model.plans import Plan, moved, scheduled
from .order_words import Order, Verb
from .picking import Pick, read_pick

_SERIES = pattern(
    r"\b(?:from now on|always|permanently|for good|going forwards?|in (?:the )?future|every time)\b"
)
_ONCE = pattern(
    r"\b(?:(?:just|only) )?(?:for )?this (?:once|time)(?: only)?\b|\b(?:just|only) (?:for )?(?=to[dmn]|on )"
)
_NOT = pattern(r",? (?:not|instead of|rather than) .*")
_LENGTH = rf"(?:half an hour|(?:{AMOUNT}) ?(?:min(?:ute)?|h(?:ou)?r|h|day|week)s?)"
_BY = pattern(rf"""
    \b(?:(?:back|forward|up|on|earlier|later|off)(?: by)?|by) (?P<a>{_LENGTH})\b
    |(?<!in )\b(?P<b>{_LENGTH})(?: (?:earlier|later|sooner|back|forward)\b|\W*$)
""")
_SOONER = pattern(r"\b(?:earlier|sooner|forward|up)\b")
_SPLITS = (pattern(r"\b(?:to|until) "), pattern(r"(?:'s|\bone|\breminder|\balarm) "))
_A_WEEKDAY = pattern(rf"(?<!this )(?<!next )\b({WEEKDAY})\b(?! (?:the )?\d+(?:st|nd|rd|th))")


@dataclass(frozen=True)
class Move:
    verb: Verb
    named: str
    """The words that say which plan."""
    to: str = ""
    by: timedelta | None = None
    series: bool = False
    once: bool = False
    month_first: bool = False

    def of(self, plan: Plan, pick: Pick, now: datetime) -> Plan:
        schedule = plan.schedule
        # An answer to a reminder puts that one off, whatever else is to come.
        answers = self.verb == "snooze" or bool(
            plan.reminded_at and self.verb != "change" and not (pick.terms or pick.timed or self.series)
        )
        if schedule is None or (answers and plan.reminded_at):
            if self.by is not None or not self.to:
                return moved(plan, after(max(self.by or SNOOZE, timedelta(minutes=1)), now), now)
            return self._set(plan, self._timing(now, None), now)
        if not plan.repeats:
            if self.by is not None or not self.to:
                return moved(plan, self._shifted(plan, plan.due_at or now, now), now)
            return self._set(plan, self._timing(now, None if answers else schedule), now)
        if not (answers or self.once or pick.days or pick.count) and (
            new := self._series(schedule, pick, now)
        ):
            return replace(scheduled(plan, new.schedule, now), doubt=new.doubt)
        return self._occurrence(plan, pick, now)

    def _set(self, plan: Plan, found: Timing, now: datetime, occurrence: datetime | None = None) -> Plan:
        changed = moved(plan, found.schedule, now, occurrence)
        return changed if changed.schedule != found.schedule else replace(changed, doubt=found.doubt)

    def _timing(self, now: datetime, like: Schedule | None) -> Timing:
        found = timing(self.to, now, month_first=self.month_first, like=like)
        if found is None or found.doubt.unusable:
            raise BadInput(found.doubt.unusable if found else "Say when it should be.")
        return found

    def _shifted(self, plan: Plan, moment: datetime, now: datetime) -> Schedule:
        by = self.by or SNOOZE
        if self.by is None or (plan.reminded_at and not plan.repeats and not by.days):
            return after(by, now)
        whole_day = plan.all_day and not by.seconds
        then = (moment if whole_day or not plan.all_day else plan.wake_at or moment).astimezone(
            now.tzinfo
        ) + by
        if then <= now and not (whole_day and then.date() == now.date()):
            raise BadInput(PASSED)
        return Schedule(then.date(), None if whole_day else then.time())

    def _series(self, old: Schedule, pick: Pick, now: datetime) -> Timing | None:
        """None if the words give one moment, and not a new rule."""
        times = [at for at in old.times if pick.covers_time(at)] or list(old.times)
        if self.by is not None:
            if self.by.days not in (0, -1) or not self.by.seconds or not times:
                return None
            shifted = [(datetime.combine(old.day, at) + self.by).time() for at in times]
            return Timing(_retimed(old, times, shifted))
        found = self._timing(now, old)
        new, repeat = found.schedule, old.repeat
        weekdays = {weekday_number(name) for name in _A_WEEKDAY.findall(self.to)}
        if repeat and repeat.unit == "week" and weekdays and not new.repeat:
            if not (self.series or self.verb == "change" or pick.weekdays or len(weekdays) > 1):
                return None
            weekdays |= set(repeat.weekdays) - pick.weekdays if pick.weekdays else set[int]()
            weekly = replace(repeat, weekdays=tuple(sorted(weekdays)))
            return Timing(replace(old, day=new.day, at=new.at, also_at=new.also_at, repeat=weekly))
        if len(old.times) > 1 and len(new.times) == 1 and replace(new, at=old.at, also_at=old.also_at) == old:
            # One new time takes the place of the nearest, and the others stay.
            readings = [
                (at, self._timing(now, replace(old, at=at, also_at=())).schedule.times) for at in times
            ]
            at, to = min(readings, key=lambda each: abs(_minute(each[0]) - _minute(each[1][0])))
            return Timing(_retimed(old, [at], list(to)))
        one_day = not (new.repeat or new.also_on) and (old.repeat or old.also_on)
        return found if new.several and not one_day else None

    def _occurrence(self, plan: Plan, pick: Pick, now: datetime) -> Plan:
        zone, onto = now.tzinfo or UTC, read_pick(self.to, now, month_first=self.month_first)
        given = plan.reminded_at and plan.reminded_at.astimezone(zone)
        occurrence = next(pick.occurrences(plan, now), None)
        if not pick.days and onto.days and onto.minutes:  # "To 10 tomorrow" is said of tomorrow's.
            occurrence = next(replace(pick, days=onto.days).occurrences(plan, now), occurrence)
        today = onto.days and onto.days[0].first == now.date()
        over = occurrence is None or (today and occurrence.astimezone(zone).date() > now.date())
        if over and (today or (given and pick.covers(given))):
            plan, occurrence = replace(plan, reminded_at=plan.reminded_at or now), None
        elif occurrence is None:
            raise BadInput("It does not fall then.")
        old = (occurrence or given or now).astimezone(zone)
        if self.by is not None or not self.to:
            return moved(plan, self._shifted(plan, old, now), now, occurrence)
        found = self._timing(now, Schedule(old.date(), old.time().replace(second=0, microsecond=0)))
        return self._set(plan, found, now, occurrence)


def read_move(order: Order, now: datetime, month_first: bool) -> Move | None:
    """None if it does not say when. A snooze need not."""
    rest = order.rest if order.verb == "remind" else _NOT.sub("", order.rest)
    series, once = bool(_SERIES.search(rest)), bool(_ONCE.search(rest))
    rest = " " + " ".join(_ONCE.sub(" ", _SERIES.sub(" ", rest)).split())
    move = Move(order.verb, rest, series=series, once=once, month_first=month_first)
    if order.verb == "snooze":
        rest = re.sub(r"(?i) more (?=min|h)", " ", rest)
        rest = re.sub(r"^(?: for)? (?=\d\d?\W*$)", " in ", rest)
        rest = re.sub(rf"(?i)(?: for| in| by)?(?: another)? (?={_LENGTH}\b)", " in ", rest, count=1)
    elif order.verb != "remind" and (by := _BY.search(rest)) and (length := _length(by["a"] or by["b"], now)):
        named = _SOONER.sub(" ", _BY.sub(" ", rest))
        return replace(move, named=named, by=-length if _SOONER.search(rest) else length)
    splits = () if order.verb == "remind" else _SPLITS
    for split in (match for each in splits for match in each.finditer(rest)):
        found = timing(to := rest[split.end() :], now, month_first=month_first)
        if found and not read_pick(found.rest, now).terms:
            return replace(move, named=rest[: split.end()], to=to)
    for to in (rest, f"in{rest}"):
        if found := timing(to, now, month_first=month_first):
            return replace(move, named=found.rest, to=to)
    return move if order.verb == "snooze" else None


def _length(words: str, now: datetime) -> timedelta | None:
    noon = datetime.combine(now.date(), time(12), UTC)
    found = timing(f"in {words}", noon)
    return found and datetime.combine(found.schedule.day, found.schedule.at or time(12), UTC) - noon


def _retimed(schedule: Schedule, old: list[time], new: list[time]) -> Schedule:
    first, *others = sorted({*schedule.times} - {*old} | {*new})
    return replace(schedule, at=first, also_at=tuple(others))


def _minute(at: time) -> int:
    return at.hour * 60 + at.minute
