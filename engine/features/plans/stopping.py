"""How much of a plan an order to skip, pause or stop takes away."""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta
from itertools import islice, takewhile

from ...language.calendar_words import AMOUNT
from ...language.patterns import pattern
from ...language.when.timing import PASSED, timing
from ...model.errors import BadInput
from ...model.plans import UNTIL_RESUMED, Action, Plan, dropped, paused, scheduled, skipped
from .order_words import Order, Verb
from .picking import Pick, read_pick

_UNTIL = pattern(r"\b(?P<word>until|through|after|from|as of|starting)\b(?P<when>.*)")
_FOR = pattern(rf"\b(?:for )?(?:the next )?(?P<length>(?:{AMOUNT}) (?:hour|day|week|fortnight|month)s?)\b")
_FOR_NOW = pattern(
    r"\b(?:for (?:now|a (?:while|bit)|the (?:moment|time being))|temporarily|indefinitely|while\b.*)"
)
_DAY = timedelta(days=1)
_MOST_DAYS = 400


@dataclass(frozen=True)
class Stop:
    verb: Verb
    named: str
    """The words that say which plan, and which of its days."""
    until: date | None = None
    """The day on which it starts again."""
    quiet_until: datetime | None = None
    last_day: date | None = None

    def of(self, plan: Plan, pick: Pick, now: datetime) -> tuple[Action, Plan]:
        if not (plan.repeats and plan.schedule):
            if self.verb == "pause" or self.until or self.quiet_until:
                raise BadInput("It does not repeat, so it cannot be paused. You can move it or cancel it.")
            return "dropped", dropped(plan)
        if self.last_day:
            return "edited", _ended(plan, self.last_day, now)
        if self.until:
            if self.until <= now.date():
                raise BadInput(PASSED)
            return "paused", paused(plan, now, self.until)
        if end := self.quiet_until:
            return _skip(plan, list(takewhile(lambda at: at < end, plan.upcoming(now.tzinfo or UTC))), now)
        if pick.days:
            return _skip_days(plan, pick, now)
        if self.verb == "pause":
            return "paused", paused(plan, now)
        if self.verb == "skip" or pick.count:
            given = plan.reminded_at and plan.reminded_at.astimezone(now.tzinfo).date() == now.date()
            if given and not (pick.terms or pick.timed or pick.count):
                return "skipped", _let_go(plan)
            if pick.count or not pick.weekdays:
                return _skip(plan, list(islice(pick.occurrences(plan, now), pick.count or 1)), now)
        return _thinned(plan, pick, now)


def read_stop(order: Order, now: datetime, month_first: bool) -> Stop:
    stop, rest = Stop(order.verb, order.rest), order.rest
    if (span := _FOR.search(rest)) and (found := timing(f"in {span['length']}", now)):
        stop = replace(stop, named=_FOR.sub(" ", rest))
        if (start := _UNTIL.search(stop.named)) and (days := read_pick(start["when"], now).days):
            last = days[0].first + (found.schedule.day - now.date()) - _DAY
            return replace(stop, named=f"{stop.named[: start.start()]} {days[0].first} to {last}")
        if found.schedule.at:
            return replace(stop, quiet_until=found.schedule.next_after(now, now.tzinfo or UTC))
        return replace(stop, until=found.schedule.day)
    if _FOR_NOW.search(rest):
        return replace(stop, named=_FOR_NOW.sub(" ", rest), until=UNTIL_RESUMED)
    if not (bound := _UNTIL.search(rest)):
        return stop
    word, before = bound["word"].lower(), rest[: bound.start()]
    days = read_pick(f"in{bound['when']}", now, month_first=month_first).days
    found = timing(bound["when"], now, month_first=month_first)
    first, last = (
        (days[0].first, days[0].last) if days else (found.schedule.day,) * 2 if found else (None, None)
    )
    if word not in ("until", "through"):
        if order.verb == "drop" and first and last and (word == "after" or first == last):
            return replace(stop, named=before, last_day=last if word == "after" else first - _DAY)
        return stop
    if read_pick(before, now).days:  # "Monday until Thursday".
        return stop
    if found and found.schedule.at and not days:
        return replace(stop, named=before, quiet_until=found.schedule.next_after(now, now.tzinfo or UTC))
    whole = word == "through" or bound["when"].lower().startswith((" after", " the end", " end"))
    return replace(stop, named=before, until=(last + _DAY if whole and last else first) or UNTIL_RESUMED)


def _skip(plan: Plan, times: list[datetime], now: datetime) -> tuple[Action, Plan]:
    if not times:
        raise BadInput("It does not fall then.")
    return "skipped", skipped(plan, now, times)


def _skip_days(plan: Plan, pick: Pick, now: datetime) -> tuple[Action, Plan]:
    times = list(pick.occurrences(plan, now))
    if not times and plan.reminded_at and pick.covers(plan.reminded_at.astimezone(now.tzinfo)):
        return "skipped", _let_go(plan)
    if pick.minutes or not times or (plan.schedule and plan.schedule.zone):
        return _skip(plan, times, now)
    days = {each.astimezone(now.tzinfo).date() for each in times}
    if plan.schedule and plan.schedule.repeat and plan.schedule.repeat.within_a_day:
        days = {
            d for each in pick.days for n in range(_MOST_DAYS) if (d := each.first + _DAY * n) <= each.last
        }
    return "skipped", skipped(plan, now, days=days)


def _let_go(plan: Plan) -> Plan:
    """The reminder that was just given needs no more answer."""
    return replace(plan, reminded_at=None, state=plan.state if plan.wake_at else "done")


def _thinned(plan: Plan, pick: Pick, now: datetime) -> tuple[Action, Plan]:
    """Without the times or the weekdays that are named. Dropped, if it has no others."""
    schedule = plan.schedule
    assert schedule
    repeat, times = schedule.repeat, [at for at in schedule.times if not pick.covers_time(at)]
    if pick.weekdays and times:
        raise BadInput("I cannot leave out one time on only some days. You can edit it on the Plans page.")
    if times:
        return "edited", scheduled(plan, replace(schedule, at=times[0], also_at=tuple(times[1:])), now)
    if pick.weekdays and repeat and repeat.unit not in ("month", "year"):
        usual = repeat.weekdays or ((schedule.day.weekday(),) if repeat.unit == "week" else range(7))
        if left := tuple(day for day in usual if day not in pick.weekdays):
            unit = "week" if (repeat.unit, repeat.every) == ("day", 1) else repeat.unit
            thinner = replace(schedule, repeat=replace(repeat, unit=unit, weekdays=left))
            return "edited", scheduled(plan, thinner, now)
    return "dropped", dropped(plan)


def _ended(plan: Plan, last: date, now: datetime) -> Plan:
    schedule = plan.schedule
    assert schedule
    repeat = schedule.repeat
    if schedule.next_after(datetime.combine(last, datetime.max.time(), now.tzinfo), now.tzinfo or UTC):
        repeat = repeat and replace(repeat, until=last, count=None)
    also_on = tuple(day for day in schedule.also_on if day <= last)
    shorter = scheduled(plan, replace(schedule, repeat=repeat, also_on=also_on), now)
    return shorter if shorter.wake_at else dropped(plan)
