"""A step of the tick, and the events that set it off. The ordered list of steps is in `entity.py`."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from enum import Flag, auto

from ..model.journal import Message
from ..model.memory import Change
from ..model.reading import MessageInContext


class Trigger(Flag):
    READ = auto()
    """One message has been read, and nothing in it has yet been compared with any memory."""
    MESSAGE = auto()
    """One message has been read. Its memories are settled before the next one's are made."""
    WRITTEN = auto()
    """Memories are new or edited."""
    LIVE = auto()
    """A batch of messages from the conversation has been learnt from."""
    IMPORTED = auto()
    """Likewise from an import."""
    REVISED = auto()
    """The memories of these messages changed on a second look, by a model, the healer or the person."""
    CLOCK = auto()
    """Time has passed, for everyone."""


@dataclass(frozen=True)
class Event:
    trigger: Trigger
    person: str = ""
    said: Sequence[MessageInContext] = ()

    @property
    def messages(self) -> list[Message]:
        return [each.message for each in self.said]

    @property
    def own(self) -> list[MessageInContext]:
        """What the person said for themselves: no reply, and nothing by a named speaker."""
        theirs = (each for each in self.said if each.message.role == "user" and each.message.recallable)
        return [each for each in theirs if not each.message.speaker]


@dataclass(frozen=True)
class Step:
    trigger: Trigger
    run: Callable[[Event], Awaitable[Sequence[Change] | None]]
    """Returns the changes that it would make to memories. A table of its own it writes itself."""
    repeats: bool = False
    """Whether it runs again, once its changes are committed, until it has none."""
