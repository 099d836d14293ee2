"""The persona and time lanes: who is speaking, to whom, and when."""

from datetime import datetime, timedelta

from ..language.calendar_words import spell_duration, spell_time
from ..language.tokens import shorten
from ..model.journal import Person
from ..model.receipt import Item
from ..model.settings import Settings

_CONDUCT = "This conversation never resets. Use its <context> notes where they help; never invent a memory."


def persona(settings: Settings, person: Person, tokens: float) -> Item:
    company = f", talking with {person.name}" if person.name else ""
    text = "\n".join(filter(None, [f"You are {settings.name}{company}.", settings.persona, _CONDUCT]))
    fitted = shorten(text, tokens)
    return Item("persona", fitted, "Who it is" if fitted == text else "Who it is, shortened to fit")


def time(now: datetime, silence: timedelta | None) -> Item:
    since = f"The user last spoke {spell_duration(silence)} ago." if silence is not None else ""
    return Item("sense", f"It is {spell_time(now)}. {since}".rstrip(), "The time where you are")
