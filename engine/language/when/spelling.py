"""Words of time as they are typed in a hurry, put into the spelling that the grammar knows."""

import re
from collections.abc import Iterator

from ..calendar_words import MONTH, MONTHS, WEEKDAYS
from ..patterns import pattern

_SHORT = {
    "tomorrow": "tmr tmrw tmw tmro tmrow tomo tomoz tommorow tommorrow 2moro 2morrow 2mrw tomoro tomm",
    "today": "2day tdy",
    "tonight": "tonite 2nite 2night",
    "afternoon": "arvo aft",
    "noon": "12nn 12noon",
    "morning": "morn mrng mornin",
    "evening": "evenin evng",
    "next": "nxt",
    "every": "evry ev",
    "every day": "everyday",
    "every night": "everynight",
    "before": "b4",
    "until": "til till untill",
    "through": "thru",
    "week": "wk",
    "weeks": "wks",
    "weekend": "wknd wkend",
    "weekday": "wkday",
    "weekdays": "wkdays",
    "month": "mth",
    "months": "mths",
    "year": "yr",
    "years": "yrs",
    "end of day": "eod",
    "tuesday": "tue tues",
    "wednesday": "weds wensday wendsday wednsday",
    "thursday": "thu thur thurs",
    "friday": "fri",
    "please": "pls plz",
}
_OFTEN_MISTYPED = (
    *("remind", "reminder", "tomorrow", "tonight", "minutes", "afternoon", "weekdays", "fortnight"),
    *(name.lower() for name in (*WEEKDAYS, *MONTHS) if len(name) > 5),
)
_REAL_WORDS = {"minuets", "minute", "weekday", "moday", "sunay", "reminde"}
_WORD = re.compile(r"(?<![\w/.:@'’])[a-z0-9]{2,12}(?![\w@]|\.\w)|(?<=[a-z]/)[a-z]{3,5}\b", re.IGNORECASE)
_ODD_CASES = str.maketrans("ſıİK", "siik")
"""Letters that a pattern takes for English ones when it ignores case."""
_ALSO_A_WORD = pattern(rf"""
    (?<!\bthe )(?<!\bi )(?<!\bwe )(?<!\bhe )(?<!\bshe )(?<!\bmy )(?<!\bsome )\b(?:mon|wed|sat|sun)\b
    (?=\s?(?:$|[,.;!?&/+@–-]|\d)|\s(?:at|and|to|through|until|the \d|morning|afternoon|evening|night|am|pm
    |next
    |this|week|noon|lunch\w*|please|remind|about|that|is|for|around|mon|wed|sat|sun|\w+day|{MONTH})\b)
""")


def _slips(word: str) -> Iterator[str]:
    """With one letter after the first left out, doubled or swapped with the next."""
    for n in range(1, len(word)):
        yield word[:n] + word[n + 1 :]
        yield word[: n + 1] + word[n:]
        yield word[:n] + word[n + 1 : n + 2] + word[n] + word[n + 2 :]


_SPELLINGS = {
    slip: word
    for word in _OFTEN_MISTYPED
    for slip in _slips(word)
    if slip not in _REAL_WORDS and slip not in _OFTEN_MISTYPED
} | {short: word for word, shorts in _SHORT.items() for short in shorts.split()}


def respelt(text: str) -> str:
    text = _WORD.sub(lambda word: _SPELLINGS.get(word[0].lower(), word[0]), text.translate(_ODD_CASES))
    return _ALSO_A_WORD.sub(lambda day: next(n for n in WEEKDAYS if n[:3] == day[0].title()), text)
