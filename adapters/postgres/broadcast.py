"""Broadcast between processes, by LISTEN and NOTIFY.

Each person has a channel, which a process listens to only while one of their pages is open on it.
"""

import asyncio
import json
import logging
import secrets
from collections import Counter
from collections.abc import AsyncGenerator, Generator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import asdict
from datetime import datetime

from ...engine.model.errors import StoreError
from ...engine.model.journal import ContextSize, Message
from ...engine.ports.broadcast import Listener
from ..broadcast import LocalBroadcast
from .address import Address
from .connections import Connection, connect
from .failures import explained

_FRAME_SECONDS = 0.05
_RETRY_SECONDS = 1.0
_PIECE = 7_900
"""A notification holds under 8,000 bytes. Those of one transaction arrive together, and in order."""

log = logging.getLogger(__name__)


class PostgresBroadcast:
    def __init__(self, address: Address) -> None:
        self._address = address
        self._name = secrets.token_hex(4)
        self._local = LocalBroadcast()
        self._watched: Counter[str] = Counter()
        self._outbox: dict[str, dict[str, Message]] = {}
        self._arriving: list[str] = []
        self._stirred = asyncio.Event()

    def publish(self, person: str, draft: Message | None = None) -> None:
        self._local.publish(person, draft)
        self._outbox.setdefault(person, {}).update({draft.id: draft} if draft else {})
        self._stirred.set()

    @contextmanager
    def listen(self, person: str) -> Generator[Listener]:
        self._watched[person] += 1
        self._stirred.set()
        try:
            with self._local.listen(person) as listener:
                yield listener
        finally:
            self._watched -= Counter([person])
            self._stirred.set()

    async def run(self) -> None:
        """Until cancelled. Without a connection, pages still find each second's save in the store."""
        await self._stirred.wait()
        while True:
            try:
                await self._relay(await connect(self._address, synchronous_commit="off"))
            except StoreError as error:
                log.warning("Other servers' replies will show a second late: %s", error)
            self._outbox.clear()
            await asyncio.sleep(_RETRY_SECONDS)

    async def _relay(self, connection: Connection) -> None:
        heard: set[str] = set()
        connection.add_termination_listener(lambda _: self._stirred.set())
        try:
            while not connection.is_closed():
                self._stirred.clear()
                wanted = set(self._watched)
                with explained():
                    for person in wanted - heard:
                        await connection.add_listener(self._channel(person), self._receive)
                    for person in heard - wanted:
                        await connection.remove_listener(self._channel(person), self._receive)
                    heard = wanted
                    await self._send(connection)
                await asyncio.sleep(_FRAME_SECONDS)
                await self._stirred.wait()
        finally:
            connection.terminate()

    async def _send(self, connection: Connection) -> None:
        outbox, self._outbox = self._outbox, {}
        notes = [
            (self._channel(p), piece) for p, drafts in outbox.items() for piece in self._pieces(p, drafts)
        ]
        if notes:
            await connection.executemany("SELECT pg_notify($1, $2)", notes)

    def _pieces(self, person: str, drafts: dict[str, Message]) -> Iterator[str]:
        """Each says how many are to follow, which also keeps PostgreSQL from merging two that are alike."""
        news = json.dumps([person, [asdict(draft) for draft in drafts.values()]], default=datetime.isoformat)
        starts = range(0, len(news), _PIECE)
        for done, start in enumerate(starts, 1):
            yield f"{self._name} {len(starts) - done} {news[start : start + _PIECE]}"

    def _receive(self, connection: object, sender: int, channel: str, payload: object) -> None:
        name, to_follow, piece = str(payload).split(" ", 2)
        if name == self._name:
            return
        self._arriving.append(piece)
        if to_follow == "0":
            news, self._arriving = "".join(self._arriving), []
            with suppress(ValueError, TypeError):  # Cut short by a lost connection, or from another version.
                self._deliver(news)

    def _deliver(self, news: str) -> None:
        person, drafts = json.loads(news)
        self._local.publish(person)
        for draft in drafts:
            times = ("said_at", "stored_at", "sorts_at")
            draft |= {name: datetime.fromisoformat(draft[name]) for name in times if draft.get(name)}
            draft["size"] = draft["size"] and ContextSize(**draft["size"])
            self._local.publish(person, Message(**draft))

    def _channel(self, person: str) -> str:
        return f"perdure_{self._address.number('channel', person) % 2**64:x}"


@asynccontextmanager
async def open_broadcast(url: str) -> AsyncGenerator[PostgresBroadcast]:
    broadcast = PostgresBroadcast(Address.parse(url))
    running = asyncio.create_task(broadcast.run())
    try:
        yield broadcast
    finally:
        running.cancel()
        await asyncio.wait([running])
