"""The plain form of a summary: what was kept and what work was asked for, spread over time."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime

from ...language import words
from ...language.common_words import COMMON_WORDS
from ...language.particulars import particulars
from ...language.patterns import pattern
from ...language.reading.broad_questions import is_broad
from ...model.journal import Message, Span
from ...model.memory import TAKEN_BACK, Memory
from ...model.reading import MessageInContext
from ...model.summaries import Line

_MAX_CHARS, _PER_MESSAGE = 280, 3
_NEW_ENOUGH = 0.4
"""The share of a line's terms that no line before it may have had."""
_WORK_TERMS = 2
"""A request is work if this many of its uncommon terms come up in another message."""
_OF_THE_LISTENER = pattern(r"(?<!can )(?<!could )(?<!will )(?<!would )\byour?\b")


def candidates(read: Sequence[MessageInContext], memories: Sequence[Memory]) -> list[Line]:
    """The best few lines of each of the person's messages."""
    stated: defaultdict[str, list[Memory]] = defaultdict(list)
    for memory in memories:
        stated[memory.sources[0]].append(memory)
    theirs = [each for each in read if each.message.role == "user" and each.message.recallable]
    raised = Counter(term for text in {each.message.text for each in theirs} for term in _uncommon(text))
    found: list[Line] = []
    for said in theirs:
        lines = [*_kept(said, stated[said.message.id]), *_asked(said, raised)]
        found += sorted(lines, key=lambda line: -line.weight)[:_PER_MESSAGE]
    return found


def is_chatter(said: MessageInContext, span: Span) -> bool:
    """Whether the reader found nothing kept or asked there."""
    inside = [each for each in said.statements if each.span.overlaps(span)]
    return bool(inside) and not any(each.kept or each.voice == "request" for each in inside)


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


def _kept(said: MessageInContext, memories: Sequence[Memory]) -> Iterator[Line]:
    """Those that stand alone. News and particulars come first, and what is meant to lapse comes last."""
    for memory in memories:
        span = memory.spans[0]
        text = said.message.text[span.start : span.end]
        rejected = memory.state == "cold" and is_chatter(said, span)
        if rejected or memory.state in (*TAKEN_BACK, "merged") or not (memory.edited or memory.text == text):
            continue
        weight = (
            2.0
            + 1.0 * (bool(memory.cue) or memory.kind == "episode")
            + 0.5 * min(2, len(particulars(text)))
            + 0.2 * min(4, len(_uncommon(text)))
            - 1.0 * (memory.kind == "instruction" or memory.expires_at is not None)
            - 2.0 * (len(text) > _MAX_CHARS)
        )
        yield Line(span, said.message.said_at, round(weight, 1))


def _asked(said: MessageInContext, raised: Counter[str]) -> Iterator[Line]:
    """The first request that is more than a one-off, and is not about the listener."""
    message = said.message
    for span in (each.span for each in said.statements if each.voice == "request"):
        text = message.text[span.start : span.end]
        shared = sum(raised[term] > 1 for term in _uncommon(text))
        if shared >= _WORK_TERMS and len(text) <= _MAX_CHARS and not _OF_THE_LISTENER.search(text):
            if not is_broad(message.text, message.said_at):
                yield Line(span, message.said_at, round(1 + 0.2 * min(4, shared), 1))
            return


def _uncommon(text: str) -> set[str]:
    return set(words.terms(text)) - COMMON_WORDS


def _stretches(first: datetime, last: datetime) -> Callable[[datetime], int]:
    """Days, weeks, months or twelfths of the whole, whichever gives about a dozen at most."""
    days = (last - first).days
    if days > 400:
        return lambda time: (time - first).days * 12 // (days + 1)
    if days > 70:
        return lambda time: time.year * 12 + time.month
    return lambda time: time.toordinal() // (7 if days > 12 else 1)
