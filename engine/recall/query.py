"""Reading a message as a search: its terms, whom it is about, and when."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta

from ..journal import Role
from ..ports.embedder import Vector
from ..text import dates, words
from ..text.sentences import asks, sentences
from ..text.tokens import shorten
from ..text.vocabulary import PLEASANTRIES

_MAX_TOKENS = 300
_MAX_TERMS = 48

_ABOUT_THE_ENTITY = re.compile(
    r"\byou(?:['’]ve| have| had)? (?:\w+ )?(?:said|told|gave|wrote|made|came up|\w{3,}ed)\b"
    r"|\bdid you\b|\byour (?:\w+ )?(?:suggestion|recommendation|answer|advice|idea|reply|list|recipe)s?\b",
    re.IGNORECASE,
)
_REMEMBERING = re.compile(
    r"\b(?:do you |can you |could you )?(?:remember|recall|remind me(?: of| about)?|tell me(?: about)?)\b"
    r"|\b(?:do you know|did i (?:say|tell you|mention)|have i (?:said|told you|mentioned))\b",
    re.IGNORECASE,
)
_PERSONAL = re.compile(r"\b(?:my|our|(?:do|did|am|was|have|had|were) (?:i|we)|did you)\b", re.IGNORECASE)
_LEANS = re.compile(
    r"^\W*(?:and|but|what about|how about|yes|yeah|ok|okay|sure|no|go on|carry on|continue|why)\b"
    r"|\b(?:it|that|this|those|them|he|she|they|him|her|his|their|there|where were we)\b",
    re.IGNORECASE,
)
_SMALL_TALK = frozenset(term for word in PLEASANTRIES for term in words.index_terms(word))


@dataclass(frozen=True)
class Query:
    text: str
    """What is embedded: the message, without the names of speakers."""
    terms: Sequence[str]
    speakers: frozenset[str]
    """Those it names, in a conversation between several people."""
    role: Role
    """Whose words it is more likely to be after."""
    period: tuple[datetime, datetime] | None
    asks: bool
    asks_memory: bool
    """Whether it asks about the person or the past, so that finding nothing is worth saying."""
    small_talk: bool
    vector: Vector | None = None


def read_query(message: str, now: datetime, speakers: Sequence[str] = ()) -> Query:
    message = shorten(message, _MAX_TOKENS)
    named = frozenset(name for name in speakers if _naming([name]).search(message))
    text = without_names(message, speakers)
    period = _period(message, now)
    terms = words.terms(_REMEMBERING.sub(" ", text)) or words.unspaced_terms(text)
    remembering = bool(_REMEMBERING.search(message))
    question = any(asks(message[start:end]) for start, end in sentences(message))
    question = question or (
        remembering and not re.search(r"remember (?:that|to)|remind me to", message, re.I)
    )
    asks_memory = question and bool(remembering or named or _PERSONAL.search(message))
    return Query(
        text=text,
        terms=terms[:_MAX_TERMS],
        speakers=named,
        role="assistant" if _ABOUT_THE_ENTITY.search(message) else "user",
        period=period,
        asks=question,
        asks_memory=asks_memory,
        small_talk=not (asks_memory or named or period) and _SMALL_TALK.issuperset(terms),
    )


def leans_on_the_last_turn(message: str) -> bool:
    """Whether a message makes little sense alone, like "and her brother?" or "yes, do that"."""
    return len(message.split()) <= 8 and len(words.terms(message)) <= 2 and bool(_LEANS.search(message))


def without_names(text: str, speakers: Sequence[str]) -> str:
    """Speakers' names are in most of their conversation's lines, and drown what each is about."""
    return (_naming(speakers).sub("", text).strip() or text) if speakers else text


def _naming(names: Sequence[str]) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, names))})(?:['’]s)?\b ?", re.IGNORECASE)


def _period(message: str, now: datetime) -> tuple[datetime, datetime] | None:
    past = [each.days for each in dates.mentions(message, now.date()) if each.days.first <= now.date()]
    if not past:
        return None
    first, last = min(days.first for days in past), max(days.last for days in past)
    end = datetime.combine(last + timedelta(days=1), time.min, now.tzinfo)
    return datetime.combine(first, time.min, now.tzinfo), end
