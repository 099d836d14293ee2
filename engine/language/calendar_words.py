"""English names for days, months and amounts of time, read and written whatever the locale."""

from datetime import date, datetime, timedelta

MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
"""The month in which each starts, north of the equator."""

_COUNTING = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_PLACES = [
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
    "eleventh",
    "twelfth",
    "thirteenth",
    "fourteenth",
    "fifteenth",
    "sixteenth",
    "seventeenth",
    "eighteenth",
    "nineteenth",
    "twentieth",
]
NUMBER_WORDS = {word: number for number, word in enumerate(_COUNTING[1:], 2)} | {
    word: 10 * number for number, word in enumerate(_TENS, 2)
}
_AMOUNTS = {
    **{"a couple of": 2, "a couple": 2, "couple of": 2, "couple": 2, "a few": 3, "few": 3, "several": 4},
    **{"an": 1, "a": 1, "one": 1, **NUMBER_WORDS},
}
_ORDINALS = {word: number for number, word in enumerate(_PLACES, 1)} | {"thirtieth": 30}

MONTH = f"(?:{'|'.join([*MONTHS, 'Sept', *(name[:3] for name in MONTHS)])})"
WEEKDAY = f"(?:{'|'.join([*WEEKDAYS, 'Tues', 'Thurs', 'Tue', 'Thu', 'Fri'])})"
SHORT_WEEKDAY = "(?:Mon|Weds?|Thur|Sat|Sun)"
AMOUNT = rf"(?:\d{{1,3}}|(?:{'|'.join(_TENS)})[ -](?:{'|'.join(_COUNTING[:9])})|{'|'.join(_AMOUNTS)})"
ORDINAL = rf"(?:\d\d?(?:st|nd|rd|th)|(?:twenty[ -]|thirty[ -])?(?:{'|'.join(_ORDINALS)}))"


def month_number(name: str) -> int:
    return [month[:3].lower() for month in MONTHS].index(name[:3].lower()) + 1


def weekday_number(name: str) -> int:
    return [day[:3].lower() for day in WEEKDAYS].index(name[:3].lower())


def amount(words: str) -> int:
    """Of an `AMOUNT` or an `ORDINAL`."""
    words = words.lower()
    if words[0].isdigit():
        return int(words.rstrip("stndrh"))
    known = _AMOUNTS | _ORDINALS
    return known.get(words) or sum(known[word] for word in words.replace("-", " ").split())


def spell_date(day: date) -> str:
    """Such as "Tue 3 Mar 2026"."""
    return f"{WEEKDAYS[day.weekday()][:3]} {day.day} {MONTHS[day.month - 1][:3]} {day.year}"


def spell_month(day: date) -> str:
    return f"{MONTHS[day.month - 1]} {day.year}"


def spell_time(time: datetime) -> str:
    return f"{spell_date(time)}, {time:%H:%M}"


def spell_duration(duration: timedelta) -> str:
    """Such as "3 weeks": the largest unit of which there are at least two."""
    minutes = int(duration.total_seconds() // 60)
    units = {"years": 525_960, "months": 43_830, "weeks": 10_080, "days": 1_440, "hours": 60, "minutes": 1}
    return next((f"{minutes // n} {unit}" for unit, n in units.items() if minutes >= 2 * n), "a moment")
