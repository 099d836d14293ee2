"""Continue: a reply that reached its limit is written on, as one reply and with no message in between."""

from dataclasses import dataclass

from ..context.briefing import Briefing
from ..model.errors import BadInput
from ..model.journal import Person
from ..ports.store import SettingsStore
from .answering import REACHED_LIMIT
from .conversation import Conversation, Exchange
from .history import History


@dataclass(frozen=True)
class Continuing:
    settings: SettingsStore
    history: History
    conversation: Conversation

    async def go_on(self, person: Person, id: str) -> Exchange:
        """Only the model that began it may, since another might not be allowed what the start drew on."""
        reply = await self.history.message(person, id)
        if REACHED_LIMIT not in reply.notice:
            raise BadInput("That reply was not cut short, so there is nothing to continue.")
        chosen = (await self.settings.load()).chat_model
        if chosen is None or chosen.model != reply.model:
            raise BadInput(f"Choose {reply.model} again to continue its reply, or regenerate it.")
        used = (await self.history.explain(person, id)).receipt.used
        briefing = Briefing(begun=reply.text, begun_from=used, cut=reply)
        return await self.conversation.regenerate(person, id, briefing=briefing)
