"""A life as a replay script: the story among small talk, in two sittings a day, with a tick each night."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta

from ..script import Event
from . import small_talk
from .dice import Dice
from .story import FIRST_YEAR, MAX_YEARS, Statement, Story, first_day

MESSAGES_A_YEAR = 10_000

_START = datetime(FIRST_YEAR, 1, 1, tzinfo=UTC)
_MORNING, _EVENING, _NIGHT = (timedelta(hours=hour) for hour in (8, 19, 23))


def events(seed: int, messages_a_year: int = MESSAGES_A_YEAR) -> Iterator[Event]:
    """Ten years. Each has exactly so many messages, if that is even and leaves room for the story."""
    planned: defaultdict[int, list[Statement]] = defaultdict(list)
    for statement in Story(seed).statements:
        planned[statement.day].append(statement)
    for year in range(MAX_YEARS):
        days = range(first_day(year), first_day(year + 1))
        spare = max(0, messages_a_year // 2 - sum(len(planned[day]) for day in days))
        for number, day in enumerate(days):
            idle = spare * (number + 1) // len(days) - spare * number // len(days)
            yield from _day(Dice(seed, day), day, planned[day], idle)


def end_of(age: int) -> datetime:
    """The last minute of this many years."""
    return _START + timedelta(days=first_day(age), minutes=-1)


def _day(dice: Dice, day: int, planned: Sequence[Statement], idle: int) -> Iterator[Event]:
    talk = [Statement(f"d{day}.{number}", day, *small_talk.exchange(dice)) for number in range(idle)]
    exchanges = dice.shuffled([*planned, *talk])
    midnight, in_the_morning = _START + timedelta(days=day), dice.between(0, len(exchanges) + 1)
    for number, each in enumerate(exchanges):
        at = midnight + (_MORNING if number < in_the_morning else _EVENING) + timedelta(minutes=3 * number)
        yield Event("say", each.id, at, each.text)
        yield Event("say", f"{each.id}r", at + timedelta(seconds=20), each.reply, role="assistant")
    yield Event("tick", at=midnight + _NIGHT)
