"""What one context used, what it left out, and why."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal

from .journal import Role, Span
from .trace import Trace
from .turns import Turn

PROMPTS_KEPT = 200
"""How many of a person's latest receipts keep their exact prompt."""

LaneName = Literal[
    "persona",
    "facet",
    "critical",
    "profile",
    "tail",
    "sense",
    "plan",
    "preference",
    "workflow",
    "memory",
    "message",
    "handoff",
    "summary",
    "document",
]
Section = Literal[
    "self",
    "vital",
    "profile",
    "instructions",
    "turns",
    "inferred",
    "workflow",
    "live",
    "recalled",
    "documents",
]


@dataclass(frozen=True)
class Item:
    """One thing that a lane offers to the context."""

    lane: LaneName
    text: str
    reason: str
    """Why it was used or left out, in words for the person."""
    spans: tuple[Span, ...] = ()
    """The stretches of the journal that `text` quotes, if it is a quotation."""
    sources: tuple[str, ...] = ()
    """The ids of the messages it rests on."""
    said_at: datetime | None = None
    role: Role = "user"
    speaker: str = ""
    score: float | None = None
    tokens: int = 0
    place: int = 0
    """Orders items said at the same instant."""
    memory: str | None = None
    """The id of the memory that it stands for."""
    plan: str | None = None
    """The id of the plan that it stands for."""
    share: str | None = None
    """The id of the share that it stands for, if it is another person's."""
    mark: str = ""
    """What a reader must be told beside it, such as that it no longer holds."""
    needs: tuple["Item", ...] = ()
    """Corrections without which it may not enter a prompt."""
    standing: bool = False
    """Whether it is in every context, and so in the system message."""
    carried: bool = False
    """Whether its words are within another item, and so are not written again."""
    opens_sitting: bool = False
    """A recent turn that follows a silence, and so is shown with its time."""
    freshness: str = ""
    """For a reading: fresh, stale or unavailable."""
    credit: str = ""
    """Whose data it is, as Markdown to show beside it."""
    file: str = ""
    """The attached file and page that it quotes. Such words are not the person's own."""
    section: Section = field(default="recalled", compare=False)
    """Where in the prompt it is written. Not kept."""

    def because(self, reason: str) -> "Item":
        return self.but(reason=reason)

    def but(self, **changes: object) -> "Item":
        """As `dataclasses.replace`, in a tenth of the time: one context makes hundreds of these copies."""
        own, copy = self.__dict__, object.__new__(Item)
        if len(values := own | changes) != len(own):
            raise TypeError(f"An item has no {', '.join(changes.keys() - own.keys())}.")
        object.__setattr__(copy, "__dict__", values)
        return copy


def by_message(items: Iterable[Item]) -> defaultdict[str, list[Span]]:
    """The stretches that these items quote."""
    spans: defaultdict[str, list[Span]] = defaultdict(list)
    for span in (span for item in items for span in item.spans):
        spans[span.message].append(span)
    return spans


@dataclass(frozen=True)
class Part:
    """Something of a client's that went to the model beside the turns."""

    label: str
    text: str


@dataclass(frozen=True)
class Receipt:
    prompt: tuple[Turn, ...]
    """Exactly what a model is sent. Empty in an old receipt."""
    tokens: int
    history_tokens: int
    budget: int
    used: tuple[Item, ...]
    unused: tuple[Item, ...]
    notices: tuple[str, ...] = ()
    ranked: tuple[str, ...] = ()
    """The ids of the most relevant messages, best first. Not kept."""
    deep: Trace | None = None
    beside: tuple[Part, ...] = ()
    composed: tuple[Turn, ...] = ()
    """The prompt before a client's own words were added, if any were. Both go when the prompt does."""

    @property
    def sources(self) -> set[str]:
        return {source for item in (*self.used, *self.unused) for source in item.sources}

    @property
    def given(self) -> set[str]:
        """The messages that the prompt quotes or rests on."""
        items = [each for item in self.used for each in (item, *item.needs)]
        return {id for item in items for id in (*item.sources, *(span.message for span in item.spans))}

    def scaled(self, scale: float, budget: int) -> "Receipt":
        """The same context in the tokens of a model that counts `scale` times as many."""

        def items(each: Iterable[Item]) -> tuple[Item, ...]:
            return tuple(replace(item, tokens=math.floor(item.tokens * scale)) for item in each)

        return replace(
            self,
            tokens=math.floor(self.tokens * scale),
            budget=budget,
            used=items(self.used),
            unused=items(self.unused),
        )
