"""Where plans are kept."""

from datetime import datetime
from typing import Protocol, Unpack

from ..model.corrections import Which
from ..model.plans import Plan, PlanChange


class Plans(Protocol):
    async def get(self, person: str, id: str) -> Plan | None: ...

    async def pending(self, person: str) -> list[Plan]: ...

    async def closed(self, person: str, limit: int) -> list[Plan]:
        """Those last finished or dropped, the latest first."""
        ...

    async def waking(self, now: datetime, limit: int) -> list[Plan]:
        """Everyone's plans whose `wake_at` has come, the earliest first."""
        ...

    async def apply(self, change: PlanChange) -> bool:
        """Returns False, and changes nothing, if the plan is no longer `before` or the source is replaced."""
        ...

    async def log(self, person: str, **which: Unpack[Which]) -> dict[int, PlanChange]:
        """By key."""
        ...
