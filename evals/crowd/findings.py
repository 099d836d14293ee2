"""What the crowd met, and the report of it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

from ..speed.timing import percentile

Surface = Literal["reply", "stream", "receipt", "page", "log"]
_SEEN_BY_PEOPLE = [each for each in get_args(Surface) if each != "log"]
_LISTED = 20


@dataclass
class Findings:
    words: Mapping[str, str]
    """Each person's secret word, in lower case."""
    errors: Counter[str] = field(default_factory=Counter[str])
    leaks: Counter[tuple[Surface, str]] = field(default_factory=Counter[tuple[Surface, str]])
    searched: Counter[Surface] = field(default_factory=Counter[Surface])
    own: Counter[Surface] = field(default_factory=Counter[Surface])
    """How often readers met their own word, which shows that the search can find one."""
    reply_ms: list[float] = field(default_factory=list[float])

    def search(self, reader: str, surface: Surface, text: str, where: str = "") -> None:
        text = text.lower()
        self.searched[surface] += 1
        for name, word in self.words.items():
            if word not in text:
                continue
            if name == reader:
                self.own[surface] += 1
            else:
                self.leaks[surface, f"{name}'s word reached {reader}'s {surface} {where}".strip()] += 1

    def close(self) -> None:
        for surface in _SEEN_BY_PEOPLE:
            if not self.own[surface]:
                self.errors[
                    f"Nobody met their own word in a {surface}, so finding no leak means nothing"
                ] += 1

    @property
    def clean(self) -> bool:
        return not (self.errors or self.leaks)

    def report(self) -> str:
        ranks = {"median": 50, "95th percentile": 95, "slowest": 100} if self.reply_ms else {}
        times = [f"{name} {percentile(self.reply_ms, rank):,.0f} ms" for name, rank in ranks.items()]
        rows = {
            "People": len(self.words),
            "Replies": ", ".join([f"{len(self.reply_ms):,}", *times]),
            "Searched": ", ".join(f"{each} {self.searched[each]:,}" for each in _SEEN_BY_PEOPLE),
            "Own word": ", ".join(f"{each} {self.own[each]:,}" for each in _SEEN_BY_PEOPLE),
            "Errors": self.errors.total(),
            "Leaks": self.leaks.total(),
        }
        found = [
            *(f"Error: {what} ({times}x)" for what, times in self.errors.most_common(_LISTED)),
            *(f"Leak: {what} ({times}x)" for (_, what), times in self.leaks.most_common(_LISTED)),
        ]
        return "\n".join([*(f"{name:10}{value}" for name, value in rows.items()), *found])
