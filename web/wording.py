"""The engine's terms, numbers and times in a person's words."""

from dataclasses import dataclass
from datetime import datetime, tzinfo

from ..engine.context.receipt import LaneName
from ..engine.ports.providers import ProviderKind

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
    "summary": "Summary",
}

PROVIDER_LABELS: dict[ProviderKind, str] = {
    "ollama": "Ollama",
    "lmstudio": "LM Studio",
    "openrouter": "OpenRouter",
    "openai": "OpenAI-compatible",
}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


@dataclass(frozen=True)
class Calendar:
    """Times on one person's clock. The year is left out while it is this one."""

    zone: tzinfo
    now: datetime

    def day(self, time: datetime) -> str:
        local = time.astimezone(self.zone)
        return f"{local:%a} {local.day} {local:%B}{self._year(local)}"

    def short_day(self, time: datetime) -> str:
        local = time.astimezone(self.zone)
        return f"{local.day} {local:%b}{self._year(local)}"

    def clock(self, time: datetime) -> str:
        return f"{time.astimezone(self.zone):%H:%M}"

    def _year(self, local: datetime) -> str:
        return "" if local.year == self.now.astimezone(self.zone).year else f" {local.year}"
