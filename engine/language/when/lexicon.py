"""The terms of time in a text. Dates come from `dates`, which recall and shelf lives read by too."""

import re
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from typing import cast

from dateutil.relativedelta import relativedelta

from .. import dates
from ..calendar_words import AMOUNT, MONTH, ORDINAL, WEEKDAY, amount, weekday_number
from ..patterns import one_of, pattern
from ..repeats import WORKING_DAYS, Unit
from ..schedule import SNOOZE
from . import terms as t
from .zones import SIGN, zone_named

_PARTS = {
    7: "wake up, i wake up",
    8: "breakfast, first thing",
    9: "morning",
    10.5: "mid-morning, mid morning, midmorning",
    12: "lunch",
    15: "afternoon",
    17: "end of day, end of the day, close of business, end of play",
    18: "evening, work, dinner, supper, tea",
    20: "night, tonight",
    22: "bed, last thing",
}
_HOUR_OF = {name: hour for hour, names in _PARTS.items() for name in names.split(", ")}
_UNITS: dict[str, tuple[Unit, int]] = {
    **{"m": ("minute", 1), "h": ("hour", 1), "d": ("day", 1), "n": ("day", 1), "w": ("week", 1)},
    **{"f": ("week", 2), "mo": ("month", 1), "q": ("month", 3), "y": ("year", 1), "a": ("year", 1)},
}
_FRACTIONS = {"half": 30, "quarter": 15}

_HOUR = r"(?:\d{1,2}|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_UNIT = r"(?P<unit>h(?:ou)?r|min(?:ute)?|day|night|week|fortnight|month|quarter|year)s?"
_LENGTH = rf"""
    (?:(?:an? )?(?P<fraction>half|quarter|three.quarters)(?: of)?(?: an)?[ -]h(?:ou)?r
    |(?P<amount>\d{{1,3}}\.\d\d?|{AMOUNT})(?P<and_half> and a half)?[ -]?(?:more )?
    (?:(?P<hours>h(?:ou)?rs?|h)(?:(?P<then_half> and a half)|(?:,| and)? ?(?P<minutes>\d\d|{AMOUNT}(?= ?m))
    (?: ?min(?:ute)?s?|m)?)?|(?P<seconds>sec(?:ond)?s?|s)|min(?:ute)?s?|m))
"""
_BEFORE = r"(?:before(?:hand)?|prior(?: to)?|ahead(?: of(?: time)?)?|earl(?:ier|y)|in advance(?: of)?)"
_WAY = rf"(?:'?s? (?:warning|notice|heads.up)| {_BEFORE}| (?P<after>after(?:wards)?))"
_NTH = r"(?:first|second|third|fourth|fifth|last|[1-5](?:st|nd|rd|th))"
_LEAD_IN = pattern(rf"(?:by|until|through|in|during|of) (?=(?:the )?{MONTH}\b)")
_AFTER_SO_LONG = pattern(rf"\bafter(?= {AMOUNT} (?:day|week|month|year))")
"""In a request, though not in a story, this counts from today."""
_NUMERIC_DATE = pattern(r"""
    (?<![\w./:£$€-])\d\d?(?:/\d\d?(?![./:]?\d)|\.\d\d?\.(?= (?:at|@|\d)))
    (?=\s?(?:$|[,.;!?@&-])| (?:\d|(?:at|to|and|until|that|about|in|around|morning|afternoon|evening|please
    |remind)\b))
""")


def terms(text: str, today: date, month_first: bool) -> list[t.Term]:
    """In order. Each reading blanks what it took, so that the next cannot take it again."""
    found: list[t.Term] = []
    rest = text

    def take(start: int, end: int, values: list[t.Value]) -> None:
        nonlocal rest
        found.extend(t.Of(start, end, text[start:end], value) for value in values)
        rest = rest[:start] + "\0" * (end - start) + rest[end:] if values else rest

    for rules in (_BEFORE_DATES, None, _AFTER_DATES):
        for rule, read in rules or ():
            for match in rule.finditer(rest):
                take(*match.span(), read(match))
        if rules is None:
            for start, end, values in list(_dates(rest, today, month_first)):
                take(start, end, values)
    return sorted(found, key=lambda term: term.start)


def _dates(text: str, today: date, month_first: bool) -> Iterator[tuple[int, int, list[t.Value]]]:
    afters = {match.end() - 2: match.start() for match in _AFTER_SO_LONG.finditer(text)}
    text = _AFTER_SO_LONG.sub("   in", text)
    for mention in dates.mentions(text, today, ahead=True, month_first=month_first):
        words = text[mention.start : mention.end].lower()
        lead_in = _LEAD_IN.match(words)
        last = words.rpartition(" ")[2]
        part = [t.Part(_HOUR_OF[last])] if last in _HOUR_OF else []
        if not re.fullmatch(r"\w+ the \d+\w\w", words):  # It may be one of several, or of every month.
            start = afters.get(mention.start, mention.start)
            yield start + (lead_in.end() if lead_in else 0), mention.end, [mention.days, *part]
            text = text[: mention.start] + "\0" * len(words) + text[mention.end :]
    for match in _NUMERIC_DATE.finditer(text):
        named = dates.mentions(f"on {match[0]}", today, ahead=True, month_first=month_first)
        yield match.start(), match.end(), [named[0].days if named else t.Impossible()]


def _unit(word: str) -> tuple[Unit, int]:
    word = word.lower()
    return _UNITS.get(word[:2]) or _UNITS[word[0]]


def _length(match: re.Match[str]) -> timedelta:
    if match["fraction"]:
        return timedelta(minutes=_FRACTIONS.get(match["fraction"].lower(), 45))
    number = float(match["amount"]) if "." in match["amount"] else amount(match["amount"])
    number += 0.5 * bool(match["and_half"] or match["then_half"])
    unit = timedelta(seconds=3_600 if match["hours"] else 1 if match["seconds"] else 60)
    return unit * number + timedelta(minutes=amount(match["minutes"] or "0"))


def _days_away(match: re.Match[str]) -> list[t.Value]:
    word = match["unit"].lower()
    days = {"week": 7, "fortnight": 14, "month": 30}.get(word, 1) * amount(match["amount"] or "1")
    part = [t.Part(_HOUR_OF[word])] if word in _HOUR_OF else []
    return [t.Offset(timedelta(days=days if match["after"] else -days)), *part]


def _every(match: re.Match[str]) -> list[t.Value]:
    unit, each = _unit(match["unit"])
    every = each * (2 if match["other"] else max(1, amount(match["amount"] or "1")))
    return [t.Every(unit, every), *([t.Part(_HOUR_OF["night"])] if match["unit"].lower() == "night" else [])]


def _adverb(match: re.Match[str]) -> list[t.Value]:
    unit, each = _unit(match["word"])
    night = [t.Part(_HOUR_OF["night"])] if match["word"].lower() == "nightly" else []
    return [t.Every(unit, each * (2 if match["bi"] else 1)), *night]


def _often(match: re.Match[str]) -> list[t.Value]:
    times = amount(match["amount"]) if match["amount"] else 1 if match[0].lower().startswith("once") else 2
    unit, each = _unit(match["unit"])
    return [t.Every(unit, each), *([t.Often(times, unit)] if times > 1 else [])]


def _lasting(match: re.Match[str]) -> list[t.Value]:
    unit, each = _unit(match["unit"])
    length = relativedelta(**{f"{unit}s": each * amount(match["amount"] or "1")})  # pyright: ignore
    return [t.Lasting(length)]


def _places(words: str) -> tuple[int, ...]:
    return tuple(-1 if each == "last" else amount(each) for each in re.findall(_NTH, words.lower()))


def _nth(match: re.Match[str]) -> list[t.Value]:
    days = (weekday_number(match["name"]),) if match["name"] else WORKING_DAYS
    places = _places(match["nth"])
    return [t.Weekdays(days, nth=(-2,) if match["before_last"] else places)]


def _kind_of_day(match: re.Match[str]) -> list[t.Value]:
    word = match[0].lower()
    days = t.Weekdays((5, 6) if "end" in word else WORKING_DAYS, habit=word.endswith(("s", "day", "week")))
    return [days, *([t.Part(_HOUR_OF["night"])] if "night" in word else [])]


def _clock(match: re.Match[str]) -> list[t.Value]:
    hour, half = amount(match["hour"]), (match["half"] or "").lower()
    words = cast(str, match["part"] or match["spoken"] or match["minute"] or "0").lower()
    minutes = (_FRACTIONS.get(words) or amount(words)) * (-1 if (match["way"] or "").lower() == "to" else 1)
    marked = bool(half or match["oclock"] or match["way"] or match["part"] or match["mark"] in (":", "h"))
    if hour > 24 or abs(minutes) > 59 or (hour > 12 and half == "a"):
        return []
    sure = bool(half) or hour > 12 or match["hour"].startswith("0")
    hour = hour % 12 + 12 * (half == "p") if half or not sure else hour
    return [t.Clock((hour * 60 + minutes) % (1_440 if sure else 720), sure, bare=not marked)]


def _zone(match: re.Match[str]) -> list[t.Value]:
    parts = match.groupdict()
    name = zone_named(match["name"], int((parts.get("offset") or "0").replace(" ", "")))
    return [t.Zone(name)] if name else []


def _part(match: re.Match[str]) -> list[t.Value]:
    way = (match.groupdict().get("way") or "").lower()
    name = match["name"].lower()
    by = 0 if name in ("work", "bed") else {"after": 1, "before": -0.5, "late": 2, "early": -2}.get(way, 0)
    by = -1 if way == "early" and name == "evening" else by
    return [t.Part(8 if (way, name) == ("before", "work") else _HOUR_OF[name] + by)]


_Rules = list[tuple[re.Pattern[str], Callable[[re.Match[str]], list[t.Value]]]]


def _rules(*rules: tuple[str, Callable[[re.Match[str]], list[t.Value]]]) -> _Rules:
    return [(pattern(rf"(?<![\w£$€])(?:{source})(?!\w)"), read) for source, read in rules]


_BEFORE_DATES = _rules(  # The most specific first.
    (rf"{_LENGTH}{_WAY}", lambda m: [t.Offset(_length(m) * (1 if m["after"] else -1))]),
    (
        rf"""(?:the|(?P<amount>{AMOUNT}))?[ -]?(?P<unit>day|night|evening|afternoon|morning|week|fortnight
        |month)s?{_WAY}(?! (?:tomorrow|yesterday|next|work|lunch|dinner|breakfast|bed))""",
        _days_away,
    ),
    (
        r"(?:the (?P<name>morning|evening) of(?! the \d)|on the day(?: itself)?(?! (?:of|before|after)))",
        lambda m: [t.Offset(timedelta()), *(_part(m) if m["name"] else [])],
    ),
    (r"all (?:the )?days|all(?= (?:this|next) (?:week|month)\b)", lambda _: [t.Every("day")]),
    (r"(?:every|each) half(?: an)?[ -]hour|half.hourly", lambda _: [t.Every("minute", 30)]),
    (
        rf"""(?:once )?(?:every|each) (?:single )?(?:(?P<other>other |second |2nd )
        |(?P<amount>{ORDINAL}|{AMOUNT}) ?)?{_UNIT}(?: on the hour)?""",
        _every,
    ),
    (
        rf"(?:once|twice|(?P<amount>{AMOUNT}) ?(?:times|x)) (?:a |an |per |each |(?=\w+ly)){_UNIT}(?:ly)?",
        _often,
    ),
    (rf"(?:once|twice|(?P<amount>{AMOUNT}) ?(?:times|x)) (?P<unit>dai)ly", _often),
    (
        r"""(?P<bi>bi-?)?(?P<word>hourly|daily|nightly|weekly|fortnightly|monthly|quarterly|yearly
        |annual(?:ly)?)""",
        _adverb,
    ),
    (
        r"(?<!end )(?<!start )(?<!beginning )(?<!middle )(?<!rest )of the month",
        lambda m: [t.Every("month", sure=False)],
    ),
    (
        rf"""(?P<nth>(?:(?P<before_last>second.(?:to.)?last|penultimate)|{_NTH}(?:(?:,| and
        | &) {_NTH}){{0,3}}))
        \s(?:(?P<name>{WEEKDAY})s?|week ?days?|(?:working|business|work) ?days?)
        (?= (?:of|in)\b| ?\0|,? (?:each|every|next month))""",
        _nth,
    ),
    (
        r"(?:(?<=day )|(?<=each )|(?<=every )|(?<=the ))(?P<day>[12]?\d|3[01])(?= of \0| \0)",
        lambda m: [t.MonthDay(int(m["day"]))] if int(m["day"]) else [],
    ),
    (r"last day(?= (?:of|in)\b| \0)|(?:last|end)(?= of \0)|month.end", lambda _: [t.MonthDay(-1)]),
    (r"(?:first day|start|beginning)(?= of \0| \0)", lambda _: [t.MonthDay(1)]),
    (
        rf"(?:every|each|alternate)(?: (?P<other>other|second|2nd)| (?P<amount>third|3rd|fourth|4th|[2-9])"
        rf"""(?= {WEEKDAY}))?(?= (?:{WEEKDAY}|week|work|business|morning|afternoon|evening|lunch|\0|\d
        |{MONTH}))""",
        lambda m: [t.Every(None, 2 if m["other"] or "alt" in m[0].lower() else amount(m["amount"] or "1"))],
    ),
    (
        rf"(?:for )?(?:the )?next (?P<amount>{AMOUNT})(?= {WEEKDAY}s| weekends| weekdays| mornings)",
        lambda m: [t.Count(amount(m["amount"]))],
    ),
    (
        rf"(?:for (?:the next |the |another )?|the next )(?:(?P<amount>{AMOUNT}) ?)?(?:more )?{_UNIT}",
        _lasting,
    ),
    (
        rf"(?P<amount>{AMOUNT}) (?:more )?times(?: only| in total| in all)?",
        lambda m: [t.Count(amount(m["amount"]))],
    ),
    (
        rf"(?:in|after) (?:about |like |another |around |exactly )?{_LENGTH}(?:'?s? time)?",
        lambda m: [t.Delay(_length(m))],
    ),
    (
        rf"""(?:(?<=^ )(?=\d+ ?\w+ (?:to\b|$))
    |(?=[\w ]{{1,30}} (?:from now|later))){_LENGTH}(?: from now| later)?(?<!\d)""",
        lambda m: [t.Delay(_length(m))],
    ),
    (
        r"""week ?days?|weeknights?|work(?:ing)? ?days?|business days?|weekends|(?<=\0 )weekend|(?:during
        |in) the week""",
        _kind_of_day,
    ),
    (r"(?:(?<=except )|(?<=from )|(?<=not on )|(?<=not at ))the weekend", lambda _: [t.Weekdays((5, 6))]),
    (r"the weekend(?! after)", lambda _: [t.Weekdays((5,))]),
    (r"mwf|m/w/f", lambda _: [t.Weekdays((0, 2, 4))]),
    (r"m-f", lambda _: [t.Weekdays(WORKING_DAYS, habit=True)]),
    (
        rf"""(?<!next )(?<!last )(?<!this )(?<!coming )(?<!a week on )(?<!weeks on )(?<!week from )
        (?<!weeks from )(?<!fortnight on )(?P<name>{WEEKDAY})(?P<habit>s|(?= (?:morning|afternoon|evening
        |night)s))?
        (?! week\b| fortnight\b| after next)""",
        lambda m: [t.Weekdays((weekday_number(m["name"]),), habit=m["habit"] is not None)],
    ),
)
_AFTER_DATES = _rules(
    (
        rf"""{MONTH} (?:[23]\d(?:st|nd|rd|th)?|thirt(?:ieth|y.first))|[23]\d(?:st|nd|rd
        |th)? (?:of )?{MONTH}|\d\d?/\d\d?/\d{{2,4}}
        |\d{{4}}-\d\d-\d\d""",
        lambda _: [t.Impossible()],
    ),
    (r"noon|midday|12 ?noon", lambda _: [t.Clock(720, sure=True)]),
    (r"(?:12 ?)?midnight", lambda _: [t.Clock(0, sure=True, ends_the_day=True)]),
    (
        rf"""(?P<day>\d\d?(?:st|nd|rd|th)|(?<=the ){ORDINAL}(?= ?(?:$|\0|,)| (?:of|and|to
        |at)\b))(?: day)?(?! floor)""",
        lambda m: [t.MonthDay(amount(m["day"])) if 0 < amount(m["day"]) <= 31 else t.Impossible()],
    ),
    (
        rf"""(?<![.:/+])(?<!utc-)(?<!gmt-)(?:(?:a )?(?P<part>half|quarter|twenty.five|twenty|ten|five|(?:5
        |10|15|20|25)(?= past))
        (?: (?P<way>past|to|after)|(?<=half)) )?(?P<hour>{_HOUR})
        (?:(?P<mark>[:.h]?)(?P<minute>[0-5]\d)| (?P<spoken>fifteen|thirty|forty.five|twenty
        |[0-5]\d(?= ?[ap]m)))?
        (?: ?(?P<half>[ap])(?:\.?m\b\.?|(?<=\d[ap])\b)|(?P<oclock> ?o'? ?clock|h\b| ?hrs))?(?: ?-?ish)?
        (?![%/]|[.,:]\d)""",
        _clock,
    ),
    (r"(?<=at )\d\d?:\d\d", lambda _: [t.Impossible()]),
    (rf"(?<=\0 )\(?(?P<name>{SIGN})(?P<offset> ?[+-]\d\d?(?!:?\d))?(?![+-])(?: time)?\)?", _zone),
    (r"(?<=\0 )\(?(?P<name>eastern|central|mountain|pacific)(?! european)(?: standard)?(?: time)?\)?", _zone),
    (r"(?P<name>[a-z]{2,12} [a-z]{2,12}) time", _zone),
    (r"(?P<name>[a-z]{2,15}) time", _zone),
    (r"(?P<name>first thing|last thing)(?: in the morning| at night)?", _part),
    (r"(?P<way>after|before) (?P<name>work|breakfast|lunch|dinner|supper|tea|bed)(?: ?time)?", _part),
    (r"(?P<name>breakfast|lunch|dinner|tea|bed) ?time", _part),
    (
        r"(?:(?<=\bat )|(?<=\0 )(?=lunch))(?P<name>breakfast|lunch|dinner|supper)",
        _part,
    ),
    (r"when (?P<name>i wake up)", _part),
    (r"(?<=\0 )eve", lambda _: [t.Part(_HOUR_OF["evening"])]),
    (r"in (?P<minutes>[2-9]\d)(?= to\b|\W*$)", lambda m: [t.Delay(timedelta(minutes=int(m["minutes"])))]),
    (
        rf"""(?:(?P<way>early|late) )?(?P<name>{one_of(_PARTS[10.5] + "," + _PARTS[17])}|morning|afternoon
        |evening|night)(?:s)?""",
        _part,
    ),
    (r"(?:(?<=\0 )|(?<=the ))(?P<half>[ap])m", lambda m: [t.Part(9 if m["half"].lower() == "a" else 15)]),
    (
        r"(?:a (?:bit|little) )?later(?: on)?(?=\W*$| to\b| about\b)|in a (?:bit|(?:little )?while)",
        lambda _: [t.Delay(SNOOZE)],
    ),
)
