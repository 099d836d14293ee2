"""Broadcast within one process."""

import asyncio
import contextlib
from collections.abc import Generator

from ..engine.model.journal import Message


class _Mailbox:
    """Holds only the newest draft of each reply, so a slow page costs no memory."""

    def __init__(self, person: str) -> None:
        self.person = person
        self.drafts: dict[str, Message] = {}
        self.news = asyncio.Event()

    async def next(self, seconds: float) -> list[Message]:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.news.wait()
        self.news.clear()
        drafts, self.drafts = self.drafts, {}
        return list(drafts.values())


class LocalBroadcast:
    def __init__(self) -> None:
        self._mailboxes: set[_Mailbox] = set()

    def publish(self, person: str, draft: Message | None = None) -> None:
        for mailbox in self._mailboxes:
            if mailbox.person == person:
                if draft:
                    mailbox.drafts[draft.id] = draft
                mailbox.news.set()

    @contextlib.contextmanager
    def listen(self, person: str) -> Generator[_Mailbox]:
        mailbox = _Mailbox(person)
        self._mailboxes.add(mailbox)
        try:
            yield mailbox
        finally:
            self._mailboxes.discard(mailbox)
