"""What a client asks of the model beyond a reply, which goes to the provider as it came."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

SAMPLING = (
    *("temperature", "top_p", "top_k", "min_p", "seed"),
    *("frequency_penalty", "presence_penalty", "repetition_penalty"),
)


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: str
    """JSON, as the model wrote it."""
    extra: Mapping[str, object] = field(default_factory=dict[str, object])
    """Further fields of the call that the provider wants back with it, such as a signature."""


@dataclass(frozen=True)
class Step:
    """What follows the last user turn: the assistant calling tools, or the result of one call."""

    role: Literal["assistant", "tool"]
    content: str = ""
    calls: Sequence[ToolCall] = ()
    call_id: str = ""
    """The call that a result answers."""


@dataclass(frozen=True)
class Passed:
    """Tools, the choice among them and the format are written as in OpenAI's chat completions."""

    tools: Sequence[Mapping[str, object]] = ()
    tool_choice: str | Mapping[str, object] | None = None
    parallel_tool_calls: bool | None = None
    stop: Sequence[str] = ()
    response_format: Mapping[str, object] | None = None
    sampling: Mapping[str, float] = field(default_factory=dict[str, float])
    """By the names in `SAMPLING`."""
    steps: Sequence[Step] = ()
