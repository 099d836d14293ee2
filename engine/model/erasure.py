"""Working out exactly what an erasure takes, before anything is touched."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..language.sentences import sentences
from .journal import ERASED, Message, Span
from .memory import Memory
from .plans import Plan

_LETTER = "[0-9a-zß-öø-ɏά-ώа-џ]"
"""Those of the scripts that have spaces and case, as `literal` leaves them."""


@dataclass(frozen=True)
class Redaction:
    message: Message
    cuts: Sequence[Span]
    """In order, and apart."""

    @property
    def pieces(self) -> list[str]:
        return [self.message.text[cut.start : cut.end] for cut in self.cuts]

    @property
    def text(self) -> str:
        """What is left."""
        text = self.message.text
        for cut in reversed(self.cuts):
            text = text[: cut.start] + ERASED + text[cut.end :]
        return text


@dataclass(frozen=True)
class Erasure:
    redactions: Sequence[Redaction]
    memories: Sequence[Memory]
    text: str = ""
    """The words that were asked to be forgotten, which must be left nowhere."""
    plans: Sequence[Plan] = ()
    wordings: Sequence[str] = ()
    """The summaries, insights, corrections to workflows and names on the map that hold the text."""
    whole_words: bool = False
    """Whether the text is left where it is only a part of a longer word."""
    removed: Sequence[Message] = ()
    """Messages that go whole, leaving no mark. What they had retired stands again."""

    def __bool__(self) -> bool:
        return bool(self.redactions or self.memories or self.plans or self.wordings)

    @cached_property
    def needle(self) -> str | None:
        """The text as it is looked for. None, which nothing holds, if there is no text."""
        return literal(self.text) or None

    @cached_property
    def pattern(self) -> str | None:
        """Finds the text in `literal` words. Python and PostgreSQL read it alike."""
        if not self.needle:
            return None
        first, last = (self.whole_words and re.match(_LETTER, self.needle[end]) for end in (0, -1))
        return f"(?<!{_LETTER})" * bool(first) + re.escape(self.needle) + f"(?!{_LETTER})" * bool(last)

    def holds(self, text: str) -> bool:
        return holds(literal(text), self.pattern)

    def cuts_in(self, message: str) -> Sequence[Span]:
        return self._cuts.get(message, ())

    @cached_property
    def _cuts(self) -> dict[str, Sequence[Span]]:
        return {each.message.id: each.cuts for each in self.redactions}

    @cached_property
    def messages(self) -> set[str]:
        return {redaction.message.id for redaction in self.redactions} | {each.id for each in self.removed}

    def reaches(self, sources: Iterable[str], id: str | None, text: str) -> bool:
        """Whether it takes an item of a receipt, by its messages, its memory or plan, or its words."""
        named = id is not None and any(each.id == id for each in (*self.memories, *self.plans))
        return named or not self.messages.isdisjoint(sources) or self.holds(text)


def holds(words: str | None, pattern: str | None) -> bool:
    """Also a function of the store's SQL."""
    return bool(words and pattern and re.search(pattern, words))


def literal(text: str) -> str:
    """The form in which erasure compares: no case, one way to write an accent, no Markdown escapes."""
    return unicodedata.normalize("NFC", text.casefold()).replace("\\", "").replace("’", "'")


def sentences_with(message: Message, text: str) -> list[Span]:
    """The sentences that hold a text or any part of it."""
    spans = [Span(message.id, *each) for each in sentences(message.text)]
    matches = [Span(message.id, *m.span()) for m in re.finditer(re.escape(text), message.text, re.IGNORECASE)]
    needle = literal(text)
    found = [
        span
        for span in spans
        if needle in literal(message.text[span.start : span.end]) or any(map(span.overlaps, matches))
    ]
    left = literal(Redaction(message, found).text.replace(ERASED, "\0"))
    return spans if needle in left else found


def sentences_holding(message: Message, sought: Erasure) -> list[Span]:
    """As `sentences_with`, less those where whole words are sought and it is only a part of one."""
    spans = sentences_with(message, sought.text)
    if not sought.whole_words:
        return spans
    whole = [span for span in spans if sought.holds(message.text[span.start : span.end])]
    return spans if sought.holds(Redaction(message, whole).text.replace(ERASED, "\0")) else whole


def sentences_quoting(reply: Message, pieces: Iterable[str]) -> list[Span]:
    """The sentences of a recall-mode reply that quote any of these erased pieces."""
    erased = [literal(piece) for piece in pieces]
    spans = (Span(reply.id, *each) for each in sentences(reply.text))
    lines = ((span, literal(reply.text[span.start : span.end]).strip("> […]")) for span in spans)
    return [span for span, line in lines if line and any(line in piece or piece in line for piece in erased)]


def redaction(message: Message, cuts: Iterable[Span]) -> Redaction:
    joined: list[Span] = []
    for cut in sorted(cuts):
        if joined and not message.text[joined[-1].end : cut.start].strip():
            last = joined.pop()
            cut = Span(message.id, last.start, max(last.end, cut.end))
        joined.append(cut)
    return Redaction(message, joined)
