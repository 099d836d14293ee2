"""A message as it is read: once, into statements, which everything that learns from it then uses."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ..language.reading.judgement import Attribute, Effect, StatedKind, Voice
from ..language.reading.passages import unquoted_sentences
from ..language.reading.subjects import SELF
from ..language.sentences import Range
from .embedding import Vector
from .journal import Message, Span
from .memory import Memory


@dataclass(frozen=True)
class Statement:
    """One clause or claim of a message. The fields from `text` on are set only if it may be kept."""

    span: Span
    voice: Voice = "own"
    kept: bool = False
    """Whether it is worth a memory."""
    tentative: bool = False
    """Whether it tells of a change, and is worth a memory only if it outdates one."""
    ruled_out: bool = False
    """Whether it is so plainly not worth one that no language model may make it one."""
    text: str = ""
    """The person's words, after any that they need to stand alone: a list's opening, a name, a question."""
    reason: str = ""
    kind: StatedKind = "fact"
    subject: str = SELF
    attribute: Attribute = "other"
    critical: bool = False
    unsure: bool = False
    """Whether the person should be asked if it really is critical."""
    change: bool = False
    label: str = ""
    """A language model's own wording of it."""
    revises: Sequence[tuple[str, Effect]] = ()
    """The memories on which a language model says that it has an effect."""
    vector: Vector | None = field(default=None, compare=False, repr=False)

    @property
    def borrowed(self) -> bool:
        """Whether the words are someone else's, or made up."""
        return self.voice in ("quoted", "imagined")


@dataclass(frozen=True)
class MessageInContext:
    message: Message
    earlier: Sequence[Message] = ()
    """The turns just before it in its sitting, oldest first."""
    nearest: Sequence[Memory] = ()
    """Earlier memories that it might revise, nearest first."""
    withheld: frozenset[str] = frozenset()
    """The turns that no model may be shown."""
    statements: Sequence[Statement] = ()
    """In order. A reply has none."""

    @property
    def kept(self) -> list[Statement]:
        return [each for each in self.statements if each.kept]

    @property
    def worded(self) -> list[Statement]:
        """Those that are kept, or may yet be."""
        return [each for each in self.statements if each.kept or each.tentative]

    def asserts(self, start: int, end: int) -> bool:
        """Whether these words are the person's own earnest word: not asked, hedged, quoted or imagined."""
        span = Span(self.message.id, start, end)
        return {each.voice for each in self.statements if each.span.overlaps(span)} == {"own"}

    @cached_property
    def earnest(self) -> list[Range]:
        """The sentences in which the person speaks for themselves, each cut short of what is borrowed."""
        found, starts = list[Range](), [each.span.start for each in self.statements]
        for start, end in unquoted_sentences(self.message.text):
            first = bisect_left(starts, start)
            first -= first > 0 and self.statements[first - 1].span.end > start
            inside = self.statements[first : bisect_left(starts, end)]
            if own := [each.span for each in inside if not each.borrowed]:
                found.append(
                    (
                        own[0].start if inside[0].borrowed else start,
                        own[-1].end if inside[-1].borrowed else end,
                    )
                )
        return found
