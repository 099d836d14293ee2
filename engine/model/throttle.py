"""How long someone must wait after wrong passwords."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from .accounts import digest

FORGIVEN_AFTER = timedelta(days=1)
_FIRST_WAIT, _LONGEST_WAIT = timedelta(seconds=15), timedelta(minutes=15)


@dataclass(frozen=True)
class FailedAttempts:
    """A count of failures for a username, an address or the pair. An empty part means any."""

    name: str
    """A digest, since people type passwords into the wrong box."""
    address: str
    free: int
    """How many failures cost no wait."""

    def opens_at(self, failures: int, last: datetime) -> datetime | None:
        if failures < self.free:
            return None
        return last + min(_LONGEST_WAIT, _FIRST_WAIT * (1 << min(failures - self.free, 16)))


def tallies(username: str, address: str) -> list[FailedAttempts]:
    """The pair is strict and the username alone is lenient, so one guesser does not lock its owner out."""
    name, address = digest(username), address or "unknown"
    return [FailedAttempts(name, address, 5), FailedAttempts("", address, 20), FailedAttempts(name, "", 50)]
