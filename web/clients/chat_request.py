"""Reading a chat completions request, and refusing what cannot be honoured."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import cast

from ...api.transcript import Transcript
from ...engine.model.turns import Turn
from .calls import Refusal

MODEL, READ_ONLY_MODEL = "perdure", "perdure-read-only"
MODELS = (MODEL, READ_ONLY_MODEL)

_READ = {"model", "messages", "stream", "stream_options", "max_tokens", "max_completion_tokens"}
_IGNORED = {
    *("temperature", "top_p", "top_k", "top_a", "min_p", "typical_p", "seed"),
    *("reasoning_effort", "verbosity"),
    *("frequency_penalty", "presence_penalty", "repetition_penalty", "repeat_penalty", "prediction"),
    *("user", "safety_identifier", "metadata", "store", "service_tier", "parallel_tool_calls"),
    *("prompt_cache_key", "prompt_cache_retention"),
}
"""Clients send these unasked, and a reply that disregards them is still a right one."""
_HARMLESS: dict[str, tuple[object, ...]] = {
    "n": (1,),
    "stop": ([], ""),
    "tools": ([],),
    "tool_choice": ("none", "auto"),
    "functions": ([],),
    "function_call": ("none", "auto"),
    "response_format": ({"type": "text"},),
    "modalities": (["text"],),
    "logprobs": (False,),
    "top_logprobs": (0,),
    "logit_bias": ({},),
}
"""Not supported, except with a value that asks for nothing."""


@dataclass(frozen=True)
class ChatRequest:
    model: str
    transcript: Transcript
    stream: bool
    include_usage: bool
    reply_tokens: int | None


def read_request(body: Mapping[str, object]) -> ChatRequest:
    given = {name: value for name, value in body.items() if value is not None}
    for name, value in given.items():
        if name not in _READ | _IGNORED and value not in _HARMLESS.get(name, ()):
            problem = f"Perdure does not support the parameter {name[:60]!r}. Turn it off in your client."
            raise Refusal(problem, code="unsupported_parameter", param=name[:60])
    stream, options = given.get("stream", False), _object(given.get("stream_options", {}), "stream_options")
    if not isinstance(stream, bool):
        raise Refusal("Set 'stream' to true or false.", param="stream")
    return ChatRequest(
        known_model(given.get("model")),
        _transcript(given.get("messages")),
        stream,
        options.get("include_usage") is True,
        _limit(given),
    )


def known_model(name: object) -> str:
    if not isinstance(name, str):
        raise Refusal(f"Name a model: {' or '.join(MODELS)}.", param="model")
    if name not in MODELS:
        problem = f"There is no model {name[:60]!r}. Use {' or '.join(MODELS)}."
        raise Refusal(problem, 404, "model_not_found", "model")
    return name


def _limit(given: Mapping[str, object]) -> int | None:
    name = "max_completion_tokens" if "max_completion_tokens" in given else "max_tokens"
    limit = given.get(name, -1)  # Clients of local servers send -1 for no limit.
    if type(limit) is not int or not (limit > 0 or limit == -1):
        raise Refusal(f"Set {name!r} to a whole number above 0.", param=name)
    return limit if limit > 0 else None


def _transcript(messages: object) -> Transcript:
    if not isinstance(messages, list):
        raise Refusal("Give 'messages' as a list.", param="messages")
    instructions: list[str] = []
    turns: list[Turn] = []
    for index, each in enumerate(cast("list[object]", messages)):
        place = f"messages[{index}]"
        message = _object(each, place)
        match message.get("role"):
            case "system" | "developer":
                instructions.append(_text(message.get("content"), place))
            case "user":
                turns.append(Turn("user", _text(message.get("content"), place)))
            case "assistant":
                turns.append(Turn("assistant", _text(message.get("content"), place)))
            case _:
                problem = "A message's role must be system, developer, user or assistant. There are no tools."
                raise Refusal(problem, code="unsupported_value", param=f"{place}.role")
    if turns and turns[-1].role == "assistant" and not turns[-1].content.strip():
        turns.pop()  # Some clients send the blank that they mean to fill.
    if not turns or turns[-1].role != "user":
        raise Refusal("The last message must be the user's.", param="messages")
    return Transcript("\n\n".join(instructions).strip(), tuple(turns[:-1]), turns[-1].content)


def _text(content: object, place: str) -> str:
    if content is None or isinstance(content, str):
        return content or ""
    parts = cast("list[object]", content) if isinstance(content, list) else [content]
    texts = [_object(part, f"{place}.content").get("text") for part in parts]
    if not all(isinstance(text, str) for text in texts):
        problem = "Perdure reads text only. Leave out images, audio and files."
        raise Refusal(problem, code="unsupported_value", param=f"{place}.content")
    return "\n".join(map(str, texts))


def _object(value: object, place: str) -> Mapping[str, object]:
    if not isinstance(value, dict):
        raise Refusal(f"Give {place!r} as an object.", param=place)
    return cast("Mapping[str, object]", value)
