"""Facets of the entity itself: what it has observed again and again, until time wears it away."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from ..language.calendar_words import MONTHS
from .observations import Observation
from .senses import Extreme, Place, digest

DAYS_NEEDED = 5
WINDOW = timedelta(days=30)
MAX_FACETS = 3

_HALF_LIFE = timedelta(days=120)
_FADED = DAYS_NEEDED / 2

Standing = Literal["live", "muted", "resting", "fading"]


@dataclass(frozen=True)
class EntityFacet:
    place: str
    sense: str
    extreme: str
    text: str
    days: int
    first_at: datetime
    last_at: datetime
    muted: bool = False

    @property
    def id(self) -> str:
        return digest(self.place, self.sense, self.extreme)

    def strength(self, now: datetime) -> float:
        return self.days * 0.5 ** max(0, (now - self.last_at) / _HALF_LIFE)

    def rests_on(self, observation: Observation) -> bool:
        same = self.id == digest(observation.place, observation.sense, observation.extreme)
        return same and self.first_at <= observation.at <= self.last_at


def crystallize(
    extreme: Extreme, place: Place, observed: Sequence[Observation], known: EntityFacet | None
) -> EntityFacet | None:
    """`observed` are all of this extreme at this place, oldest first. A faded facet must be earned again."""
    last = observed[-1]
    if known and known.strength(last.at) >= _FADED:
        evidence = [each for each in observed if each.at >= known.first_at]
    else:
        evidence = [each for each in observed if last.at - each.at <= WINDOW]
    if len(evidence) < DAYS_NEEDED:
        return None
    first = evidence[0]
    # It gives no count, so that the system message, which providers cache, does not change every day.
    text = f"I have lived through {extreme.noun} in {place.name}, {_months(first.at, last.at)}."
    muted = bool(known and known.muted)
    return EntityFacet(place.key, last.sense, extreme.name, text, len(evidence), first.at, last.at, muted)


def standings(
    facets: Iterable[EntityFacet], on: Collection[str], now: datetime
) -> list[tuple[EntityFacet, Standing]]:
    """Strongest first. Only the strongest few are live, and a facet rests while its sense is not `on`."""
    found: list[tuple[EntityFacet, Standing]] = []
    for facet in sorted(facets, key=lambda facet: -facet.strength(now)):
        full = sum(standing == "live" for _, standing in found) >= MAX_FACETS
        if facet.muted:
            found.append((facet, "muted"))
        elif facet.sense not in on:
            found.append((facet, "resting"))
        else:
            found.append((facet, "fading" if full or facet.strength(now) < _FADED else "live"))
    return found


def _months(first: datetime, last: datetime) -> str:
    start, end = (f"{MONTHS[time.month - 1]} {time.year}" for time in (first, last))
    return f"in {start}" if start == end else f"between {start} and {end}"
