"""The plain form of a summary: the person's most telling sentences, spread over time."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime

from ...language import words
from ...language.common_words import COMMON_WORDS
from ...language.patterns import pattern
from ...language.reading.broad_questions import is_broad
from ...language.reading.passages import unquoted_sentences
from ...language.reading.requests import is_request
from ...model.journal import ERASED, Message, Span
from ...model.memory import TAKEN_BACK, Memory
from ...model.summaries import Line

_MAX_CHARS, _MAX_SENTENCES = 280, 12
_NEW_ENOUGH = 0.4
"""The share of a line's terms that no line before it may have had."""

_NAME = re.compile(r"(?<=[\w,] )(?!I\b)[A-ZÀ-Þ]\w+")
_NUMBER = re.compile(r"\d")
_NEWS = pattern(r"""
    \b(?:start(?:ed|ing)|beg[au]n|finish(?:ed|ing)|launch\w*|shipped|decided|signed|moved|moving|joined|quit
    |won|passed|accepted|approved|submitted|bought|sold|adopted|booked|diagnosed|married|engaged|born|died
    |promoted|hired|opened|published|working on|planning|building|writing|designing|preparing|training for
    |learning|project|deadline|new job)\b
""")
_LEANS = pattern(r"\W*(?:it|that|this|they|he|she|yes|no|ok|okay|thanks?|and|but|so)\b")


def candidates(messages: Sequence[Message], memories: Sequence[Memory]) -> list[Line]:
    """The best sentence of each of the person's messages."""
    stated: defaultdict[str, list[Memory]] = defaultdict(list)
    for memory in memories:
        stated[memory.sources[0]].append(memory)
    theirs = [m for m in messages if m.role == "user" and m.recallable and not is_broad(m.text, m.said_at)]
    best = (max(_lines(m, stated[m.id]), key=lambda line: line.weight, default=None) for m in theirs)
    return [line for line in best if line]


def choose(lines: Sequence[Line], messages: Mapping[str, Message], most: int) -> list[Line]:
    """Best first. Every stretch of time gets a line before any gets another, and repeats are dropped."""
    terms = {
        line: frozenset(words.terms(message.text[line.span.start : line.span.end]))
        for line in lines
        if (message := messages.get(line.span.message)) and message.recallable
    }
    left: list[Line] = [line for line in terms if terms[line]]
    if not left:
        return []
    stretch_of = _stretches(min(line.said_at for line in left), max(line.said_at for line in left))
    stretch = {line: stretch_of(line.said_at) for line in left}
    chosen: list[Line] = []
    taken, seen = Counter[int](), set[str]()
    while left and len(chosen) < most:
        best: Line = max(left, key=lambda line: (-taken[stretch[line]], line.weight, line.said_at))
        chosen.append(best)
        taken[stretch[best]] += 1
        seen |= terms[best]
        left = [line for line in left if len(terms[line] - seen) >= _NEW_ENOUGH * len(terms[line])]
    return chosen


def _lines(message: Message, memories: Sequence[Memory]) -> Iterator[Line]:
    for start, end in list(unquoted_sentences(message.text))[:_MAX_SENTENCES]:
        span, text = Span(message.id, start, end), message.text[start:end]
        terms = words.terms(text)
        if len(terms) < 2 or ERASED in text:
            continue
        stated = [m for m in memories if m.spans[0].overlaps(span) and m.state not in (*TAKEN_BACK, "merged")]
        weight = (
            0.4 * min(4, sum(term not in COMMON_WORDS for term in terms))
            + 1.0 * any(m.kind != "instruction" and not m.expires_at for m in stated)
            + 1.5 * bool(_NEWS.search(text))
            + 0.5 * min(2, len(_NAME.findall(text)))
            + 0.2 * bool(_NUMBER.search(text))
            - 0.6 * is_request(text)
            - 1.0 * bool(_LEANS.match(text))
            - 2.0 * (len(text) > _MAX_CHARS)
        )
        yield Line(span, message.said_at, round(weight, 1))


def _stretches(first: datetime, last: datetime) -> Callable[[datetime], int]:
    """Days, weeks, months or twelfths of the whole, whichever gives about a dozen at most."""
    days = (last - first).days
    if days > 400:
        return lambda time: (time - first).days * 12 // (days + 1)
    if days > 70:
        return lambda time: time.year * 12 + time.month
    return lambda time: time.toordinal() // (7 if days > 12 else 1)
