"""What a person can do in the one conversation: send, stop, regenerate, edit and choose a version."""

from dataclasses import dataclass, replace
from datetime import datetime

from ..context.briefing import NO_BRIEFING, Briefing
from ..features.erase_requests.requests import EraseRequests
from ..language.reading.erase_requests import erase_request
from ..model.errors import BadInput, NotFound
from ..model.journal import Message, Person, Role, checked_id, checked_name, checked_text, new_id
from ..model.versions import last_chosen
from ..ports.broadcast import Broadcast
from ..ports.clock import Clock
from ..ports.store import Journal
from ..runtime.worker import MESSAGE_JOBS, Worker
from .replies import REPLY_LEASE, Replies


@dataclass(frozen=True)
class Exchange:
    message: Message
    reply: Message
    """Empty at first. It is written in the background, whoever stays to watch."""


@dataclass(frozen=True)
class Conversation:
    journal: Journal
    clock: Clock
    broadcast: Broadcast
    replies: Replies
    worker: Worker
    erase_requests: EraseRequests

    async def send(
        self, person: Person, text: str, id: str | None = None, *, briefing: Briefing = NO_BRIEFING
    ) -> Exchange:
        """Commit a message and start its reply. Sending the same id and text again does nothing."""
        message = await self._in_order(self._message(person, "user", text, id))
        try:
            return await self._answer(person, message, briefing)
        except BadInput:
            if earlier := await self._already_sent(message):
                return earlier
            raise

    async def record(
        self,
        person: Person,
        text: str,
        *,
        role: Role = "user",
        speaker: str = "",
        id: str | None = None,
        live: bool = False,
    ) -> Message:
        """Commit a message to be remembered, without answering it. Unless `live`, the clock places it."""
        message = replace(self._message(person, role, text, id), speaker=checked_name(speaker, "A speaker"))
        message = replace(message, withheld_by=None) if speaker else message  # It was said to someone else.
        message = await self._after_request(message)
        [stored] = await self.journal.append(
            [await self._in_order(message) if live else message], MESSAGE_JOBS
        )
        await self.erase_requests.honour(person, stored)
        self._announce(person)
        return stored

    async def edit(
        self,
        person: Person,
        id: str,
        text: str,
        *,
        new_id: str | None = None,
        briefing: Briefing = NO_BRIEFING,
    ) -> Exchange:
        """Replace one of the person's messages, and its reply, which stay as earlier versions."""
        old = await self._current(person, id, "user")
        old_reply = await self.journal.reply_to(person.id, id)
        message = replace(
            self._message(person, "user", text, new_id),
            said_at=old.said_at,
            sorts_at=old.sorts_at,
            speaker=old.speaker,
        )
        return await self._answer(person, message, briefing, old, *filter(None, [old_reply]))

    async def regenerate(self, person: Person, id: str, *, briefing: Briefing = NO_BRIEFING) -> Exchange:
        """Replace a reply with a new one, from the model chosen now. This is also Retry."""
        old = await self._current(person, id, "assistant")
        if old.reply_to is None:
            raise BadInput("That message did not answer one of yours, so it cannot be written again.")
        message = await self._current(person, old.reply_to, "user")
        [reply] = await self.journal.append(
            [self._blank_reply(message)], MESSAGE_JOBS, replacing=[old.id], lease=self._lease()
        )
        await self.replies.cancel(old)
        return self._start(person, Exchange(message, reply), briefing)

    async def resume(self, person: Person, reply: Message, briefing: Briefing) -> Exchange:
        """Write on a reply that was waiting for a tool's result."""
        message = await self._current(person, reply.reply_to or "", "user")
        await self.replies.finished(reply)
        reopened = await self.journal.reopen(reply, briefing.said, self._lease())
        return self._start(person, Exchange(message, replace(reopened, hosted=False)), briefing)

    async def choose(self, person: Person, id: str) -> None:
        """Make another version of a message the one that counts. One of the person's brings its reply."""
        journal = self.journal
        wanted = current = await self._stored(person, id)
        if wanted.replaced_by is None:
            return
        while current.replaced_by and not wanted.reply_to:
            current = await self._stored(person, current.replaced_by)
        question = await self._current(person, wanted.reply_to or current.id, "user")
        reply = await journal.reply_to(person.id, question.id)
        if reply and reply.status == "writing":
            await self.replies.stop(reply)
            await self.choose(person, id)  # Stopping may have brought another reply back.
            return
        if wanted.reply_to:
            coming, going = [wanted], [reply]
        else:
            coming, going = [wanted, last_chosen(await journal.replies_to(person.id, id))], [question, reply]
        ids, replacing = ([each.id for each in side if each] for side in (coming, going))
        await journal.bring_back(person.id, ids, MESSAGE_JOBS, replacing, self.clock.now())
        self._announce(person)

    async def stop(self, person: Person, id: str) -> None:
        """End a reply where it is, keeping what was written."""
        await self.replies.stop(await self._current(person, id, "assistant"))

    async def _answer(
        self, person: Person, message: Message, briefing: Briefing, *replaced: Message
    ) -> Exchange:
        stored = await self.journal.append(
            [message, self._blank_reply(message)],
            MESSAGE_JOBS,
            replacing=[old.id for old in replaced],
            lease=self._lease(),
        )
        for old in replaced:
            await self.replies.cancel(old)
        return self._start(person, Exchange(*stored), briefing)

    def _start(self, person: Person, exchange: Exchange, briefing: Briefing) -> Exchange:
        self.replies.start(person, exchange.message, exchange.reply, briefing)
        self._announce(person)
        return exchange

    def _announce(self, person: Person) -> None:
        self.broadcast.publish(person.id)
        self.worker.wake()

    async def _in_order(self, message: Message) -> Message:
        return message.following(await self.journal.before(message.person, None, 1))

    async def _after_request(self, message: Message) -> Message:
        """A recorded reply names no question. One that follows a request to forget may well repeat it."""
        last = (
            await self.journal.before(message.person, message.said_at, 1)
            if message.role == "assistant"
            else []
        )
        return replace(message, withheld_by=last[0].id) if last and last[0].is_erase_request else message

    async def _already_sent(self, message: Message) -> Exchange | None:
        earlier = (await self.journal.get(message.person, [message.id])).get(message.id)
        reply = await self.journal.reply_to(message.person, message.id)
        return Exchange(earlier, reply) if earlier and reply and earlier.text == message.text else None

    async def _stored(self, person: Person, id: str) -> Message:
        if message := (await self.journal.get(person.id, [id])).get(id):
            return message
        raise NotFound("That message is not in the conversation.")

    async def _current(self, person: Person, id: str, role: Role) -> Message:
        message = (await self.journal.get(person.id, [id])).get(id)
        if message is None or message.role != role or message.file or message.replaced_by:
            raise NotFound("That message is no longer in the conversation.")
        return message

    def _message(self, person: Person, role: Role, text: str, id: str | None = None) -> Message:
        id = new_id() if id is None else checked_id(id, "A message's id")
        now = self.clock.now()
        message = Message(person.id, id, role, checked_text(text), now.astimezone(person.tz), now)
        return replace(message, withheld_by=id) if role == "user" and erase_request(message.text) else message

    def _blank_reply(self, message: Message) -> Message:
        return Message(
            person=message.person,
            id=new_id(),
            role="assistant",
            text="",
            said_at=message.said_at,
            stored_at=self.clock.now(),
            sorts_at=message.sorts_at,
            status="writing",
            reply_to=message.id,
            withheld_by=message.withheld_by,
        )

    def _lease(self) -> datetime:
        return self.clock.now() + REPLY_LEASE
