"""Telling a broad question, which wants the story of a time, from a narrow one that names a time."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta

from .. import dates, words
from ..patterns import pattern

_MAX_CHARS = 200
_LATELY = timedelta(days=30)

_TALK = r"(?:conversations?|chats?|discussions?|talks?|history|story|life|year|month|week)"
_ANY_TIME = pattern(rf"""
    \b(?:catch (?:me|us) up|fill me in|(?:bring|get) me up to (?:speed|date)|(?:the )?story so far
    |what (?!(?:should|shall|do|can|could|will|would) )(?:\w+ ){{0,3}}?(?:we|i)(?:'ve| have)? (?:\w+ )?
    (?:(?:talk|chat|spe?[ao]ke?)\w* about|discuss\w*|cover(?:ed)?|work(?:ed|ing)? on|been (?:doing|up to))
    |what(?:'s| has| have) been (?:going on|happening|on my mind)
    |(?:summar(?:i[sz]e|y)|recap|sum up|overview|rundown|highlights|review|look back)(?: \w+){{0,2}}?\s
    (?:(?:our|my) (?:\w+ )?{_TALK}|everything))\b|^\W*(?:\w+ ){{0,4}}recap\W*$
""")
_GIVEN_A_TIME = pattern(r"""
    \b(?:what (?:happened|went on|was (?:going on|happening|on my mind)|came up)
    |what (?:did|have|was|were) (?:i|we) (?:do|done|doing|get done|(?:get )?up to|achieved?|accomplish(?:ed)?)
    |summar(?:i[sz]e|y)|recap|sum up|overview|rundown|highlights|look back|(?:walk|take) me through
    |how (?:was|has|did) my|(?:main|big|key) (?:things|events|themes|topics))\b
""")
_RECENT = pattern(r"\b(?:lately|recently|of late)\b")
_LAST_SITTING = pattern(r"\blast (?:time|chat|conversation)\b")
_PADDING = frozenset(
    words.terms("""
    please hi hey hello ok okay quick quickly brief briefly short give tell remind remember happened going
    everything things stuff far lately recently late together mostly mainly main big key topics themes since
    ago back away while last past whole entire year month week time go gone been life spoke talked chatted
    conversation chat discussed missed thanks little bit overall sentences words few like want need long
    """)
)


@dataclass(frozen=True)
class Broad:
    period: tuple[datetime, datetime] | None
    """None for the whole story."""
    last_sitting: bool = False


def is_broad(text: str, now: datetime) -> bool:
    return read_broad(text, now) is not None


def read_broad(text: str, now: datetime, *, month_first: bool = False) -> Broad | None:
    """A question is broad if it asks what went on, and names no subject besides a time."""
    if len(text) > _MAX_CHARS or not (_ANY_TIME.search(text) or _GIVEN_A_TIME.search(text)):
        return None
    mentions = dates.mentions(text, now.date(), month_first=month_first)
    rest = _GIVEN_A_TIME.sub(" ", _ANY_TIME.sub(" ", _blanked(text, mentions)))
    if not _PADDING.issuperset(words.terms(rest)):
        return None
    if mentions:
        first = min(each.days.first for each in mentions)
        last = max(each.covers.last for each in mentions)
        start, end = (datetime.combine(day, time.min, now.tzinfo) for day in (first, last + timedelta(1)))
        errand = first == last and not _ANY_TIME.search(text)  # "What did I do on 3 May?" is for recall.
        return Broad((start, end)) if start <= now and not errand else None
    if _RECENT.search(text):
        return Broad((now - _LATELY, now))
    return Broad(None, bool(_LAST_SITTING.search(text))) if _ANY_TIME.search(text) else None


def _blanked(text: str, mentions: list[dates.Mention]) -> str:
    for mention in reversed(mentions):
        text = f"{text[: mention.start]} {text[mention.end :]}"
    return text
