"""Writing replies. Each is a task of the entity's own, so it goes on whether or not anyone watches."""

import asyncio
import contextlib
import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from ..context.briefing import NO_BRIEFING, Briefing
from ..language.when.requests import may_ask_for_reminders
from ..model.errors import NotFound, PerdureError, StoreError
from ..model.journal import Message, Person, Status
from ..model.versions import fallback
from ..ports.broadcast import Broadcast
from ..ports.clock import Clock
from ..ports.store import Journal
from ..runtime.worker import MESSAGE_JOBS, Worker
from .answering import Answering
from .draft import Draft

REPLY_LEASE = timedelta(seconds=8)
"""A reply that has not been saved for this long has lost its process."""

_SAVE_SECONDS = 1.0
_SLOW_TO_INDEX = 8_000
_INTERRUPTED = "Perdure stopped while this reply was being written. Retry to have it written again."

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Writing:
    draft: Draft
    task: asyncio.Task[None]


class Replies:
    def __init__(
        self, journal: Journal, clock: Clock, broadcast: Broadcast, answering: Answering, worker: Worker
    ) -> None:
        self._journal = journal
        self._clock = clock
        self._broadcast = broadcast
        self._answering = answering
        self._worker = worker
        self._writing: dict[tuple[str, str], _Writing] = {}
        self._floor: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        """One person's replies are written in turn, so that each sees the one before."""
        self.busy = asyncio.Event()
        """Set while this process is writing any reply."""

    def start(
        self, person: Person, message: Message, reply: Message, briefing: Briefing = NO_BRIEFING
    ) -> None:
        draft = Draft(reply, self._broadcast, briefing=briefing)
        task = asyncio.create_task(self._write(person, message, draft))
        self._writing[person.id, reply.id] = _Writing(draft, task)
        self.busy.set()
        task.add_done_callback(lambda _: self._done(person, reply))

    async def finished(self, reply: Message) -> Message:
        """Wait for a reply that this process is writing, and return it as it ended."""
        if writing := self._writing.get((reply.person, reply.id)):
            await asyncio.wait([writing.task])
            if writing.draft.reply.status == "failed":
                return writing.draft.reply  # The store may be what failed.
        if stored := (await self._journal.get(reply.person, [reply.id])).get(reply.id):
            return stored
        raise NotFound("That reply is no longer in the conversation.")

    async def cancel(self, reply: Message) -> Message:
        """Stop writing a reply, if this process is, and return it as far as it got."""
        if writing := self._writing.get((reply.person, reply.id)):
            writing.task.cancel()
            await asyncio.wait([writing.task])
            return writing.draft.reply
        return reply

    async def stop(self, reply: Message) -> None:
        await self._end(await self.cancel(reply), "stopped")

    async def mark_interrupted(self, person: str, replies: Sequence[Message]) -> None:
        """End replies whose lease ran out. One of our own is only late, as after the machine slept."""
        for reply in replies:
            if (person, reply.id) not in self._writing:
                await self._end(reply, "failed", _INTERRUPTED)

    async def close(self) -> None:
        for writing in list(self._writing.values()):
            with contextlib.suppress(StoreError):
                await self._end(await self.cancel(writing.draft.reply), "failed", _INTERRUPTED)

    def _done(self, person: Person, reply: Message) -> None:
        del self._writing[person.id, reply.id]
        if all(whose != person.id for whose, _ in self._writing):
            self._floor.pop(person.id, None)
        if not self._writing:
            self.busy.clear()

    async def _write(self, person: Person, message: Message, draft: Draft) -> None:
        answer = asyncio.create_task(self._answer(person, message, draft))
        try:
            while not (await asyncio.wait([answer], timeout=_SAVE_SECONDS))[0]:
                if not await self._save(draft.reply):
                    return  # Another process stopped or replaced it.
            answer.result()
        except Exception as error:
            await self._fail(draft, error)
        finally:
            answer.cancel()
            await asyncio.wait([answer])

    async def _answer(self, person: Person, message: Message, draft: Draft) -> None:
        async with self._floor[person.id]:
            if len(message.text) < _SLOW_TO_INDEX or await asyncio.to_thread(
                may_ask_for_reminders, message.text
            ):
                await self._worker.catch_up(person.id)
            await self._answering.answer(person, message, draft)
            await self._end(draft.reply, "complete")

    async def _fail(self, draft: Draft, error: Exception) -> None:
        if not isinstance(error, PerdureError):
            log.error("A reply failed", exc_info=error)
        reason = str(error) if isinstance(error, PerdureError) else "Something went wrong inside Perdure."
        draft.update(status="failed", error=reason)
        with contextlib.suppress(StoreError):  # The draft has told open pages; the lease does the rest.
            await self._end(draft.reply, "failed", reason)

    async def _end(self, reply: Message, status: Status, error: str = "") -> None:
        ended = replace(reply, text=reply.text.strip(), status=status, error=error)
        if await self._save(ended) and (status == "failed" or not (ended.text or ended.awaits_tools)):
            await self._fall_back(ended)
        self._broadcast.publish(reply.person)
        self._worker.wake()

    async def _fall_back(self, ended: Message) -> None:
        """A regeneration that came to nothing gives its place back."""
        journal, person = self._journal, ended.person
        if ended.reply_to and (earlier := fallback(ended, await journal.replies_to(person, ended.reply_to))):
            with contextlib.suppress(NotFound):  # The person has chosen or retried meanwhile.
                await journal.bring_back(person, [earlier.id], MESSAGE_JOBS, [ended.id], self._clock.now())

    async def _save(self, reply: Message) -> bool:
        return await self._journal.write(reply, MESSAGE_JOBS, self._clock.now() + REPLY_LEASE)
