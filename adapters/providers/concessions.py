"""Ways to ask for less of what a client passed, each with the words by which a server calls for it."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from ...engine.model.passing import Passed, Step, ToolCall
from .payload import at, list_at, text_at
from .tool_calls import ID_LENGTH, SIGNATURE


@dataclass(frozen=True)
class Asked:
    """What one request carries of it."""

    passed: Passed
    thoughts: Mapping[int, Mapping[str, object]] = field(default_factory=dict[int, Mapping[str, object]])
    """The model's reasoning, by the position of the step that it led to."""
    format_in_words: str = ""
    returns_reasoning: bool = False
    """Plain reasoning takes up room, so it goes back only to a server that insists."""
    reasoning_off: bool = False

    def but(self, **changes: object) -> "Asked":
        return replace(self, passed=replace(self.passed, **changes))


Concession = Callable[[Asked], Asked]


def narrowed(asked: Asked) -> Asked:
    """A choice that names tools, made by offering no others."""
    choice = asked.passed.tool_choice
    if choice is None or isinstance(choice, str):
        return asked
    names = {
        text_at(tool, "function", "name") for tool in list_at(choice, "allowed_tools", "tools") or [choice]
    }
    tools = [tool for tool in asked.passed.tools if text_at(tool, "function", "name") in names]
    mode = text_at(choice, "allowed_tools", "mode") or "required"
    return asked.but(tools=tools or asked.passed.tools, tool_choice=mode)


def unchosen(asked: Asked) -> Asked:
    return _no_tools(asked) if asked.passed.tool_choice == "none" else asked.but(tool_choice=None)


def renamed(old: str, new: str) -> Concession:
    return lambda asked: asked.but(
        sampling={new if name == old else name: value for name, value in asked.passed.sampling.items()}
    )


def _dropped(*names: str) -> Concession:
    return lambda asked: asked.but(
        sampling={name: value for name, value in asked.passed.sampling.items() if name not in names}
    )


def _no_tools(asked: Asked) -> Asked:
    return replace(asked.but(tools=()), reasoning_off=False) if asked.passed.tools else asked


def _no_format(asked: Asked) -> Asked:
    if not (wanted := asked.passed.response_format):
        return asked
    schema = at(wanted, "json_schema", "schema")
    words = "Answer with one JSON object and nothing else."
    words += f" It must follow this JSON schema: {json.dumps(schema)}" if schema else ""
    return replace(asked.but(response_format=None), format_in_words=asked.format_in_words or words)


def _other_format(asked: Asked) -> Asked:
    """Some servers take only a schema, and others only the promise of an object."""
    if not (wanted := asked.passed.response_format):
        return asked
    other: dict[str, object] = {"type": "json_object"}
    if wanted.get("type") == "json_object":
        other = {"type": "json_schema", "json_schema": {"name": "answer", "schema": {"type": "object"}}}
    return _no_format(asked).but(response_format=other)


def _short_ids(asked: Asked) -> Asked:
    def short(id: str) -> str:
        fits = not id or (len(id) == ID_LENGTH and id.isascii() and id.isalnum())
        return id if fits else hashlib.sha256(id.encode(errors="replace")).hexdigest()[:ID_LENGTH]

    def shortened(step: Step) -> Step:
        calls = tuple(replace(call, id=short(call.id)) for call in step.calls)
        return replace(step, calls=calls, call_id=short(step.call_id))

    return asked.but(steps=tuple(map(shortened, asked.passed.steps)))


def _unsigned(asked: Asked) -> Asked:
    """Gemini has a stand-in for the signature of a call that it did not make, or that was lost."""

    def signed(call: ToolCall) -> ToolCall:
        stand_in = {SIGNATURE: {"google": {"thought_signature": "skip_thought_signature_validator"}}}
        return call if SIGNATURE in call.extra else replace(call, extra=stand_in)

    steps = (
        replace(step, calls=(*map(signed, step.calls[:1]), *step.calls[1:])) for step in asked.passed.steps
    )
    return asked.but(steps=tuple(steps))


_TOOLS = r"(tools|tool.?(use|call(s|ing)?)|function.?call(s|ing)?)"
_NO_TOOLS = (
    rf"support {_TOOLS}|{_TOOLS}\W? (is |are )?(not (supported|enabled|available)|unsupported)"
    r"|(unsupported param\w*|argument supplied|unknown name)\W+tools\b(?![\[.])"
    r"|tools param requires|enable-auto-tool-choice"
)
_FORMAT = r"response.?format|\bformat\b|json.(object|mode)|schema|grammar|structured.output|mime.type"

CONCESSIONS: tuple[tuple[str, Concession], ...] = (
    # Where temperature and top_p are refused only as a pair, temperature is the one to keep.
    (r"\btop.?p\b", _dropped("top_p")),
    (r"temperature", _dropped("temperature")),
    (r"\btop.?k\b", _dropped("top_k")),
    (r"\bmin.?p\b", _dropped("min_p")),
    (r"(?s)^(?=.*\bseed\b).*extra.(forbidden|inputs)", renamed("seed", "random_seed")),
    (r"seed\b", _dropped("seed", "random_seed")),
    (r"(repetition|repeat).?penalty", _dropped("repetition_penalty")),
    (r"penalty", _dropped("frequency_penalty", "presence_penalty")),
    (r"\bstop(\b|.?sequences)", lambda asked: asked.but(stop=())),
    (r"parallel.tool", lambda asked: asked.but(parallel_tool_calls=None)),
    (r"tool.?(call|use)s?(\[\d+\])?.ids?\b", _short_ids),
    (r"thought.?signature", _unsigned),
    (r"reasoning_content", lambda asked: replace(asked, returns_reasoning=bool(asked.passed.steps))),
    (r"tools with reasoning", lambda asked: replace(asked, reasoning_off=bool(asked.passed.tools))),
    (r"reasoning.effort", lambda asked: _no_tools(asked) if asked.reasoning_off else asked),
    (_NO_TOOLS, _no_tools),
    (r"tool.choice", narrowed),
    (r"tool.choice", unchosen),
    (_FORMAT, _other_format),
    (_FORMAT, _no_format),
)
"""In the order in which they are tried."""
