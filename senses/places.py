"""Finding a place by name, with Open-Meteo's geocoder."""

from dataclasses import dataclass
from typing import Any, cast

from ..engine.model.errors import BadInput
from ..engine.model.journal import MAX_NAME_CHARS, parse_zone
from ..engine.model.senses import Place, one_line
from .fetching import Fetcher
from .open_meteo import CREDIT, as_object, ask, is_number

_RESULTS = 6


@dataclass(frozen=True)
class Places:
    fetcher: Fetcher
    url: str = "https://geocoding-api.open-meteo.com/v1/search"
    credit: str = f"Places: {CREDIT}, [GeoNames](https://www.geonames.org/)"

    async def search(self, name: str) -> list[Place]:
        results = (await ask(self.fetcher, self.url, name=name, count=_RESULTS, language="en")).get("results")
        listed = cast(list[object], results)[:_RESULTS] if isinstance(results, list) else []
        return [place for each in listed if (place := _place(as_object(each)))]


def _place(result: dict[str, Any]) -> Place | None:
    if not (result.get("name") and is_number(result.get("latitude")) and is_number(result.get("longitude"))):
        return None
    name = one_line(str(result["name"]), MAX_NAME_CHARS)
    region = one_line(", ".join(str(result[part]) for part in ("admin1", "country") if result.get(part)))
    return Place(name, region, result["latitude"], result["longitude"], _zone(str(result.get("timezone"))))


def _zone(name: str) -> str:
    try:
        parse_zone(name)
    except BadInput:
        return "UTC"
    return name
