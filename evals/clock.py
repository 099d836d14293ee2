"""A clock that moves only when it is told to."""

from datetime import datetime, timedelta


class ManualClock:
    def __init__(self, start: datetime) -> None:
        self._now = start

    def now(self) -> datetime:
        return self._now

    def set(self, time: datetime) -> None:
        self._now = time

    def advance(self, by: timedelta) -> None:
        self._now += by
