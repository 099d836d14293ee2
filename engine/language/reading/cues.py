"""The words by which people say that something has changed, ended, or comes on top."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from re import Pattern
from typing import Literal

from ..calendar_words import MONTHS
from ..patterns import one_of, pattern


class Cue(IntEnum):
    NONE = 0
    NOW = 1
    """Such as "these days": a change, if there is something that it clearly replaces."""
    CHANGED = 2


How = Literal["stopped", "parted with", "left", "finished", "replaced", "changed"]


@dataclass(frozen=True)
class Ending:
    how: How
    start: int
    end: int
    """Where the words are that name what has ended."""


_NOW = pattern(r"""
    (?<!for )\bnow\b(?! that)|\b(?:these days|nowadays|lately|going forward|from (?:today|next \w+|this \w+)
    |as of
    |first (?:day|week|shift)|(?:took|got|accepted|landed) (?:a|the) (?:job|role)
    |qualified|retrained|currently|again|any ?more|new(?! (?:york|zealand|year|delhi
    |jersey|orleans))|started|so far|actually|turns out)\b
""")
_CHANGE_PHRASE = one_of(r"""
    switch(?:ed|ing), changed, change of plans?, swapped, replaced, instead, no longer, from now on,
    correction, update:, updated, scratch that, make (?:that|it), i meant, my mistake, i was wrong,
    rescheduled, postponed, upgraded, downgraded, traded, reset, promoted, relocated, renamed, transferred,
    after all, took over, taken over, taking over, migrated, reassigned, demoted, rebooked, recoded,
    typo, reissued, overtaken, (?:has|have) become, stepped (?:down|up), (?:gone|went) over to,
    (?:had to|did) (?:change|switch|swap|replace|move)
""")
_SHIFTED = one_of("""
    moved, pushed, shifted, bumped, raised, increased, upped, lowered, reduced, cut, dropped, doubled, halved,
    extended, rose, slipped, jumped, grown, grew, shrunk, fell
""")
_CHANGED = pattern(rf"""
    \b(?:{_CHANGE_PHRASE}|{_SHIFTED} (?:\w+ ){{0,4}}(?:in)?to|^(?:up|down) to(?= \w+ \w)
    |(?:put|brought|gone|went|going|is|are|am|now|'[sm]|'re) (?:\w+ ){{0,4}}(?:up|down|back|forward) to)(?!\w)
""")
_ADDS = pattern(r"""
    \b(?:also|too|as well|another|second|additional(?:ly)?|in addition|on top|other|extra|both|spare)\b
    (?! (?:much|many))
""")

_THING = r"(?P<thing>[^,.;:!?()]{1,80}?)"
_UNTIL = rf"""
    (?=[,.;:!?()]|$| (?:and|but|so|because|since|now|any ?more|last|this|yesterday|today|recently|for good
    |altogether|completely|entirely|after all|these days|in (?:{"|".join(MONTHS)}|the end)|on \w+day\b
    |\w+ (?:days?|weeks?|months?|years?) ago|to (?:a|my))\b)
"""
_SWITCHED = r"(?:switch|chang|mov|went|gone|upgrad|transferr|relocat|migrat)\w*"
_STOPPED = one_of("""
    no longer, no more, stopped, quit, (?:gave|given) up(?: on)?, dropped(?: out of)?, cancell?ed,
    (?:came|come|gone|went|taken me|took me|am|'m|is) off, ^ ?(?:i |we )?used to, outgr[eo]wn?,
    grew out of, ditched, binned, dumped, stepped down as,
    ^done with, (?:broke|broken|split) up with, divorced, deleted, closed, ended
""")
_BROKE_UP = one_of("broke up, broken up, split, separated, divorced, got divorced")
_PARTED_WITH = one_of("""
    sold, (?:gave|given) away, got rid of, scrapped, rehomed, donated, wrote off, paid off
""")
_LOST = one_of("died, passed away, stolen, put down, written off, sold, (?<=is )gone")
_FLAT_BATTERY = r".*\b(?:i?phone|mobile|laptop|tablet|watch|battery|car) (?:has |just )*died"
_LEFT = one_of("""
    left, (?:resigned|retired|laid off|fired|let go|made redundant|moved away|graduated) from, moved out of,
    last day at, lost(?= my job)
""")
_FOR_THE_DAY = r"""
    (?:work|home|the house|the office)\b|.*\b(?:early|late|at \d)
    |(?:my|our|the) (?:\w+ ){1,2}(?:at (?:home|work)|(?:at|in|on) (?:the|my)|behind)\b(?<!job at the)
"""
_OVER = rf"""
    (?:is|are|was|has|has been|have|got) (?:now |all |fully )?
    {one_of("cancell?ed, called off, over, ended, healed, cleared up, closed, shut down")}
    \W*(?:$|now|last|for good)|(?:fell through|closed down|shut down|ended)\b
"""
_FORMS: list[tuple[How, str]] = [
    ("replaced", rf"\b{_SWITCHED} (?:\w+ ){{0,3}}from {_THING}(?= to\b)"),
    (
        "replaced",
        rf"\b(?:swapped|replaced|traded(?: in)?|ditched|dropped) {_THING}(?= (?:in )?(?:for|with)\b)",
    ),
    ("replaced", rf"(?:\binstead of|\brather than|, not|\band not|\bto replace|\breplaces) {_THING}{_UNTIL}"),
    ("replaced", rf"\bprefer (?:[\w-]+ ){{1,4}}(?:over|to) {_THING}{_UNTIL}"),
    ("changed", rf"\b(?:changed|switched) (?!to\b|from\b|my mind|it\b){_THING}(?:(?= to\b)|{_UNTIL})"),
    ("stopped", rf"(?:n't|\bnot|\bdont) {_THING}(?= any ?(?:more|longer)\b)"),
    ("stopped", rf"\b{_STOPPED} (?!(?:by|at|off|to|up)\b){_THING}{_UNTIL}"),
    ("stopped", rf"^{_THING}(?= and i (?:have |just )*{_BROKE_UP})"),
    ("parted with", rf"\b{_PARTED_WITH} {_THING}{_UNTIL}"),
    ("parted with", rf"^(?!{_FLAT_BATTERY}){_THING}(?= (?:was |got |has been |has |is )?{_LOST}\b)"),
    ("left", rf"\b{_LEFT} (?!{_FOR_THE_DAY}){_THING}(?:(?= for\b)|{_UNTIL})"),
    ("finished", rf"\b(?:finished|done with|completed) {_THING}{_UNTIL}"),
    ("stopped", rf"^{_THING}(?= (?:{_OVER}))"),
]
_ENDINGS: list[tuple[How, Pattern[str]]] = [(how, pattern(source)) for how, source in _FORMS]
_DID_NOT = pattern(r"(?:n't|\bnot|\bnever|\balmost|\bnearly|\bto|\bshould|\bwill|'ll) (?:\w+ )?$")


def change_cue(text: str) -> Cue:
    return Cue.CHANGED if _CHANGED.search(text) else Cue.NOW if _NOW.search(text) else Cue.NONE


def adds(text: str) -> bool:
    return bool(_ADDS.search(text))


def endings(text: str) -> Iterator[Ending]:
    """What a statement says has ended. "I nearly quit" and "I haven't sold it" end nothing."""
    taken = 0
    for how, form in _ENDINGS:
        match = form.search(text)
        if (
            match
            and match.end("thing") != taken
            and (how == "replaced" or not _DID_NOT.search(text[: match.start()]))
        ):
            taken = match.end("thing")
            yield Ending(how, *match.span("thing"))
