"""A memory that its person has chosen to let everyone's contexts quote."""

from dataclasses import dataclass
from datetime import datetime

from ..language import words
from ..language.common_words import COMMON_WORDS
from ..language.sentences import sentences
from .erasure import literal, sentences_quoting
from .journal import Message, Span
from .memory import Memory

UNSHARED = "[no longer shared]"


@dataclass(frozen=True)
class Share:
    id: str
    text: str
    """The wording that was shared. Nothing said later travels with it."""
    author: str
    memory: Memory
    keeper: Memory
    """The memory itself, or the one that it has been merged into."""
    revised: bool
    """Whether something said since may correct it."""

    def paused(self, now: datetime) -> str:
        """Why others are not given it now, if they are not. A correction is private, so both stay back."""
        if self.memory.text != self.text:
            return "You have reworded it"
        if self.memory.muted or self.keeper.muted:
            return "It is muted"
        if self.keeper.state_at(now) not in ("live", "cold"):
            return "It no longer holds"
        return "Something you said since may correct it" if self.revised else ""


def author_name(name: str, username: str | None) -> str:
    """Anyone can take any name, so the username goes with one that differs from it."""
    if name and username and name.casefold() != username:
        return f"{name} ({username})"
    return name or username or "Someone else"


def repetitions(reply: Message, asked: str, share: Share) -> list[Span]:
    """The sentences in which a reply gives a share away. What the listener `asked` is their own."""
    spans = [Span(reply.id, *each) for each in sentences(reply.text)]
    if reply.recall_mode:
        quoted = sentences_quoting(reply, [share.text])
        return [
            span
            for span, following in zip(spans, [*spans[1:], None], strict=False)
            if span in quoted or (following in quoted and " shared" in reply.text[span.start : span.end])
        ]
    told, known = set(words.index_terms(share.text)), set(words.index_terms(asked))

    def tells(sentence: str) -> bool:
        common = told.intersection(words.index_terms(sentence))
        news = common - known
        return literal(share.text) in literal(sentence) or bool(
            news - COMMON_WORDS or (news and len(common) > 1) or len(common) >= max(2, 0.6 * len(told))
        )

    return [span for span in spans if tells(reply.text[span.start : span.end])]
