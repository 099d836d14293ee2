"""What the entity knows of its own condition."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from ...language.calendar_words import spell_duration
from ...language.patterns import pattern
from ...model.journal import Totals
from .reports import ChannelReport

ASKED = pattern(r"""
    \bhow(?: are|'re| have) (?:you|u)(?: (?:been|doing|feeling|keeping|holding up|today|now|tonight
    |this \w+))*\s*(?:[?!.,]|$)
    |\bare you (?:feeling )?(?:ok|okay|all ?right|well|healthy|working|(?:running )?local(?:ly)?)
    \s*(?:[?!.]|$)
    |\b(?:what|which) (?:language )?(?:model|llm) (?:are you|do you (?:use|run)|is this)\b
    |\b(?:what(?:'s| is| are)|how(?:'s| is| are)) your (?:status|state|health|senses|memory)\s*(?:[?!.]|$)
    |\bhow (?:big|large|old) is your memory\b|\bwhat (?:senses do you have|can you sense)\b
    |\b(?:are|which of) your senses\b|\bwhen (?:was your|did you) last tick\b
""")


@dataclass(frozen=True)
class SelfState:
    model: str | None
    hosted: bool | None
    """None until its provider has said."""
    embeddings: bool
    history: Totals
    """The asker's own, as are `memories` and `reports`."""
    memories: int
    last_tick: datetime | None
    reports: Sequence[ChannelReport]

    def told(self, now: datetime) -> str:
        """In the first person, as plain text."""
        search = (
            "by meaning and by keyword" if self.embeddings else "by keyword only: embeddings are not working"
        )
        parts = [self._mind(), self._memory(now), f"I recall {search}.", self._upkeep(now), *self._senses()]
        return " ".join(parts)

    def _mind(self) -> str:
        if self.model is None:
            return "I am in recall mode, with no language model."
        where = {True: ", which is hosted elsewhere", False: ", on this machine", None: ""}[self.hosted]
        return f"I run on {self.model}{where}."

    def _memory(self, now: datetime) -> str:
        messages = _counted(self.history.messages, "message", "messages")
        since = (
            f", the oldest from {spell_duration(now - self.history.since)} ago" if self.history.since else ""
        )
        return f"I keep {messages} of ours{since}, and {_counted(self.memories, 'memory', 'memories')}."

    def _upkeep(self, now: datetime) -> str:
        if self.last_tick is None:
            return "My upkeep has yet to run."
        return f"My last upkeep was {spell_duration(now - self.last_tick)} ago."

    def _senses(self) -> Iterator[str]:
        if not self.reports:
            yield "No sense is turned on."
        if fresh := [report.subject for report in self.reports if report.freshness == "fresh"]:
            yield f"My fresh readings: {', '.join(fresh)}."
        for report in self.reports:
            if report.freshness == "stale":
                yield f"{report.subject} is stale, from {report.when}."
            elif report.freshness == "unavailable":
                yield f"{report.subject} is unavailable."


def _counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"
