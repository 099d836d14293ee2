"""What sets a context apart from the usual one, for a model on this machine and on the record."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..journal import Message


@dataclass(frozen=True)
class Circumstances:
    hosted: bool = False
    """Whether the prompt will leave the machine."""
    unrecorded: Sequence[Message] | None = None
    """Off the record, the turns so far, which are in no journal."""


USUAL = Circumstances()
