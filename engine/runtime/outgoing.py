"""Recording what leaves. The engine says whose errand it is on, and the transport says when bytes go."""

from collections.abc import Awaitable, Callable, Collection, Generator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import date

from ..model.journal import Person
from ..model.sent import Purpose, Sent
from ..ports.clock import Clock
from ..ports.sent import SentLog
from ..ports.store import People

_record: ContextVar[Callable[[str, int], Awaitable[None]] | None] = ContextVar("record", default=None)


async def departing(host: str, size: int) -> None:
    """For a transport to await once it is connected, before it writes. If this raises, nothing may go."""
    if record := _record.get():
        await record(host, size)


@dataclass(frozen=True)
class Outgoing:
    log: SentLog
    people: People
    clock: Clock

    @contextmanager
    def errand(
        self,
        person: str,
        purpose: Purpose,
        messages: Collection[str] = (),
        reply: str = "",
        on_sent: Callable[[], None] = lambda: None,
    ) -> Generator[None]:
        """Record each request that really leaves within the block, as carrying words of these messages."""

        async def record(host: str, size: int) -> None:
            if whose := await self.people.get(person):
                day = self.clock.now().astimezone(whose.tz).date()
                await self.log.add(person, Sent(day, host, purpose, reply, 1, size), messages)
            on_sent()

        token = _record.set(record)
        try:
            yield
        finally:
            _record.reset(token)

    async def days(self, person: Person, before: date | None, limit: int) -> list[Sent]:
        return await self.log.days(person.id, before, limit)

    async def hosts_given(self, person: Person, messages: Collection[str]) -> list[str]:
        """The hosts that were sent any of these messages, or something made from one. Erasure leaves this."""
        return await self.log.hosts_given(person.id, messages)
