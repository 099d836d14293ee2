"""Reading "on Friday at five" or "every weekday at 8" as a schedule."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from typing import cast

from .. import dates
from ..calendar_words import AMOUNT, NUMBER_WORDS, WEEKDAY, amount, weekday_number
from ..patterns import pattern
from ..schedule import SNOOZE, WORKING_DAYS, Repeat, Schedule, Unit, after
from ..sentences import Range

_PARTS = {
    **{"morning": 9, "lunchtime": 12, "at lunch": 12, "afternoon": 15, "evening": 18, "after work": 18},
    **{"end of day": 17, "end of the day": 17, "tonight": 20, "tonite": 20, "night": 20},
}
_HOUR = rf"(?:\d{{1,2}}|one|{'|'.join(word for word, n in NUMBER_WORDS.items() if n <= 12)})"
_MINUTES = {"fifteen": 15, "thirty": 30, "forty five": 45, "half": 30, "quarter": 15}
_ODD_CASES = str.maketrans("ſıİ", "sii")
"""Letters that a pattern takes for English ones when it ignores case."""
_DAY_NAME = rf"(?:{WEEKDAY}|mon|wed|sat|sun)"

_DELAY = pattern(rf"""
    \b(?:in|for|after|by) (?:about |like |another )?(?:(?P<half>half an hour)
    |(?P<amount>\d+\.\d+|{AMOUNT}|forty.five|twenty.five) ?(?:more )?
    (?:(?P<hours>h(?:ou)?rs?|h)|(?P<seconds>sec(?:ond)?s?)|min(?:ute)?s?|m)
    (?:(?P<and_half> and a half)|(?: and)? ?(?P<minutes>\d\d?) ?min(?:ute)?s?)?)\b
""")
_CLOCK = pattern(rf"""
    (?P<lead>\b(?:at|by|around|about|until|till?|to|for|that|it) |@ ?)?(?<![\w:./£$€-])
    (?:(?P<named>noon|midday|midnight)
    |(?:(?P<part>half|(?:a )?quarter|five|ten|twenty) (?P<way>past |to |(?<=half )))?(?P<hour>{_HOUR})
    (?:(?P<mark>[:.h]?)(?P<minute>[0-5]\d)| (?P<spoken>fifteen|thirty|forty five))?
    (?: ?(?P<half>[ap])\.?m\b\.?|(?P<oclock> o'?clock))?)(?![\w%/-]|[.,:]\d)
""")
_ENDS_A_TIME = pattern(rf"""
    \s*(?:$|[,.;!?]|(?:to|on|in|this|next|every|each|tomorrow|today|tonight|that|about|and|please|pls|sharp
    |morning|afternoon|evening|night|remind|instead|daily|so|i|{_DAY_NAME})\b)
""")
_PART = pattern(rf"""
    \b(?:(?:in the|at|this|every|each) |(?<=day |row |mrw )|(?<=\b(?:mon|tue|wed|thu|fri|sat|sun|tmr) )
    |(?<=tues )|(?<=thurs )|(?:at|by) (?:the )?(?=end of)|(?=toni|at lunch|after work|end of))
    ({"|".join(_PARTS)})\b
""")
_REPEAT = pattern(rf"""
    \b(?:(?:every|each) (?:(?P<other>other )|(?P<amount>{AMOUNT}) )?
    (?:(?P<names>{_DAY_NAME}s?(?:(?:,| and|, and| &|/)? ?{_DAY_NAME}s?)*)
    |(?P<unit>week ?day|work(?:ing )?day|weekend|day|morning|afternoon|evening|night|week|fortnight|month
    |year)s?)
    |(?:on )?(?P<plural>{WEEKDAY}s(?:(?:,| and) {WEEKDAY}s)*)
    |(?<!the )(?<!my )(?:on )?(?P<adverb>daily|everyday|nightly|weekly|monthly|yearly|annually|weekdays
    |weekends))\b
""")
_UNITS: dict[str, Unit] = {"wee": "week", "for": "week", "mon": "month", "yea": "year", "ann": "year"}
_DAY_OF_MONTH = pattern(r"\b(?:on )?the (?:(\d\d?)(?:st|nd|rd|th)|(first)|last)(?: day)?(?: of)?\b")
_SHORT_DAY = pattern(r"""
    (?:\b(?:on|next|this|until|till?) |^\s*(?=\w+(?:\s*$| (?:at\b|@|\d|morning|afternoon|evening|night))))
    (?P<name>mon|wed|sat|sun)\b|\b(?:tmrw?|tmw|2moro)\b
""")
"""These are also ordinary words, so they name a day only after "on" or where a time is expected."""
_LATER = pattern(r"\b(?:(?:a (?:bit|little) )?later(?: on)?|in a (?:bit|(?:little )?while))(?=\W*$)")
_BARE_MINUTES = pattern(r"^\s*in (\d\d?)\W*$")
_BELONGS_TO_THE_TASK = pattern(r"\b(?:for|about|of|from|since) $")
_LEAD_IN = pattern(r"\b(?:on|by|until|till?|starting|from) $")


@dataclass(frozen=True)
class Timing:
    schedule: Schedule
    ranges: Sequence[Range]
    """The words that said so."""
    names_a_day: bool = True

    def keeping(self, old: Schedule) -> Schedule:
        """As a change to an old schedule: "make that 6" keeps its day, and "make that Friday" its time."""
        if self.names_a_day:
            return replace(self.schedule, at=self.schedule.at or old.at)
        return replace(old, at=self.schedule.at)


def timing(text: str, now: datetime, *, within_a_task: bool = False) -> Timing | None:
    """The first time that a text names. Within a task, "a table for Friday" is not when to be reminded."""
    text = text.translate(_ODD_CASES)
    delay = _DELAY.search(text)
    if delay and not (within_a_task and not delay[0].lower().startswith("in")):
        return Timing(after(_duration(delay), now), [delay.span()])
    if not within_a_task and (bare := _BARE_MINUTES.match(text)):  # "Remind me in 5", "snooze 10".
        return Timing(after(timedelta(minutes=int(bare[1])), now), [bare.span()])
    repeating, part = _REPEAT.search(text), _PART.search(text)
    repeat = repeating and _repeat(repeating)
    rest = _blanked(text, repeating.span()) if repeating else text
    day, day_range = _day(rest, now.date(), repeat, within_a_task)
    clock = _clock(_blanked(rest, day_range) if day_range else rest, within_a_task)
    if not (repeat or day or clock or part):
        later = _LATER.search(text)
        return later and Timing(after(SNOOZE, now), [later.span()])
    times = _times(clock, part[1].lower() if part else "")
    ranges = [match.span() for match in (repeating, part, clock) if match] + (
        [day_range] if day_range else []
    )
    if repeat:
        return Timing(Schedule(day or now.date(), times[0] if times else None, repeat), ranges)
    by_name = bool(day_range and re.search(_DAY_NAME + "$", text[slice(*day_range)], re.IGNORECASE))
    return Timing(_once(day, times, now, by_name), ranges, names_a_day=day is not None)


def _once(day: date | None, times: Sequence[time], now: datetime, by_name: bool) -> Schedule:
    """A time that has gone means tomorrow's, or next week's if the day was named as a weekday."""
    today = now.date()
    if not times:
        return Schedule(day or today)
    if day and times[0] == time.min:
        return Schedule(day + timedelta(days=1), time.min)  # "Friday at midnight" ends Friday.
    if day and day != today:
        return Schedule(day, times[0])
    if coming := [each for each in times if each > now.time()]:
        return Schedule(today, coming[0])
    return Schedule(today + timedelta(days=7 if by_name else 0 if day else 1), times[0])


def _duration(match: re.Match[str]) -> timedelta:
    if match["half"]:
        return timedelta(minutes=30)
    words = match["amount"].lower()
    number = float(words) if "." in words else sum(map(amount, re.split(r"[ -](?=five)", words)))
    unit = timedelta(seconds=3600 if match["hours"] else 1 if match["seconds"] else 60)
    return unit * (min(number, 999) + 0.5 * bool(match["and_half"])) + timedelta(
        minutes=int(match["minutes"] or 0)
    )


def _repeat(match: re.Match[str]) -> Repeat:
    every = max(1, 2 if match["other"] else amount(match["amount"] or "1"))
    if names := match["names"] or match["plural"]:
        days = {weekday_number(name) for name in re.findall(_DAY_NAME, names, re.IGNORECASE)}
        return Repeat("week", every, tuple(sorted(days)))
    word = (match["unit"] or match["adverb"]).lower().replace(" ", "")
    if word.startswith(("weekday", "work", "weekend")):
        return Repeat("week", every, (5, 6) if word.startswith("weekend") else WORKING_DAYS)
    return Repeat(_UNITS.get(word[:3], "day"), every * (2 if word == "fortnight" else 1))


def _day(
    text: str, today: date, repeat: Repeat | None, within_a_task: bool
) -> tuple[date | None, Range | None]:
    if repeat and repeat.unit == "month" and (match := _DAY_OF_MONTH.search(text)):
        number = int(match[1] or (1 if match[2] else 31))
        if 1 <= number <= 31:  # January has them all, and past occurrences are passed over.
            return date(today.year, 1, number), match.span()
    for mention in dates.mentions(text, today, ahead=True):
        about_the_task = _BELONGS_TO_THE_TASK.search(text, 0, mention.start) or text[mention.end :][:1] in (
            "'",
            "’",
        )
        if mention.days.last >= today and not (within_a_task and about_the_task):
            lead_in = _LEAD_IN.search(text, 0, mention.start)
            return max(today, mention.days.first), (
                lead_in.start() if lead_in else mention.start,
                mention.end,
            )
    if match := _SHORT_DAY.search(text):
        if match["name"]:
            ahead = (weekday_number(match["name"]) - today.weekday()) % 7
            next_week = not ahead and match[0].lower().startswith("next")
            return today + timedelta(days=7 if next_week else ahead), match.span()
        return today + timedelta(days=1), match.span()
    return None, None


def _clock(text: str, within_a_task: bool) -> re.Match[str] | None:
    """A bare number is a time only between words that say so: "at 5", but not "at 5 Mill Lane"."""
    for match in _CLOCK.finditer(text):
        lead = (match["lead"] or "").strip().lower()
        if within_a_task and lead in ("for", "about", "to"):
            continue
        plain = match["named"] or match["half"] or match["oclock"] or match["mark"] == ":"
        hinted = (lead or match["way"]) and _ENDS_A_TIME.match(text, match.end())
        if (plain or hinted) and (match["named"] or amount(match["hour"]) <= (12 if match["half"] else 23)):
            return match
    return None


def _times(clock: re.Match[str] | None, part: str) -> list[time]:
    """What a clock time could mean, the likeliest first. Nobody means five in the morning by "five"."""
    if clock is None:
        return [time(_PARTS[part])] if part else []
    if named := clock["named"]:
        return [time(0 if named.lower() == "midnight" else 12)]
    hour, half = amount(clock["hour"]), (clock["half"] or "").lower()
    words = cast(str, clock["spoken"] or clock["part"] or "").lower().removeprefix("a ")
    minutes = int(clock["minute"] or 0) or _MINUTES.get(words) or (amount(words) if words else 0)
    minutes *= -1 if (clock["way"] or "").lower() == "to " else 1
    if hour > 12 or (clock["hour"].startswith("0") and not half):
        hours = [hour]
    elif half or part:
        late = (
            half == "p"
            if half
            else part != "morning" and not (_PARTS[part] == _PARTS["night"] and hour % 12 < 5)
        )
        hours = [hour % 12 + 12 * late]
    else:
        hours = [hour, hour + 12] if 7 <= hour <= 11 else [hour % 12 + 12]
    return [time(*divmod((each * 60 + minutes) % 1_440, 60)) for each in hours]


def _blanked(text: str, stretch: Range) -> str:
    return text[: stretch[0]] + " " * (stretch[1] - stretch[0]) + text[stretch[1] :]


def without(text: str, ranges: Sequence[Range]) -> str:
    """The text less these stretches."""
    for stretch in ranges:
        text = _blanked(text, stretch)
    return " ".join(text.split())
