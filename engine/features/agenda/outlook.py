"""An agenda, with what must be said of the calendars behind it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC

from ...language.markdown import literal
from ...model.agenda import Entry, Stretch, agenda, covered, spell_days
from ...model.plans import Plan
from ..senses.reports import ChannelReport

MAX_SHOWN = 40


@dataclass(frozen=True)
class Outlook:
    stretch: Stretch
    entries: Sequence[Entry]
    calendars: Sequence[ChannelReport]

    @property
    def gaps(self) -> list[str]:
        """Why there may be events that are not shown, a sentence for each calendar."""
        return [gap for each in self.calendars if (gap := _gap(each, self.stretch))]

    @property
    def nothing(self) -> str:
        """What may be said of a time with no entries."""
        return "Nothing that I can see" if self.gaps else "Nothing planned"

    def as_markdown(self) -> list[str]:
        """Paragraphs, the gaps first."""
        lines = [_line(entry) for entry in self.entries[:MAX_SHOWN]]
        more = len(self.entries) - len(lines)
        listing = "\n".join(lines) or f"{self.nothing}."
        return [*map(literal, self.gaps), listing, *([f"And {more} more."] if more else [])]


def outlook(reports: Sequence[ChannelReport], pending: Sequence[Plan], stretch: Stretch) -> Outlook:
    calendars = [each for each in reports if each.nature.dated]
    readings = [each.channel.reading for each in calendars if each.freshness != "unavailable"]
    return Outlook(stretch, agenda(filter(None, readings), pending, stretch), calendars)


def quoted(title: str) -> str:
    return "“" + title.translate(str.maketrans('"“”', "'''")) + "”"


def _line(entry: Entry) -> str:
    return f"- {entry.when}: {literal(entry.title if entry.plan else quoted(entry.title))}"


def _gap(calendar: ChannelReport, stretch: Stretch) -> str:
    reading, days = calendar.channel.reading, stretch.days
    if reading is None or calendar.freshness == "unavailable":
        return f"{calendar.subject} is unavailable, so its events are missing."
    if calendar.freshness == "stale":
        return f"{calendar.subject} is stale: it was read {calendar.when}, and may have changed."
    known = covered(reading, stretch.start.tzinfo or UTC)
    if days.first < known.first or known.last < days.last:
        return f"{calendar.subject} is read only for {spell_days(known)}."
    return ""
