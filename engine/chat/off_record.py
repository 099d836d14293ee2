"""Talking off the record: memory is read, and nothing is written. The caller holds the earlier turns."""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass, replace

from ..context.briefing import NO_BRIEFING, Briefing
from ..model.journal import Message, Person, Role, checked_text, new_id, storable
from ..ports.broadcast import Broadcast
from ..ports.clock import Clock
from .answering import Answering
from .draft import Draft

MAX_ASIDES = 60
"""No tail holds more exchanges than this."""
_FRAME_SECONDS = 0.05


@dataclass(frozen=True)
class Aside:
    """One earlier exchange off the record."""

    said: str
    reply: str = ""
    """Empty unless a model wrote one."""
    hosted: bool = False


@dataclass(frozen=True)
class OffRecord:
    clock: Clock
    broadcast: Broadcast
    answering: Answering

    def answer(
        self, person: Person, text: str, earlier: Sequence[Aside] = (), briefing: Briefing = NO_BRIEFING
    ) -> AsyncGenerator[Draft]:
        """The reply as it grows, and last as it ends. Closing the generator stops it."""
        message = self._message(person, "user", checked_text(text))
        turns: list[Message] = []
        for aside in earlier[-MAX_ASIDES:]:
            turns.append(self._message(person, "user", checked_text(aside.said)))
            turns.append(replace(self._message(person, "assistant", aside.reply), hosted=aside.hosted))
        blank = replace(self._message(person, "assistant", ""), status="writing", reply_to=message.id)
        return self._written(
            person, message, Draft(blank, self.broadcast, unrecorded=turns, briefing=briefing)
        )

    async def _written(self, person: Person, message: Message, draft: Draft) -> AsyncGenerator[Draft]:
        writing = asyncio.create_task(self.answering.answer(person, message, draft))
        try:
            shown = ("", "")
            while not (await asyncio.wait([writing], timeout=_FRAME_SECONDS))[0]:
                if (written := (draft.reply.text, draft.reply.thinking)) != shown:
                    shown = written
                    yield draft
            writing.result()
        finally:
            writing.cancel()
            await asyncio.wait([writing])
        draft.update(status="complete", text=draft.reply.text.strip())
        yield draft

    def _message(self, person: Person, role: Role, text: str) -> Message:
        now = self.clock.now()
        return Message(person.id, new_id(), role, storable(text), now.astimezone(person.tz), now)
