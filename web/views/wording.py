"""The engine's terms, numbers and times in a person's words."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, tzinfo
from itertools import groupby

from ...engine.model.connection import ProviderKind
from ...engine.model.memory import LogEntry
from ...engine.model.receipt import LaneName
from ...engine.ports.jobs import Job, JobKind

LANE_LABELS: dict[LaneName, str] = {
    "persona": "Self",
    "facet": "Self",
    "critical": "Always",
    "profile": "You",
    "tail": "Recent",
    "sense": "Live",
    "plan": "Plan",
    "preference": "Memory",
    "workflow": "Memory",
    "memory": "Memory",
    "message": "Earlier",
    "handoff": "Hand-off",
    "summary": "Summary",
    "document": "Document",
}

PROVIDER_LABELS: dict[ProviderKind, str] = {
    "ollama": "Ollama",
    "lmstudio": "LM Studio",
    "openrouter": "OpenRouter",
    "openai-api": "OpenAI",
    "anthropic": "Anthropic",
    "gemini": "Gemini",
    "mistral": "Mistral",
    "openai": "OpenAI-compatible",
}

NO_DATE = "Undated"

_NOT_INDEXED = "Some may not be recalled yet."
_FAILED_WORK: dict[JobKind, str] = {
    "reply": "A reply that was cut off may still look unfinished.",
    "index": _NOT_INDEXED,
    "embed": _NOT_INDEXED,
    "reindex": _NOT_INDEXED,
    "refile": _NOT_INDEXED,
    "adopt": _NOT_INDEXED,
    "learn": "Nothing has been learnt from some of them yet, so a memory may be missing or out of date.",
    "reread": "Some of them have not been read again, so their memories are as they were.",
    "documents": "Code or drafts in some of them may be missing from Documents.",
    "refine": "The language model could not go over some of them. What the built-in reader learnt is kept.",
    "summarise": "The language model could not summarise some of them, so quotations stand in.",
    "handoff": "The language model could not write a hand-off, so quotations stand in.",
    "reflect": "The language model could not look for patterns. The built-in rules still do.",
    "notify": "A reminder or check-in did not reach your webhook, though it is in the chat.",
}


def consequences(parked: Iterable[Job]) -> str:
    """What failed jobs mean for the person's messages."""
    return " ".join(dict.fromkeys(_FAILED_WORK[job.kind] for job in parked))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def cost(amount: float) -> str:
    """What a provider charged for one reply, which is often under a cent."""
    return "under $0.0001" if 0 < amount < 0.0001 else f"${amount:,.{4 if 0 < amount < 1 else 2}f}"


def dollars(amount: float) -> str:
    """An estimate, to two figures, and never as nothing."""
    return f"${max(0.01, float(f'{amount:.2g}')):,.2f}"


@dataclass(frozen=True)
class Calendar:
    """Times on one person's clock. The year is left out while it is this one."""

    zone: tzinfo
    now: datetime

    def day(self, time: datetime | None) -> str:
        if time is None:
            return NO_DATE
        local = time.astimezone(self.zone)
        return f"{local:%a} {local.day} {local:%B}{self._year(local)}"

    def short_day(self, time: datetime | None) -> str:
        if time is None:
            return NO_DATE
        local = time.astimezone(self.zone)
        return f"{local.day} {local:%b}{self._year(local)}"

    def clock(self, time: datetime | None) -> str:
        return f"{time.astimezone(self.zone):%H:%M}" if time else ""

    def period(self, start: datetime | None, end: datetime | None) -> str:
        if start is None:
            return f"until {self.short_day(end)}" if end else NO_DATE
        first, last = self.short_day(start), end and self.short_day(end)
        return f"from {first}" if last is None else f"on {first}" if first == last else f"{first} to {last}"

    def by_day(self, entries: Iterable[LogEntry]) -> list[tuple[str, list[LogEntry]]]:
        return [(day, list(group)) for day, group in groupby(entries, lambda entry: self.day(entry.at))]

    def _year(self, local: datetime) -> str:
        return "" if local.year == self.now.astimezone(self.zone).year else f" {local.year}"
