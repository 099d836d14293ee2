"""The many ways in which exports write a time."""

import re
from contextlib import suppress
from datetime import datetime, tzinfo

from ...engine.language.calendar_words import MONTHS

_EPOCH = re.compile(r"\d{9,19}(?:\.\d+)?")
_AT_SIGN = re.compile(r"(\d{4})-(\d\d?)-(\d\d?) ?@(\d\d?)h ?(\d\d?)m ?(\d\d?)s(?: ?(\d{1,3})ms)?")
_SPELT = re.compile(r"([a-z]{3})[a-z]* (\d\d?), (\d{4}),? (\d\d?):(\d\d)\s?([ap])m", re.IGNORECASE)
_MONTHS = [month[:3].lower() for month in MONTHS]
_YEARS = range(1971, 3000)
"""Anything earlier is a zero that stands for no time at all."""


def read_time(value: object, zone: tzinfo) -> datetime | None:
    """In the zone, unless it has an offset of its own. UTC is how it was stored, not where it was said."""
    with suppress(ValueError, OverflowError, OSError):
        time = _parsed(value, zone)
        if time and time.year in _YEARS:
            if time.tzinfo is None:
                return time.replace(tzinfo=zone)
            return time if time.utcoffset() else time.astimezone(zone)
    return None


def _parsed(value: object, zone: tzinfo) -> datetime | None:
    if isinstance(value, int | float):
        return _from_epoch(float(value), zone)
    if not isinstance(value, str):
        return None
    text = value.strip()
    if _EPOCH.fullmatch(text):
        return _from_epoch(float(text), zone)
    if found := _AT_SIGN.fullmatch(text):
        year, month, day, hour, minute, second, millis = map(int, found.groups("0"))
        return datetime(year, month, day, hour, minute, second, millis * 1000, zone)
    if found := _SPELT.fullmatch(text):
        month, hour = _MONTHS.index(found[1].lower()) + 1, int(found[4]) % 12 + 12 * (found[6] in "pP")
        return datetime(int(found[3]), month, int(found[2]), hour, int(found[5]), tzinfo=zone)
    return datetime.fromisoformat(text.upper().replace(" UTC", "Z").replace("/", "-"))


def _from_epoch(number: float, zone: tzinfo) -> datetime:
    """Seconds, or their thousandths, millionths or billionths, told apart by size."""
    scale = next((scale for scale in (1, 1e3, 1e6) if number < 1e11 * scale), 1e9)
    return datetime.fromtimestamp(number / scale, zone)
