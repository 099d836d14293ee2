"""How a provider of language models is reached."""

from dataclasses import dataclass, field
from typing import Literal

ProviderKind = Literal["ollama", "lmstudio", "openrouter", "openai"]


@dataclass(frozen=True)
class Connection:
    """How to reach one provider. `openai` stands for any OpenAI-compatible endpoint."""

    name: str
    """What the person calls it; unique among their connections."""
    kind: ProviderKind
    url: str
    key: str = field(default="", repr=False)
    key_variable: str = ""
    """An environment variable to read the key from, so that it need not be stored."""
    zdr: bool = False
    """For OpenRouter: whether to use only the hosts that it lists as having zero data retention."""
