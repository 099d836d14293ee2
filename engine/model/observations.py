"""Noticing: a reading far outside its place's own history becomes an observation."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from statistics import median

from .senses import Extreme, Place, digest

HISTORY = timedelta(days=90)
DAYS_TO_LEARN = 7
"""Until it knows a place for this long, only what is dangerous anywhere is noticed there."""

_LONGEST_SPELL = timedelta(days=45)
SPELL_BREAK = timedelta(days=3)
"""Observations closer together than this are one spell."""
_DEVIATIONS = 3.5
_MAD_TO_DEVIATION = 1.4826


@dataclass(frozen=True)
class Range:
    """How low and how high a measure went in one quarter of one day."""

    day: date
    measure: str
    low: float
    high: float


@dataclass(frozen=True)
class Observation:
    """At most one a day for each extreme of a place. It keeps the worst of that day."""

    id: str
    place: str
    sense: str
    extreme: str
    at: datetime
    """When it was first noticed, on the place's clock."""
    severity: float
    """Its distance from the usual, where 1 is just enough to be noticed."""
    text: str


def quarter(local: datetime) -> int:
    """Afternoons are compared with afternoons, so a machine that sleeps by day sees no heatwave on waking."""
    return local.hour // 6


def baseline(
    extreme: Extreme, history: Sequence[Range], observed: Collection[date], today: date
) -> list[float]:
    """The peaks of earlier days. A spell is left out, or it would hide itself, until it is the new usual."""
    in_spell = {day for day in observed if today - day <= _LONGEST_SPELL}
    return [
        each.high if extreme.direction > 0 else each.low
        for each in history
        if each.measure == extreme.measure and each.day < today and each.day not in in_spell
    ]


def observe(
    sense: str, extreme: Extreme, value: float, peaks: Sequence[float], place: Place, at: datetime
) -> Observation | None:
    if (value - extreme.threshold) * extreme.direction < 0:
        return None
    what = f"{extreme.name} in {place.name}: {extreme.spell(value)}"
    if len(peaks) >= DAYS_TO_LEARN:
        usual = median(peaks)
        deviation = _MAD_TO_DEVIATION * median(abs(peak - usual) for peak in peaks)
        noise = max(extreme.margin, extreme.proportion * usual, _DEVIATIONS * deviation)
        severity = (value - usual) * extreme.direction / noise
        text = f"It was unusually {what}, against a usual {extreme.spell(usual)}."
    elif extreme.danger is not None:
        severity = 1 + (value - extreme.danger) * extreme.direction / extreme.margin
        text = f"It was dangerously {what}."
    else:
        return None
    if severity < 1:
        return None
    local = place.local(at)
    id = digest(place.key, sense, extreme.name, local.date().isoformat())
    return Observation(id, place.key, sense, extreme.name, local, severity, text)


def onsets(observations: Sequence[Observation]) -> list[Observation]:
    """Those that begin a spell. `observations` are oldest first."""
    found: list[Observation] = []
    latest: dict[tuple[str, str, str], datetime] = {}
    for each in observations:
        kind = each.place, each.sense, each.extreme
        if kind not in latest or each.at - latest[kind] >= SPELL_BREAK:
            found.append(each)
        latest[kind] = each.at
    return found
