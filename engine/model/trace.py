"""What deep recall did for one reply, as its receipt keeps it."""

from dataclasses import dataclass, replace
from typing import Literal

LookupKind = Literal["topic", "fact", "search", "dates", "cold", "further"]
"""`cold` asks to see the cold area, and `further` is the answering model's own search."""
Setback = Literal["no model", "hosted", "held", "no map", "no room", "cap", "timeout", "failed", "nonsense"]


@dataclass(frozen=True)
class Lookup:
    """One thing that a model asked for. Its `text` and `reason` are the model's words."""

    kind: LookupKind
    text: str = ""
    reason: str = ""
    added: int = 0
    present: int = 0
    """How much of what it found was in the context already."""
    unfitted: int = 0


@dataclass(frozen=True)
class Trace:
    model: str = ""
    hosted: bool = False
    calls: int = 0
    seconds: float = 0
    screened: bool = False
    """Whether the map was shown without what may not leave the machine."""
    setback: Setback | None = None
    """Why the memory model gave nothing or, if there are two calls, nothing from the cold area."""
    opening: str = ""
    opening_refused: bool = False
    lookups: tuple[Lookup, ...] = ()
    could_search: bool = False
    """Whether the answering model was offered its further search."""
    erased: bool = False
    """Whether the models' words have been dropped from it."""

    def without_words(self) -> "Trace":
        """For after any erasure, since the models' words can paraphrase anything on the map."""
        lookups = tuple(replace(lookup, text="", reason="") for lookup in self.lookups)
        return replace(self, opening="", lookups=lookups, erased=True)
