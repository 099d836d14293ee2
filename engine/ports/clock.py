"""Time, as something handed to the engine, so that a year can be replayed in a second."""

from datetime import datetime
from typing import Protocol


class Clock(Protocol):
    def now(self) -> datetime:
        """The present, with a time zone."""
        ...
