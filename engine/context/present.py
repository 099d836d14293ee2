"""The lanes of the present: who is speaking, to whom, what they have just said, and when."""

from datetime import datetime

from ..language.calendar_words import spell_duration, spell_time
from ..language.tokens import shorten, weigh
from ..model.receipt import Item
from . import prompt
from .lane import Lane
from .offers import ContextRequest, Offer
from .packer import Packer

_CONDUCT = "This conversation never resets. Use its <context> notes where they help; never invent a memory."
_SHORT_MESSAGE = 32


class PersonaLane(Lane):
    def pack(self, offer: Offer, packer: Packer) -> None:
        person, settings = packer.request.person, packer.request.settings
        company = f", talking with {person.name}" if person.name else ""
        text = "\n".join(filter(None, [f"You are {settings.name}{company}.", settings.persona, _CONDUCT]))
        # In a tiny budget the message comes first, and it shares its room with the time.
        spare = packer.pack.room - 2 * min(weigh(packer.message), _SHORT_MESSAGE) - 1
        fitted = shorten(text, min(self.tokens(packer.budget), spare))
        reason = "Who it is" if fitted == text else "Who it is, shortened to fit"
        packer.take([Item(self.kind, fitted, reason, section=self.section)], packer.pack.room)


class PresentLane(Lane):
    """The message, whole if it fits, and the time. One that must be cut anyway leaves room for memory."""

    def pack(self, offer: Offer, packer: Packer) -> None:
        told = _time(packer.request, packer.candidates.last_spoke)
        clock = Item(self.kind, told, "The time where you are", section=self.section)
        room = min(self.tokens(packer.budget), packer.free)
        room -= min(prompt.cost(clock), room / 2)
        text = packer.message
        packer.message = message = text if weigh(text) <= room else shorten(text, room * 0.8)
        packer.pack.reserve(weigh(message))
        if message != text:
            packer.notices.append(
                "Your message is stored whole, but only its start and end fitted in the context "
                f"({len(message):,} of {len(text):,} characters)."
            )
        packer.take([clock], packer.free)


def _time(request: ContextRequest, last_spoke: datetime | None) -> str:
    since = f"The user last spoke {spell_duration(request.said_at - last_spoke)} ago." if last_spoke else ""
    return f"It is {spell_time(request.now)}. {since}".rstrip()
