"""A reply while it is being written."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field, replace

from ..context.briefing import NO_BRIEFING, Briefing
from ..context.outside import Outside
from ..language.thinking import split_unopened
from ..model.errors import ProviderError
from ..model.journal import MAX_MESSAGE_CHARS, Message, storable
from ..model.receipt import Receipt
from ..ports.broadcast import Broadcast
from ..ports.providers import Finish


@dataclass
class Draft:
    """A reply in progress. On the record, open pages see each change."""

    reply: Message
    broadcast: Broadcast
    unrecorded: Sequence[Message] | None = None
    """Off the record, the turns so far."""
    receipt: Receipt | None = None
    briefing: Briefing = NO_BRIEFING
    outside: Outside = field(default_factory=Outside)
    """What the client sent beside the message, as this model may see it."""
    composed: Receipt | None = None
    """Later in a tool loop, the context of its first step."""
    sent: bool = False
    """Whether a prompt for it has reached a hosted model."""

    @property
    def on_record(self) -> bool:
        return self.unrecorded is None

    def update(self, **changes: object) -> None:
        self.reply = replace(self.reply, **changes)
        if self.on_record:
            self.broadcast.publish(self.reply.person, self.reply)

    def mark_sent(self) -> None:
        self.sent = True

    def note(self, notice: str) -> None:
        self.update(notice=f"{self.reply.notice} {notice}".strip())

    def add(self, text: str) -> None:
        self.update(text=self.reply.text + storable(text))

    def think(self, text: str) -> None:
        self.update(thinking=(self.reply.thinking + storable(text))[:MAX_MESSAGE_CHARS])

    def count(self, finish: Finish) -> None:
        """Note the provider's figures. A continued reply has those of all its parts."""
        written, cost = finish.reply_tokens, finish.cost
        if cut := self.briefing.cut or self.briefing.resumes:
            written, cost = written and written + (cut.reply_tokens or 0), cost and cost + (cut.cost or 0)
        self.update(prompt_tokens=finish.prompt_tokens, reply_tokens=written, cost=cost)

    async def stream(self, events: AsyncGenerator[str | Finish]) -> Finish:
        said, written = self.reply.text, ""
        async with aclosing(events):
            async for event in events:
                if isinstance(event, Finish):
                    return event
                if len(self.reply.text) + len(event) > MAX_MESSAGE_CHARS:
                    return Finish(hit_limit=True)
                event = event if self.reply.text else event.lstrip()
                self.add(event)
                if parts := split_unopened(written := written + event):
                    # A model that nothing marked as a thinker, whose words so far were not its answer.
                    self.think(parts[0])
                    self.update(text=said + storable(written := parts[1]))
        raise ProviderError("The model's answer was cut off. Retry.")
