"""Reading the messages of a chat completions request: who said what, and where a tool loop stands."""

import base64
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import cast

from ...api.transcript import Transcript
from ...engine.model.attachments import PICTURE, Picture
from ...engine.model.journal import storable
from ...engine.model.passing import Step, ToolCall
from ...engine.model.turns import Turn
from .calls import Refusal

_ROLES = ("system", "developer", "user", "assistant", "tool", "function")
_INLINE_PICTURE = re.compile(r"data:(image/[\w.+-]+)(?:;[^,;]*)*;base64,(.+)", re.DOTALL)
_UNREAD = "[an attachment that could not be read]"


@dataclass(frozen=True)
class _Said:
    role: str
    text: str
    pictures: tuple[Picture, ...] = ()
    unread: bool = False
    """Whether it has audio, a file, or a picture given only by its address."""
    calls: tuple[ToolCall, ...] = ()
    call_id: str = ""

    @property
    def words(self) -> str:
        """Its text, or what stands for an attachment that came with none."""
        stand_in = PICTURE if self.pictures else _UNREAD if self.unread else self.text
        return self.text if self.text.strip() else stand_in


def read_messages(messages: object) -> Transcript:
    read = [_said(each, f"messages[{index}]") for index, each in enumerate(as_list(messages, "messages"))]
    instructions = "\n\n".join(each.text for each in read if each.role == "system").strip()
    talk = _results_joined([each for each in read if each.role != "system"])
    if talk and talk[-1].role == "assistant" and not (talk[-1].text.strip() or talk[-1].calls):
        talk.pop()  # Some clients send the blank that they mean to fill.
    asked = [index for index, each in enumerate(talk) if each.role == "user"]
    if not asked or talk[-1].role == "assistant":
        raise Refusal("The last message must be the user's, or a tool's result for it.", param="messages")
    before, turn = talk[: asked[-1]], talk[asked[-1] :]
    earlier = [
        Turn("user", each.words) if each.role == "user" else Turn("assistant", each.text)
        for each in before
        if each.role != "tool" and (each.text or not each.calls)
    ]
    return Transcript(
        instructions,
        tuple(earlier),
        turn[0].words,
        steps=_steps(turn[1:]),
        pictures=tuple(picture for each in turn for picture in each.pictures),
        unread=any(each.unread for each in turn),
    )


def as_object(value: object, place: str) -> Mapping[str, object]:
    if not isinstance(value, dict):
        raise Refusal(f"Give {place!r} as an object.", param=place)
    return cast("Mapping[str, object]", value)


def as_list(value: object, place: str) -> Sequence[object]:
    if not isinstance(value, list):
        raise Refusal(f"Give {place!r} as a list.", param=place)
    return cast("Sequence[object]", value)


def _results_joined(talk: Sequence[_Said]) -> list[_Said]:
    """A result cannot hold a picture, so clients send one in a user message of their own making."""
    joined: list[_Said] = []
    for each in talk:
        made = each.role == "user" and (each.pictures or not each.text.strip())
        if made and joined and (result := joined[-1]).role == "tool":
            text = f"{result.text}\n\n{each.text}" if each.text.strip() else result.text
            joined[-1] = replace(result, text=text, pictures=result.pictures + each.pictures)
        else:
            joined.append(each)
    return joined


def _steps(said: Sequence[_Said]) -> tuple[Step, ...]:
    steps: list[Step] = []
    for each in said:
        if each.role == "tool":
            if not any(call.id == each.call_id for step in steps for call in step.calls):
                raise Refusal("A tool's result must follow the call with its id.", param="messages")
            steps.append(Step("tool", storable(each.words), call_id=each.call_id))
        elif steps and steps[-1].role == "assistant":  # Some send the words and each call apart.
            last = steps.pop()
            text = f"{last.content}\n\n{storable(each.text)}".strip()
            steps.append(Step("assistant", text, (*last.calls, *each.calls)))
        else:
            steps.append(Step("assistant", storable(each.text), each.calls))
    return tuple(steps)


def _said(value: object, place: str) -> _Said:
    message = as_object(value, place)
    if (role := message.get("role")) not in _ROLES:
        problem = "A message's role must be system, developer, user, assistant or tool."
        raise Refusal(problem, code="unsupported_value", param=f"{place}.role")
    content = message.get("content")
    if role in ("tool", "function") and not _is_content(content):
        content = json.dumps(content, ensure_ascii=False)
    parts = _parts(content, f"{place}.content")
    texts = [text for part in parts if isinstance(text := part.get("text", part.get("refusal")), str)]
    pictures = tuple(filter(None, map(_picture, parts)))
    calls = as_list(message.get("tool_calls") or [], f"{place}.tool_calls")
    return _Said(
        {"developer": "system", "function": "tool"}.get(str(role), str(role)),
        "\n".join(texts),
        pictures,
        len(texts) + len(pictures) < len(parts),
        tuple(_call(each, f"{place}.tool_calls") for each in calls),
        storable(str(message.get("tool_call_id") or "")),
    )


def _is_content(value: object) -> bool:
    """Whether it is text or a list of parts, as opposed to a tool's bare data."""
    if isinstance(value, list):
        return all(isinstance(each, dict) and "type" in each for each in cast("list[object]", value))
    return value is None or isinstance(value, str)


def _parts(content: object, place: str) -> list[Mapping[str, object]]:
    parts = cast("list[object]", content) if isinstance(content, list) else [content]
    return [{"text": p} if isinstance(p, str) else as_object(p, place) for p in parts if p is not None]


def _picture(part: Mapping[str, object]) -> Picture | None:
    """Only one that is in the request. An address is never fetched."""
    given = part.get("image_url")
    url = cast("Mapping[str, object]", given).get("url") if isinstance(given, dict) else given
    if not (isinstance(url, str) and (inline := _INLINE_PICTURE.fullmatch(url))):
        return None
    data = "".join(inline[2].split())
    try:
        base64.b64decode(data, validate=True)
    except ValueError:
        return None
    return Picture("", inline[1], data)


def _call(value: object, place: str) -> ToolCall:
    call = as_object(value, place)
    function = as_object(call.get("function"), f"{place}.function")
    if not isinstance(name := function.get("name"), str):
        raise Refusal("A tool call must name its function.", param=place)
    arguments = function.get("arguments") or "{}"
    return ToolCall(
        storable(str(call.get("id") or "")),
        storable(name),
        storable(arguments if isinstance(arguments, str) else json.dumps(arguments)),
        {key: each for key, each in call.items() if key not in ("id", "type", "function", "index") and each},
    )
