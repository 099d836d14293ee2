"""Other parsers of time beside Perdure's grammar, on a file of reminder cases.

A script for an environment of its own, in which `perdure.engine` may be of any commit. Only the moments
are scored. A peer is given the whole message, and need neither see a request in it nor find its task.
"""

import heapq
import json
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime, time, timedelta
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta
from dateutil.rrule import rrulestr

Case = dict[str, Any]
Reading = Iterable[datetime]
"""In order, on the person's wall clock."""
Parser = Callable[[str, datetime, Case], list[Reading]]
"""Its readings of a text, the likeliest first."""

_ENDLESS = 400
"""A series with this many occurrences is taken never to end."""
_PARTS_OF_THE_DAY = {"morning": 9, "forenoon": 9, "noon": 12, "afternoon": 15, "evening": 18, "night": 20}


def perdure(text: str, now: datetime, case: Case) -> list[Reading]:
    intention = import_module("perdure.engine.language.when.intentions").intention
    zone, before, series = ZoneInfo(case["zone"]), "", list[Reading]()
    now = now.replace(tzinfo=zone)
    for start, end in import_module("perdure.engine.language.sentences").sentences(text):
        meant = intention(text[start:end], now, before=before, month_first=case["month_first"])
        before = text[start:end]
        if meant and meant.kind == "reminder" and meant.schedule:
            for schedule in (meant.schedule, *meant.further):
                since = now if schedule.at else now - timedelta(days=1)
                moments = islice(schedule.occurrences(zone, since), _ENDLESS)
                series.append([each.astimezone(zone).replace(tzinfo=None) for each in moments])
    return [heapq.merge(*series)]


def dateparser(text: str, now: datetime, case: Case) -> list[Reading]:
    """What its search finds, parsed again as one phrase since a day and a time often come apart."""
    settings = {
        **{"RELATIVE_BASE": now, "PREFER_DATES_FROM": "future", "RETURN_AS_TIMEZONE_AWARE": False},
        **{"TIMEZONE": case["zone"], "TO_TIMEZONE": case["zone"]},
        "DATE_ORDER": "MDY" if case["month_first"] else "DMY",
    }
    found: Any = import_module("dateparser.search").search_dates(text, ["en"], settings) or []
    whole = " ".join(words for words, _ in found)
    joined = import_module("dateparser").parse(whole, languages=["en"], settings=settings)
    return [[_ahead(each, now)] for each in [joined, *(moment for _, moment in found)] if each]


def parsedatetime(text: str, now: datetime, case: Case) -> list[Reading]:
    calendar = import_module("parsedatetime").Calendar(_constants(case))
    whole, understood = calendar.parseDT(text, now)
    found: Any = calendar.nlp(text, now) or []
    return [[_ahead(each, now)] for each in [*[whole] * bool(understood), *(match[0] for match in found)]]


def recurrent(text: str, now: datetime, case: Case) -> list[Reading]:
    found = import_module("recurrent").RecurringEvent(now, parse_constants=_constants(case)).parse(text)
    if isinstance(found, str):
        to_the_days_end = re.sub(r"(UNTIL=\d{8})\b", r"\1T235959", found)
        return [_expanded(to_the_days_end, now, time(9))]
    return [[_ahead(found, now)]] if found else []


def recognizers(text: str, now: datetime, case: Case) -> list[Reading]:
    """It gives every reading, and days apart from times. They are joined, and waking hours come first."""
    results = import_module("recognizers_date_time").recognize_datetime(text, "en-us", reference=now)
    values = [value for each in results if each.resolution for value in each.resolution["values"]]

    def of(kind: str) -> list[str]:
        starts = (v.get("value") or v.get("start") for v in values if v["type"] in (kind, f"{kind}range"))
        return [each for each in starts if each and each[0].isdigit()]

    times = sorted(map(time.fromisoformat, of("time")), key=_asleep)
    if sets := [value["timex"] for value in values if value["type"] == "set"]:
        return [
            _expanded(rule, now, times[0] if times else time(9)) for rule in filter(None, map(_rule, sets))
        ]
    days = [day for day in map(date.fromisoformat, of("date")) if day >= now.date()]
    moments = [
        *map(datetime.fromisoformat, of("datetime")),
        *(datetime.combine(day, at) for day in days for at in times or [time(9)]),
        *sorted(_ahead(datetime.combine(now, at), now) for at in times),
        *(now + timedelta(seconds=float(each)) for each in of("duration")),
    ]
    return [[each] for each in sorted(moments, key=lambda each: (each <= now, _asleep(each.time())))]


def ctparse(text: str, now: datetime, _: Case) -> list[Reading]:
    parse = import_module("ctparse").ctparse(text, ts=now)
    found = parse and parse.resolution
    if hasattr(found, "unit"):
        delay: Any = {found.unit.value: found.value}
        return [[now + relativedelta(**delay)]]
    found = getattr(found, "t_from", found)
    if not (found and found.year):
        return []
    hour = _PARTS_OF_THE_DAY.get(found.POD, 9) if found.hour is None else found.hour
    return [[datetime.combine(date(found.year, found.month, found.day), time(hour, found.minute or 0))]]


PARSERS: list[Parser] = [perdure, recognizers, recurrent, parsedatetime, dateparser, ctparse]


def _constants(case: Case) -> Any:
    constants = import_module("parsedatetime").Constants("en_US" if case["month_first"] else "en_AU", False)
    constants.DOWParseStyle, constants.CurrentDOWParseStyle = 1, True
    constants.use24 = False  # recurrent reads this, and only ICU would set it.
    return constants


def _ahead(moment: datetime, now: datetime) -> datetime:
    """A time that has gone today is tomorrow's."""
    return moment + timedelta(days=moment < now and moment.date() == now.date())


def _asleep(at: time) -> bool:
    return at.hour < 7


def _rule(timex: str) -> str:
    """For the TIMEX of a set: a period, or a weekday, perhaps with a time."""
    if period := re.fullmatch(r"PT?(\d+)([HDWMY])", timex):
        units = {"H": "HOURLY", "D": "DAILY", "W": "WEEKLY", "M": "MONTHLY", "Y": "YEARLY"}
        return f"FREQ={units[period[2]]};INTERVAL={period[1]}"
    if not (parts := re.fullmatch(r"(?:XXXX-WXX-(\d))?(?:T(\d\d)(?::(\d\d))?|T[A-Z]+)?", timex)):
        return ""
    days = (
        f"WEEKLY;BYDAY={('MO', 'TU', 'WE', 'TH', 'FR', 'SA', 'SU')[int(parts[1]) - 1]}"
        if parts[1]
        else "DAILY"
    )
    return f"FREQ={days}" + (f";BYHOUR={parts[2]};BYMINUTE={parts[3] or 0}" if parts[2] else "")


def _expanded(rule: str, now: datetime, at: time) -> Iterator[datetime]:
    start = now if re.search("HOURLY|MINUTELY", rule) else datetime.combine(now, at)
    return rrulestr(rule, dtstart=start).xafter(now)


def is_right(reading: Reading, now: datetime, case: Case) -> bool:
    """What has gone is not set."""
    given = [
        each for each in islice(reading, _ENDLESS) if each > now or each == datetime.combine(now, time.min)
    ]
    if len(given) != min(_ENDLESS if case["total"] is None else case["total"], _ENDLESS):
        return False
    last = [(case["last"], given[-1])] if case.get("last") and len(given) < _ENDLESS else []
    return all(_within(*pair) for pair in [*zip(case["due"], given, strict=False), *last])


def _within(window: str, moment: datetime) -> bool:
    day, _, hours = window.partition("T")
    first, _, last = (hours or "00:00/23:59").partition("/")
    return f"{moment:%Y-%m-%d}" == day and first <= f"{moment:%H:%M}" <= (last or first)


def verdicts(parser: Parser, case: Case) -> list[bool]:
    """One for each reading. A parser that raises an error has set nothing."""
    text, now = f"{case['text']} {case.get('then') or ''}".strip(), datetime.fromisoformat(case["now"])
    try:
        return [is_right(each, now, case) for each in parser(text, now, case) or [[]]]
    except (ValueError, TypeError, AttributeError, LookupError, OverflowError) as error:
        sys.stderr.write(f"{parser.__name__}: {error!r} on {text!r}\n")
        return [not case["due"]]


def main(path: str) -> None:
    cases = [case for case in map(json.loads, Path(path).read_text("utf-8").splitlines()) if "due" in case]
    results = [[verdicts(parser, case) for case in cases] for parser in PARSERS]

    def row(name: str, kind: str, right: Callable[[list[bool]], bool] = lambda each: each[0]) -> str:
        chosen = [n for n, case in enumerate(cases) if kind in ("", case["kind"])]
        counts = [sum(right(result[n]) for n in chosen) for result in results]
        return f"| {name} | {len(chosen)} | {' | '.join(map(str, counts))} |"

    lines = [
        f"| right | of | {' | '.join(parser.__name__ for parser in PARSERS)} |",
        "|---" * (len(PARSERS) + 2) + "|",
        row("all", ""),
        row("single, by any of its readings", "single", any),
        *(row(kind, kind) for kind, _ in Counter(case["kind"] for case in cases).most_common()),
    ]
    sys.stdout.write("\n".join(lines) + "\n")


if __name__ == "__main__":
    main(sys.argv[1])
