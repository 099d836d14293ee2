"""Reading a chat completions request. A parameter that is not named here is ignored."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from ...api.transcript import Transcript
from ...engine.model.passing import SAMPLING, Passed
from .calls import Refusal
from .chat_messages import as_list, as_object, read_messages

MODEL, READ_ONLY_MODEL = "perdure", "perdure-read-only"
MODELS = (MODEL, READ_ONLY_MODEL)


@dataclass(frozen=True)
class ChatRequest:
    model: str
    transcript: Transcript
    stream: bool
    include_usage: bool
    reply_tokens: int | None
    passed: Passed


def read_request(body: Mapping[str, object]) -> ChatRequest:
    given = {name: value for name, value in body.items() if value is not None}
    if given.get("n", 1) != 1:
        raise Refusal("Perdure writes one reply. Set 'n' to 1.", code="unsupported_parameter", param="n")
    stream, options = given.get("stream", False), as_object(given.get("stream_options", {}), "stream_options")
    if not isinstance(stream, bool):
        raise Refusal("Set 'stream' to true or false.", param="stream")
    return ChatRequest(
        known_model(given.get("model")),
        read_messages(given.get("messages")).unwrapped(),
        stream,
        options.get("include_usage") is True,
        _limit(given),
        _passed(given),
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


def _passed(given: Mapping[str, object]) -> Passed:
    offered = [as_object(each, "tools") for each in as_list(given.get("tools", []), "tools")]
    tools = [each for each in offered if each.get("type", "function") == "function"]
    if not all(isinstance(as_object(each.get("function"), "tools").get("name"), str) for each in tools):
        raise Refusal("Give each tool's function a name.", param="tools")
    choice, parallel = given.get("tool_choice") if tools else None, given.get("parallel_tool_calls")
    stop = given.get("stop", [])
    stops = [stop] if isinstance(stop, str) else as_list(stop, "stop")
    form = as_object(given.get("response_format", {}), "response_format")
    return Passed(
        tools=tuple(tools),
        tool_choice=choice if choice is None or isinstance(choice, str) else as_object(choice, "tool_choice"),
        parallel_tool_calls=parallel if tools and isinstance(parallel, bool) else None,
        stop=tuple(each for each in stops if isinstance(each, str) and each),
        response_format=None if form.get("type", "text") == "text" else form,
        sampling={name: _number(given[name], name) for name in SAMPLING if name in given},
    )


def _number(value: object, name: str) -> float:
    if type(value) is int or (type(value) is float and math.isfinite(value)):
        return value
    raise Refusal(f"Set {name!r} to a number.", param=name)
