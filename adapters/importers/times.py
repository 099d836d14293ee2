"""The many ways in which exports write a time."""

import re
from contextlib import suppress
from datetime import datetime, timedelta, timezone, tzinfo

from ...engine.language.calendar_words import MONTHS

_EPOCH = re.compile(r"\d{9,19}(?:\.\d+)?")
_AT_SIGN = re.compile(r"(\d{4})-(\d\d?)-(\d\d?) ?@(\d\d?)h ?(\d\d?)m ?(\d\d?)s(?: ?(\d{1,3})ms)?")
_SPELT = re.compile(r"([a-z]{3})[a-z]* (\d\d?), (\d{4}),? (\d\d?):(\d\d)\s?([ap])m", re.IGNORECASE)
_ACTIVITY = re.compile(
    r"(?P<day>.{8,30}?),? (?:at )?(?P<clock>\d\d?:\d\d:\d\d)(?: ?(?P<half>[AaPp])\.?[Mm]\.?)?"
    r"(?: (?P<zone>[A-Z]{2,5})(?:(?P<hours>[+-]\d\d?)(?::(?P<minutes>\d\d))?)?)?"
)
_ZONES = {
    **{"UTC": 0, "GMT": 0, "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "CEST": 2, "MEZ": 1, "MESZ": 2},
    **{"EET": 2, "EEST": 3, "MSK": 3, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11},
    **{"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7},
}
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


def read_activity_time(text: str, zone: tzinfo) -> datetime | None:
    """As Google's pages write it. A month in another language, or a date such as 02/03/2025, gives none."""
    if not (found := _ACTIVITY.fullmatch(" ".join(text.split()))):
        return None
    day = " ".join(re.findall(r"\d+|\b[A-Za-z]{3}", found["day"]))
    dotted = ["%d %m %Y"] if "." in found["day"] else []
    for order in ("%b %d %Y", "%d %b %Y", "%Y %m %d", *dotted):
        with suppress(ValueError):
            time = datetime.strptime(f"{day} {found['clock']}", f"{order} %H:%M:%S")  # noqa: DTZ007
            if found["half"]:
                time = time.replace(hour=time.hour % 12 + 12 * (found["half"] in "pP"))
            return read_time(time.replace(tzinfo=_named_zone(found, time.year, zone)).isoformat(), zone)
    return None


def _named_zone(found: re.Match[str], year: int, zone: tzinfo) -> tzinfo:
    """An abbreviation can mean several zones, so the person's own is tried first, and is the last resort."""
    if found["hours"]:
        offset = timedelta(hours=abs(int(found["hours"])), minutes=int(found["minutes"] or 0))
        return timezone(-offset if found["hours"][0] == "-" else offset)
    for season in (datetime(year, month, 1, tzinfo=zone) for month in (1, 7)):
        if season.tzname() == found["zone"]:
            return timezone(season.utcoffset() or timedelta())
    return timezone(timedelta(hours=_ZONES[found["zone"]])) if found["zone"] in _ZONES else zone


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
