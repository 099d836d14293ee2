"""How a provider of language models is reached."""

from dataclasses import dataclass, field
from typing import Literal

ProviderKind = Literal[
    "ollama", "lmstudio", "openrouter", "openai", "openai-api", "anthropic", "gemini", "mistral"
]


@dataclass(frozen=True)
class Connection:
    """How to reach one provider. `openai` is any OpenAI-compatible server, `openai-api` OpenAI's own."""

    name: str
    """What the person calls it; unique among their connections."""
    kind: ProviderKind
    url: str
    key: str = field(default="", repr=False)
    key_variable: str = ""
    """An environment variable to read the key from, so that it need not be stored."""
    zdr: bool = False
    """For OpenRouter: whether to use only the hosts that it lists as having zero data retention."""
    typed_models: tuple[str, ...] = field(default=(), compare=False)
    """Models that it does not list, which the person named and which answered."""
