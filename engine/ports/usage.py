"""The count of what background work has asked of a language model. It belongs to the entity."""

from dataclasses import dataclass
from datetime import date
from typing import Protocol


@dataclass(frozen=True)
class Use:
    calls: int = 0
    prompt_tokens: int = 0
    reply_tokens: int = 0
    cost: float | None = None
    """In US dollars, for those calls whose provider gave one."""

    @property
    def tokens(self) -> int:
        return self.prompt_tokens + self.reply_tokens


class Usage(Protocol):
    async def reserve(self, day: date, purpose: str, cap: int) -> bool:
        """Count a call about to be made, unless the day has had `cap`. Two processes cannot both be last."""
        ...

    async def add(self, day: date, purpose: str, use: Use) -> None:
        """Add to a purpose that has had a call reserved that day."""
        ...

    async def since(self, day: date) -> dict[str, Use]:
        """The totals from this day on, by purpose."""
        ...
