"""Time zones as people name them."""

from functools import cache
from zoneinfo import available_timezones

_SIGNS = {
    "America/New_York": "et est edt",
    "America/Chicago": "ct cst cdt",
    "America/Denver": "mt mst mdt",
    "America/Los_Angeles": "pt pst pdt",
    "UTC": "utc gmt zulu",
    "Europe/London": "bst",
    "Europe/Berlin": "cet cest",
    "Europe/Athens": "eet eest",
    "Europe/Moscow": "msk",
    "Asia/Kolkata": "ist",
    "Asia/Singapore": "sgt",
    "Asia/Hong_Kong": "hkt",
    "Asia/Tokyo": "jst",
    "Asia/Seoul": "kst",
    "Australia/Sydney": "aest aedt aet",
    "Australia/Perth": "awst",
    "Pacific/Auckland": "nzst nzdt nzt",
}
"""Whoever says "EST" in July means the clocks of New York, not their winter offset."""
_PLACES = {
    "America/New_York": "eastern, east coast, ny, nyc, boston, miami, atlanta, washington, dc",
    "America/Chicago": "central, texas, dallas, austin, houston",
    "America/Denver": "mountain",
    "America/Los_Angeles": "pacific, west coast, la, sf, california, san francisco, seattle",
    "Europe/London": "uk, british, england, scotland",
    "Europe/Dublin": "irish, ireland",
    "Europe/Berlin": "german, germany, central european, munich, frankfurt",
    "Europe/Paris": "french, france",
    "Europe/Madrid": "spanish, spain, barcelona",
    "Europe/Rome": "italian, italy, milan",
    "Asia/Kolkata": "india, indian, mumbai, delhi, bangalore, chennai",
    "Asia/Shanghai": "china, beijing",
    "Asia/Tokyo": "japan, japanese",
    "Asia/Seoul": "korea, korean",
    "Asia/Bangkok": "thai, thailand",
    "Pacific/Auckland": "nz, new zealand",
}
_BY_SIGN = {sign: zone for zone, signs in _SIGNS.items() for sign in signs.split()}

SIGN = f"(?:{'|'.join(_BY_SIGN)})"


def zone_named(name: str, offset: int = 0) -> str | None:
    """The IANA name for a sign such as "CET", a city, a country with one clock, or UTC and an offset."""
    if offset:
        return f"Etc/GMT{-offset:+}" if -12 <= offset <= 14 else None
    return _BY_SIGN.get(name.lower()) or _by_place().get(name.lower())


@cache
def _by_place() -> dict[str, str]:
    zones = (zone for zone in sorted(available_timezones()) if "/" in zone and not zone.startswith("Etc"))
    cities = {zone.rpartition("/")[2].replace("_", " ").lower(): zone for zone in zones}
    return cities | {place: zone for zone, places in _PLACES.items() for place in places.split(", ")}
