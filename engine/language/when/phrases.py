"""Which terms stand together, and what the words between them make of each."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from ..calendar_words import AMOUNT, amount
from ..dates import Days
from ..patterns import one_of, pattern
from .lexicon import terms
from .terms import Clock, Delay, Lasting, MonthDay, Part, Phrase, Role, Term, Weekdays

_ROLES: dict[Role, str] = {
    "except": "except, excluding, but not, but, not, apart from, other than, bar, skip, skipping, minus",
    "until": "until, up to, up until, ending, ends, stop, stopping, finishing, last one",
    "from": "from, starting, start, starts, beginning, as of, between, first one",
    "to": "to, through, -, –",
    "or": "or",
}
_PLAIN = """
    at, on, in, the, of, and, then, again, also, by, around, about, for, @, &, \\+, /, sharp, both, too, plus
    , only, just, like, say, approx, roughly, due, all, during, over, repeat, repeating, later, early, this
    , sometime, time, my time, local time, after that, now, please, ish, inclusive, that, one, another, once
    , day, a
"""
_JOINER = rf"(?:{one_of(','.join([*_ROLES.values(), _PLAIN]))}(?![a-z])|(?<![a-z])[@&+/–-])"
_JOINING = pattern(rf"(?:[\s,;().]|{_JOINER}){{0,24}}")
_OPENING = pattern(rf"""
    (?<![\w'])(?:(?:{one_of(_ROLES["from"] + "," + _ROLES["except"])}|until|through|all|later|early
    |sometime) ){{0,2}}
    (?:(?:at|on|in|by|over|during) |@ ?)?(?:(?:around|like|about(?= \d)) )?(?:(?:the|this) )?$
""")
_STANDS_ALONE = pattern(r"to(?:day|night|morrow)|every|each|in |next |this |daily|weekly|monthly")
"""So that the "in" of "clock in tomorrow" stays with the task."""
_PARTICLE = pattern(r"(?:on|in|over) ")
_CLOSING = pattern(
    r"(?: (?:sharp|ish|only|inclusive|my time|local time|onwards?|too|as well)\b){1,2}|\.(?= at)"
)
_ROLE: dict[Role, re.Pattern[str]] = {
    role: pattern(rf"(?<![a-z]){one_of(words)}(?![a-z])") for role, words in _ROLES.items()
}
_AND = pattern(r"\band\b|[,;&+/]|\b(?:then|also|again|plus)\b")
_AT = pattern(r"(?:\b(?:at|by|around|about|until|from|between|like)|@) ?$")
_ENDS_A_TIME = pattern(r"""
    \s*(?:$|[,.;:!?)–-]|(?:to|2|that|about|re|and|please|sharp|remind|instead|so|i|im|we|ok|thanks|not|for|can
    |could|then|because|if|with|is|my|but|on|in)\b)
""")
_NEEDS_A_LEAD = pattern(r"\b(?:the|at|this|early|later|sometime) $")
_NOTHING_YET = pattern(r"(?:\W|\b(?:it|that|to|for|please|again)\b){0,12}")
_COUNT = pattern(AMOUNT)
_BARE_MINUTES = pattern(r"\bin $")


def phrases(text: str, today: date, *, month_first: bool = False, expected: bool = True) -> list[Phrase]:
    """If a time is `expected`, a bare number or "morning" that opens the text is one."""
    runs: list[list[Term]] = []
    for term in terms(text, today, month_first):
        if runs and (term.start < runs[-1][-1].end or _JOINING.fullmatch(text, runs[-1][-1].end, term.start)):
            runs[-1].append(term)
        else:
            runs.append([term])
    found: list[Phrase] = []
    for run in runs:
        if run := _vouched(run, text, leads=expected and _opens(run[0], text)):
            start = _opening(run[0], text)
            closing = _CLOSING.match(text, run[-1].end)
            found.append(
                Phrase(start, closing.end() if closing else run[-1].end, _with_roles(run, text, start))
            )
    return found


def _opening(term: Term, text: str) -> int:
    opening = _OPENING.search(text, max(0, term.start - 40), term.start)
    start = opening.start() if opening else term.start
    particle = _PARTICLE.fullmatch(text, start, term.start) and _STANDS_ALONE.match(term.words)
    return term.start if particle else start


def _opens(term: Term, text: str) -> bool:
    return bool(_NOTHING_YET.fullmatch(text, 0, _opening(term, text)))


def _vouched(run: list[Term], text: str, *, leads: bool) -> list[Term]:
    """A bare number is a time in "at 5" and "Friday 5", but not in "at 5 Mill Lane" or "Friday 5 apples"."""
    run = run[1:] if run[1:] and not leads and _is_the_tasks(run, text) else run
    while run and isinstance(last := run[-1].value, Clock) and last.bare:
        before = text[max(0, run[-1].start - 10) : run[-1].start]
        at, ends = _AT.search(before), _ENDS_A_TIME.match(text, run[-1].end)
        if (
            ends
            and len(run) == 1
            and leads
            and _BARE_MINUTES.search(before)
            and _COUNT.fullmatch(run[0].words)
        ):
            return [replace(run[0], value=Delay(timedelta(minutes=amount(run[0].words))))]
        to_do = run[-1].words == "2" and not at and text[run[-1].end :][1:2].isalpha()
        if not to_do and ((ends and (at or leads or len(run) > 1)) or (at and leads)):
            break
        run = run[:-1]
    if len(run) == 1 and isinstance(run[0].value, Part) and run[0].words.isalpha() and not leads:
        alone = not (_NEEDS_A_LEAD.search(text, 0, run[0].start) or run[0].words.endswith("time"))
        return [] if alone else run
    return run


def _is_the_tasks(run: Sequence[Term], text: str) -> bool:
    """Whether the first term only counts something, as in "room 12 tomorrow" or "run for an hour daily"."""
    first = run[0]
    if isinstance(first.value, Lasting):
        return bool(first.value.length.hours or first.value.length.minutes)
    number = isinstance(first.value, Clock) and first.value.bare and len(first.words) <= 2
    ranged = _ROLE["to"].search(text, first.end, run[1].start)
    return number and not (ranged or _AT.search(text, max(0, first.start - 10), first.start))


def _with_roles(run: Sequence[Term], text: str, start: int) -> tuple[Term, ...]:
    found: list[Term] = []
    between = False
    for term in run:
        words = text[found[-1].end if found else start : term.start]
        role = _role(words)
        joined = bool(_AND.search(words))
        if between and joined:
            role, joined = "to", False
        elif found and found[-1].role == "except" and role in ("", "or") and term.names_days:
            role = "except"
        elif found and not (role or joined) and term.names_days and found[-1].names_days:
            role = found[-1].role  # "Until Friday the 9th".
        between = "between" in words.lower()
        found.append(replace(term, role=role, joined=joined))
    return tuple(_as_day(term, found[n + 1 : n + 2], found[n - 1 : n]) for n, term in enumerate(found))


def _role(words: str) -> Role:
    for role, rule in _ROLE.items():
        if rule.search(words):
            return role
    return ""


def _as_day(term: Term, after: Sequence[Term], before: Sequence[Term]) -> Term:
    """The bare number in "3 to 7 April" or "April 3 and 7" is a day of that month."""
    if not (isinstance(term.value, Clock) and term.value.bare and term.words.isdigit()):
        return term
    dated = [each for each in (*after, *before) if isinstance(each.value, Days)]
    leads = any(each in dated and each.words[0].isdigit() and (each.role == "to") for each in after)
    follows = term.role == "to" and any(each in dated and each.words[-1].isdigit() for each in before)
    labelled = any(isinstance(each.value, Weekdays) for each in before) and 24 < int(term.words) <= 31
    return replace(term, value=MonthDay(int(term.words))) if leads or follows or labelled else term
