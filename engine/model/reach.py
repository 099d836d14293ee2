"""How, and when, a person is willing to be spoken to unasked."""

import re
from dataclasses import dataclass, field, replace
from datetime import datetime, time

from .errors import BadInput

_MAX_URL_CHARS = 2_000
_ADDRESS = re.compile(
    r"https?://(?:[^\s/?#@]+@)?(?P<host>[\w.-]+|\[[\da-f:]+\])(?::(?P<port>\d+))?(?:[/?]\S*)?", re.I
)


@dataclass(frozen=True)
class Reach:
    person: str
    check_ins: bool = False
    quiet_from: time = time(21)
    quiet_until: time = time(9)
    """Quiet hours hold back check-ins and the brief. A reminder is given at any hour."""
    webhook: str = field(default="", repr=False)
    """Its address is the only secret that an ntfy topic has."""
    checked_in_at: datetime | None = None
    brief_at: time | None = None
    """When they want the morning brief, if they do."""

    @property
    def brief_given_at(self) -> time | None:
        """Quiet hours put it off until they end."""
        return self.quiet_until if self.brief_at and self._quiet_at(self.brief_at) else self.brief_at

    @property
    def webhook_host(self) -> str:
        """As much of the address as may be shown."""
        match = _ADDRESS.fullmatch(self.webhook)
        return match["host"] if match else ""

    def is_quiet(self, now: datetime) -> bool:
        return self._quiet_at(now.time())

    def _quiet_at(self, at: time) -> bool:
        start, end = self.quiet_from, self.quiet_until
        return start <= at < end if start <= end else at >= start or at < end


def checked_reach(reach: Reach) -> Reach:
    url = reach.webhook.strip()
    match = _ADDRESS.fullmatch(url) if len(url) <= _MAX_URL_CHARS and url.isprintable() else None
    if url and not (match and 0 < int(match["port"] or 80) < 2**16):
        raise BadInput("The webhook must be an http or https address, such as https://ntfy.sh/your-topic.")
    return replace(reach, webhook=url)
