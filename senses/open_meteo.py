"""What the Open-Meteo services share: their JSON, in which any value may be null, and their credit."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, cast

from ..engine.model.errors import SenseError
from ..engine.model.senses import Channel, Reading
from .fetching import Fetcher

CREDIT = "[Open-Meteo](https://open-meteo.com/)"

_IMPLAUSIBLE = 1e6


async def ask(fetcher: Fetcher, url: str, **query: str | float) -> dict[str, Any]:
    try:
        answer = as_object(json.loads(await fetcher.get(url, **query)))
    except (ValueError, RecursionError):
        answer = {}
    if not answer or answer.get("error"):
        raise SenseError("Open-Meteo answered with an error in place of data.")
    return answer


async def current(
    fetcher: Fetcher, url: str, channel: Channel, names: Sequence[str], now: datetime
) -> Reading:
    """These measures at a channel's place. The service is told where only to about a kilometre."""
    assert channel.place
    latitude, longitude = channel.place.key.split(",")
    answer = await ask(fetcher, url, latitude=latitude, longitude=longitude, current=",".join(names))
    values = as_object(answer.get("current"))
    measures = {name: float(values[name]) for name in names if is_number(values.get(name))}
    if not measures:
        raise SenseError("Open-Meteo has no values for this place just now.")
    return Reading(min(now, _time(values.get("time")) or now), measures)


def as_object(value: object) -> dict[str, Any]:
    return cast(dict[str, Any], value) if isinstance(value, dict) else {}


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < _IMPLAUSIBLE


def _time(value: object) -> datetime | None:
    """Times are in GMT, since no zone is asked for."""
    try:
        return datetime.fromisoformat(str(value)).replace(tzinfo=UTC)
    except ValueError:
        return None
