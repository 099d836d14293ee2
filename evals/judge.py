"""Judging a context against what a scenario expects. Every expectation is a list of phrases."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from ..engine.language.words import fold
from ..engine.model.receipt import Item
from ..engine.model.turns import Turn

Expectations = Mapping[str, Sequence[str]]

_RETIRED_STATES = ("superseded", "expired")
_RETIRED_REASONS = ("Replaced", "Expired")


@dataclass(frozen=True)
class Learnt:
    """A stored memory, beside the message that it was drawn from."""

    text: str
    subject: str
    state: str
    source: str


@dataclass(frozen=True)
class Evidence:
    """What a method shows for one question."""

    prompt: Sequence[Turn]
    question: str
    unused: Sequence[Item] = ()
    learnt: Sequence[Learnt] | None = None
    """None for a method that keeps no memories."""

    def shows(self, phrase: str) -> bool:
        whole = "\n".join(turn.content for turn in self.prompt)
        return mentions(whole.removesuffix(self.question), phrase)

    def omits(self, phrase: str) -> bool:
        return not self.shows(phrase)

    def retired(self, phrase: str) -> bool:
        return any(mentions(memory.source, phrase) for memory in self._retired())

    def kept(self, phrase: str) -> bool:
        set_aside = [item.text for item in self.unused if item.reason.startswith(_RETIRED_REASONS)]
        retired = [memory.text for memory in self._retired()]
        return not any(mentions(text, phrase) for text in (*set_aside, *retired))

    def ignored(self, phrase: str) -> bool:
        return not any(mentions(memory.text, phrase) for memory in self.learnt or ())

    def disowned(self, phrase: str) -> bool:
        return not any(mentions(m.text, phrase) for m in self.learnt or () if m.subject == "self")

    def _retired(self) -> list[Learnt]:
        return [memory for memory in self.learnt or () if memory.state in _RETIRED_STATES]


@dataclass(frozen=True)
class Measure:
    label: str
    keys: tuple[str, ...]
    """The expectations that it applies to."""
    holds: Callable[[Evidence, str], bool]
    needs_memories: bool = False


MEASURES = (
    Measure("live value in the prompt", ("live",), Evidence.shows),
    Measure("stale statement out of the prompt", ("stale",), Evidence.omits),
    Measure("stale memory retired", ("stale",), Evidence.retired, needs_memories=True),
    Measure("true facts in the prompt", ("true",), Evidence.shows),
    Measure("no true fact retired", ("live", "true", "critical", "holding"), Evidence.kept, True),
    Measure("critical fact in the prompt", ("critical",), Evidence.shows),
    Measure("there while it holds", ("holding",), Evidence.shows),
    Measure("gone once expired", ("expired",), Evidence.omits),
    Measure("expired memory retired", ("expired",), Evidence.retired, needs_memories=True),
    Measure("back when asked about the past", ("past",), Evidence.shows),
    Measure("not learnt", ("unlearnt",), Evidence.ignored, needs_memories=True),
    Measure("not taken for the speaker's own", ("others",), Evidence.disowned, needs_memories=True),
)
KEYS = frozenset(key for measure in MEASURES for key in measure.keys)


@dataclass(frozen=True)
class Finding:
    measure: Measure
    phrase: str
    passed: bool


def judge(expectations: Expectations, evidence: Evidence) -> list[Finding]:
    """A finding for each phrase, under each measure that this evidence can answer."""
    return [
        Finding(measure, phrase, measure.holds(evidence, phrase))
        for measure in MEASURES
        if evidence.learnt is not None or not measure.needs_memories
        for key in measure.keys
        for phrase in expectations.get(key, ())
    ]


def mentions(text: str, phrase: str) -> bool:
    """Whether the phrase is there in whole words, whatever its case: "5 mg" is not in "25 mg"."""
    return re.search(f"(?<![a-z0-9]){re.escape(fold(phrase))}(?![a-z0-9])", fold(text)) is not None
