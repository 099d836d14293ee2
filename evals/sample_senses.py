"""The demo's senses: model-written readings, labelled as samples, that need no network."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta

from ..engine.entity import Entity
from ..engine.model.senses import Channel, Description, Nature, Place, Reading, ReadingEntry, Viewpoint
from ..engine.ports.senses import Sense, Surroundings
from ..senses import air, weather
from ..senses.catalogue import surroundings
from .clock import ManualClock

HOME = Place("Porto", "Portugal", 41.15, -8.61, "Europe/Lisbon")

_LABEL = "Sample readings, not real data"
_DAYS_SENSED = 32
_SMOKE_BY_DAYS_AGO = {19: 88, 18: 131, 17: 164, 16: 142, 15: 97, 13: 76, 12: 69}
_EVENTS = [(1, 10, "Team planning"), (2, 18, "Pottery class"), (4, 13, "Lunch by the river")]
_HEADLINES = ["Night trams return to the riverside line", "The market hall reopens after its repairs"]


@dataclass(frozen=True)
class _Sample:
    """A real sense's way with words, over readings that are made up."""

    real: Sense
    invent: Callable[[datetime], Reading]

    @property
    def nature(self) -> Nature:
        return replace(self.real.nature, credit=_LABEL, sample=True)

    async def read(self, channel: Channel, now: datetime) -> Reading:
        return self.invent(now)

    def describe(self, reading: Reading, viewpoint: Viewpoint) -> Description:
        return self.real.describe(reading, viewpoint)


class _OnePlace:
    credit = "The demo has no network, and knows one place"

    async def search(self, name: str) -> list[Place]:
        return [HOME]


def sample_surroundings(today: datetime) -> Surroundings:
    """A place that had a smoky spell a fortnight before `today`."""
    inventors: dict[str, Callable[[datetime], Reading]] = {
        "weather": _weather,
        "air": lambda now: _air(now, round((today - now) / timedelta(days=1))),
        "calendar": _calendar,
        "feed": lambda now: Reading(now, entries=[ReadingEntry(title, now) for title in _HEADLINES]),
    }
    real = {sense.nature.name: sense for sense in surroundings({}).senses}
    return Surroundings([_Sample(real[name], invent) for name, invent in inventors.items()], _OnePlace())


async def sense_a_month(entity: Entity, clock: ManualClock, today: datetime) -> None:
    """Turn the senses on, and poll them once a day through the month up to `today`."""
    owner, senses = await entity.person(), entity.senses
    await senses.move(owner, HOME)
    await senses.turn_on(owner, "weather")
    await senses.turn_on(owner, "air")
    await senses.turn_on(owner, "calendar", "sample.ics", "Personal")
    await senses.turn_on(owner, "feed", "sample.xml", "Local news")
    for days_ago in reversed(range(_DAYS_SENSED)):
        clock.set(today - timedelta(days=days_ago))
        await senses.poller.poll_due()


def _weather(now: datetime) -> Reading:
    temperature = 15 + 2 * math.sin(now.toordinal())
    return Reading(now, {weather.TEMPERATURE: temperature, weather.SKY: 2, weather.WIND: 14})


def _air(now: datetime, days_ago: int) -> Reading:
    fine = _SMOKE_BY_DAYS_AGO.get(days_ago, 6 + days_ago % 3)
    return Reading(now, {air.FINE_PARTICLES: fine, air.INDEX: min(5.5 * fine, 130 + fine / 2)})


def _calendar(now: datetime) -> Reading:
    def entry(days: int, hour: int, title: str) -> ReadingEntry:
        start = datetime.combine(now.date() + timedelta(days=days), time(hour))
        return ReadingEntry(title, start, start + timedelta(hours=1))

    return Reading(now, entries=[entry(*event) for event in _EVENTS])
