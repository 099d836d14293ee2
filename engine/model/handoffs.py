"""What a sitting of work leaves for the next."""

from dataclasses import dataclass, replace
from datetime import datetime

from .journal import Span
from .losses import Loss


@dataclass(frozen=True)
class Handoff:
    id: str
    """That of the message which began the work."""
    last: str
    """The id of the sitting's last message."""
    began_at: datetime
    ended_at: datetime
    spans: tuple[Span, ...]
    """Its quotations. An empty span marks a message that the prose rests on."""
    prose: str = ""
    """A model's wording of it."""

    @property
    def quoted(self) -> list[Span]:
        return [span for span in self.spans if span.start < span.end]

    @property
    def sources(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(span.message for span in self.spans))

    def covers(self, time: datetime) -> bool:
        return self.began_at <= time <= self.ended_at

    def after(self, loss: Loss) -> "Handoff | None":
        """The prose may repeat anything that was lost, so only the other quotations stay."""
        left = tuple(span for span in self.quoted if not loss.takes(span))
        return replace(self, spans=left, prose="") if left else None
