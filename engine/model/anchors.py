"""What a reminder with a lead time hangs on."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Anchor:
    minutes: int
    """Before the event, or after it if negative."""
    words: str
    """What the person called it."""
    title: str = ""
    """What their calendar calls it."""
    start: datetime | None = None
    """None until it is known which event they meant."""
    due_at: datetime | None = None
    """What that made the plan's. A plan that has been given another time no longer follows."""
    calendar: str = ""
    """A channel's id. Empty if the event is another plan."""
    uid: str = ""
    gone: bool = False
    """Whether the event has left the calendar."""
