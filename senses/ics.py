"""The events of an iCalendar file. This runs `apart`, so only that process imports the libraries."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, time
from typing import Any

from ..engine.model.errors import SenseError
from ..engine.model.senses import MAX_EVENTS, ReadingEntry, digest, one_line

_TOO_OFTEN = {"SECONDLY", "MINUTELY"}
_OF_A_SERIES = ("RRULE", "RDATE", "RECURRENCE-ID")


def events(body: bytes, start: datetime, end: datetime) -> list[ReadingEntry]:
    """Every occurrence between two times, earliest first. A broken event costs only its own series."""
    found: list[ReadingEntry] = []
    for series in _series(body):
        with suppress(ValueError, KeyError, TypeError, AttributeError, OverflowError):
            found += _occurrences(series, start, end)
    return sorted(found, key=_order)[:MAX_EVENTS]


def _series(body: bytes) -> Iterator[Any]:
    """A calendar for each event, together with the exceptions to it."""
    import icalendar

    library: Any = icalendar
    try:
        # Given bytes with no line break, the library would look for a file of that name.
        whole: list[Any] = library.Calendar.from_ical(_tidy(body) + b"\r\n", multiple=True)
    except ValueError:
        whole = []
    calendars = [each for each in whole if each.name == "VCALENDAR"]
    if not calendars:
        raise SenseError("It is not a whole calendar in iCalendar (.ics) format.")
    for calendar in calendars:
        by_id: defaultdict[str, Any] = defaultdict(calendar.copy)  # A copy has the properties alone.
        for number, event in enumerate(calendar.walk("VEVENT")):
            by_id[str(event.get("UID", number))].add_component(event)
        yield from by_id.values()


def _tidy(body: bytes) -> bytes:
    """Lines are unfolded first, since a fold may follow a space that counts, or split a character."""
    lines = re.sub(rb"\r?\n[ \t]", b"", body).splitlines()
    try:
        return b"\r\n".join(line.rstrip() for line in lines).decode("utf-8-sig").encode()
    except UnicodeDecodeError:
        raise SenseError("It is not UTF-8 text, as a calendar must be. Save or export it as UTF-8.") from None


def _occurrences(series: Any, start: datetime, end: datetime) -> list[ReadingEntry]:
    import recurring_ical_events  # pyright: ignore[reportMissingTypeStubs]

    library: Any = recurring_ical_events
    if any(often in str(event.get("RRULE", "")) for event in series.subcomponents for often in _TOO_OFTEN):
        return []
    occurrences = library.of(series).between(start, end)
    recurs = any(name in event for event in series.subcomponents for name in _OF_A_SERIES)
    return [
        _entry(each, recurs) for each in occurrences if str(each.get("STATUS", "")).upper() != "CANCELLED"
    ]


def _entry(event: Any, recurs: bool) -> ReadingEntry:
    title, where = (one_line(str(event.get(name, "")), 100) for name in ("SUMMARY", "LOCATION"))
    start, end = event["DTSTART"].dt, event["DTEND"].dt
    title = (title or "Untitled") + (f" ({where})" if where else "")
    uid = digest(str(event.get("UID") or f"{title} {start}"))  # A UID is outside text, of any length.
    if recurs:  # The library gives a lone event a recurrence id too, which changes when it moves.
        uid += f"/{_moment(event.get('RECURRENCE-ID', event['DTSTART']).dt):%Y%m%dT%H%M%S}"
    return ReadingEntry(title, _moment(start), _moment(end), not isinstance(start, datetime), uid)


def _moment(value: date) -> datetime:
    if not isinstance(value, datetime):
        return datetime.combine(value, time.min)
    return value.astimezone(UTC) if value.tzinfo else value


def _order(entry: ReadingEntry) -> datetime:
    assert entry.start
    return entry.start.replace(tzinfo=None)
