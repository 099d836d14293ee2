"""Tool calls as each dialect streams them, and what each says to a tool loop that is out of order.

    server.queue(Reply("", calls=[Use("weather", {"city": "Oslo"})]), "It is raining.")

The shapes are those of the `openai` package's `ChoiceDeltaToolCall` and the `ollama` package's
`Message.ToolCall`.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Use:
    """The model calling one tool."""

    name: str
    arguments: Mapping[str, object] = field(default_factory=dict)
    id: str | None = None
    """By default `call_0`, `call_1` and so on. Ollama sends none unless one is given."""
    signature: str = ""
    """Sent as Gemini sends its thought signature."""


def whole_calls(uses):
    """Ollama's messages: a whole call in each, with its arguments as an object."""
    for index, use in enumerate(uses):
        call = {"function": {"index": index, "name": use.name, "arguments": use.arguments}}
        yield {"content": "", "tool_calls": [call | ({"id": use.id} if use.id else {})]}


def call_deltas(uses):
    """Everyone else's: the id and name first, then the arguments a few characters at a time."""
    for index, use in enumerate(uses):
        function = {"name": use.name, "arguments": ""}
        opening = {"index": index, "id": use.id or f"call_{index}", "type": "function", "function": function}
        if use.signature:
            opening["extra_content"] = {"google": {"thought_signature": use.signature}}
        yield {"tool_calls": [opening]}
        text = json.dumps(use.arguments)
        for start in range(0, len(text), 5):
            yield {"tool_calls": [{"index": index, "function": {"arguments": text[start : start + 5]}}]}


def roles_outside_loops(messages):
    """The first letter of each role, less calls and their results, as chat templates count turns."""
    return "".join(m["role"][0] for m in messages if m["role"] != "tool" and not m.get("tool_calls"))


def loop_fault(messages, *, native):
    """Why a server would refuse these calls and results, or nothing. Ollama pairs them by name."""
    waiting = []
    for message in messages:
        if message["role"] == "tool":
            answered = message.get("tool_name" if native else "tool_call_id")
            if answered not in waiting:
                return (
                    "Messages with role 'tool' must be a response to a preceding message with 'tool_calls'."
                )
            waiting.remove(answered)
            continue
        if waiting:
            break
        for call in message.get("tool_calls", ()):
            if not isinstance(call["function"]["arguments"], dict if native else str):
                return "Invalid type for 'function.arguments'."
            waiting.append(call["function"]["name"] if native else call["id"])
    return "An assistant message with 'tool_calls' must be followed by tool messages." if waiting else ""
