"""What sets a context apart from the usual one, for a model on this machine and on the record."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..model.journal import Message
from .offers import Offer


@dataclass(frozen=True)
class Additions:
    """What goes in once everything else has, in whatever room is left."""

    offers: Sequence[Offer] = ()
    """Only their picks count, and they share the room by turns."""
    tokens: int = 0
    """Room beyond the budget, for these alone."""
    note: str = ""
    """A line for the model, which has the first claim on the room."""
    closing: str = ""
    """A line about a later search. Before that search, it goes in only if there is room for results too."""
    later: Offer | None = None
    """What that search found."""


@dataclass(frozen=True)
class Circumstances:
    hosted: bool = False
    """Whether the prompt will leave the machine."""
    unrecorded: Sequence[Message] | None = None
    """Off the record, the turns so far, which are in no journal."""
    additions: Additions | None = None


USUAL = Circumstances()
