"""Polling in the background: each channel on its own, by one process at a time, less often while it fails."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable, Generator, Mapping
from dataclasses import replace
from datetime import timedelta

from ...model.errors import SenseError, StoreError
from ...model.journal import OWNER
from ...model.senses import Channel, Reading
from ...ports.clock import Clock
from ...ports.sensed import Sensed
from ...ports.senses import Sense
from ...ports.store import SettingsStore
from ...runtime.outgoing import Outgoing
from .noticing import Noticer

FIRST_RETRY = timedelta(minutes=1)
LONGEST_WAIT = timedelta(hours=2)

_LEASE = timedelta(minutes=2)
_READ_SECONDS = 60
"""Senses have tighter limits of their own. This one keeps any sense inside its lease."""
_IDLE_SECONDS = 2.0

log = logging.getLogger(__name__)


def back_off(failures: int, retry_after: float | None = None) -> timedelta:
    """Twice as long after each failure, or as long as the service asked, within a limit."""
    seconds = max(FIRST_RETRY.total_seconds() * 2 ** min(failures - 1, 20), retry_after or 0)
    return timedelta(seconds=min(seconds, LONGEST_WAIT.total_seconds()))


class Poller:
    def __init__(
        self,
        sensed: Sensed,
        settings: SettingsStore,
        senses: Mapping[str, Sense],
        clock: Clock,
        outgoing: Outgoing,
    ) -> None:
        self._sensed, self._settings = sensed, settings
        self._senses = senses
        self._clock, self._outgoing = clock, outgoing
        self._noticer = Noticer(sensed)
        self._woken = asyncio.Event()
        self.listeners: list[Callable[[Channel, Channel], Awaitable[None]]] = []
        """Each is given a channel as it was before a poll that succeeded, and after."""

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        """Poll until cancelled. A slow channel holds up no other."""
        async with asyncio.TaskGroup() as polls:
            while True:
                self._woken.clear()
                with _retried_later():
                    for channel in await self._claim():
                        polls.create_task(self._poll_in_background(channel))
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(_IDLE_SECONDS):
                        await self._woken.wait()

    async def poll_due(self) -> None:
        await asyncio.gather(*map(self.poll, await self._claim()))

    async def poll(self, channel: Channel) -> None:
        nature = self._senses[channel.sense].nature
        try:
            reading = await self.read(channel)
        except SenseError as error:
            failed = replace(channel, failures=channel.failures + 1, error=str(error))
            await self._sensed.record(
                failed, self._clock.now() + back_off(failed.failures, error.retry_after)
            )
            return
        mended = replace(channel, reading=reading, failures=0, error="")
        if not await self._sensed.record(mended, self._clock.now() + nature.every):
            return
        if channel.place:
            await self._noticer.notice(nature, channel.place, reading)
        for listener in self.listeners:
            await listener(channel, mended)

    async def read(self, channel: Channel) -> Reading:
        """One reading, of which nothing is kept. Whatever goes wrong is a `SenseError`."""
        if channel.limit and (await self._settings.load()).private_calendars:
            channel = replace(channel, limit="network")
        try:
            async with asyncio.timeout(_READ_SECONDS):
                with self._outgoing.errand(channel.person or OWNER, "senses"):
                    return await self._senses[channel.sense].read(channel, self._clock.now())
        except SenseError:
            raise
        except TimeoutError:
            raise SenseError(f"It gave no reading within {_READ_SECONDS} seconds.") from None
        except Exception as error:
            # An unforeseen error's text could hold the address, so only its type is kept.
            raise SenseError(f"Internal error ({type(error).__name__}).") from error

    async def _claim(self) -> list[Channel]:
        now = self._clock.now()
        return await self._sensed.claim(list(self._senses), now, now + _LEASE)

    async def _poll_in_background(self, channel: Channel) -> None:
        with _retried_later():
            await self.poll(channel)


@contextlib.contextmanager
def _retried_later() -> Generator[None]:
    """One poll's failure must not end the loop. Its channel comes round again when the lease ends."""
    try:
        yield
    except Exception as error:
        reason = error if isinstance(error, StoreError) else type(error).__name__
        log.warning("A sense will be polled again: %s", reason)
