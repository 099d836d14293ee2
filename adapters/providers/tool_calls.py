"""Putting tool calls together from a stream, in which ids and indexes may be missing or repeated."""

import json
import secrets
from dataclasses import dataclass, field
from typing import cast

from ...engine.model.passing import ToolCall
from .payload import at, is_object, list_at, parse, text_at

SIGNATURE = "extra_content"
"""The field of a call in which Gemini puts its thought signature."""
ID_LENGTH = 9
"""Mistral takes ids of exactly this many letters and digits, and everyone else takes those too."""


@dataclass
class _Call:
    index: object
    id: str = ""
    name: str = ""
    arguments: str = ""
    extra: dict[str, object] = field(default_factory=dict[str, object])

    def ends_before(self, id: str, name: str, arguments: str) -> bool:
        """Whether a piece in this call's place begins another. Some servers repeat the name in each."""
        if not (name and self.name):
            return False
        if id and self.id and id != self.id:
            return True
        if name != self.name:
            return bool(self.arguments) or self.index is None
        return arguments.startswith("{") and is_object(parse(self.arguments))


class CallStream:
    """Hears the events of one answer, in either dialect."""

    def __init__(self) -> None:
        self._calls: list[_Call] = []
        self._details: list[dict[str, object]] = []
        self._reasoning = ""

    def hear(self, event: object) -> None:
        choice = at(event, "choices", 0)
        delta = at(choice, "delta") or at(choice, "message") or at(event, "message")
        for piece in list_at(delta, "tool_calls") or ():
            self._add(piece)
        for detail in filter(is_object, list_at(delta, "reasoning_details") or ()):
            self._add_detail(cast("dict[str, object]", detail))
        self._reasoning += text_at(delta, "reasoning_content")
        if self._calls and (signature := at(delta, SIGNATURE)) and "thought_signature" in str(signature):
            self._calls[0].extra.setdefault(SIGNATURE, signature)

    def calls(self) -> tuple[ToolCall, ...]:
        """Each has a name, arguments and an id of its own."""
        calls: dict[str, ToolCall] = {}
        for call in self._calls:
            id = call.id if call.id not in ("", "null", *calls) else secrets.token_hex(ID_LENGTH)[:ID_LENGTH]
            if call.name:
                calls[id] = ToolCall(id, call.name, call.arguments.strip() or "{}", call.extra)
        return tuple(calls.values())

    def thoughts(self) -> dict[str, object]:
        """The reasoning that led to the calls, in the fields in which a server may want it back."""
        fields = {"reasoning_details": self._details, "reasoning_content": self._reasoning}
        return {name: value for name, value in fields.items() if value}

    def _add(self, piece: object) -> None:
        id, name = text_at(piece, "id"), text_at(piece, "function", "name")
        given = at(piece, "function", "arguments")
        arguments = json.dumps(given) if is_object(given) else text_at(given)
        index = at(piece, "index")
        call = self._place(index, id)
        if call is None or call.ends_before(id, name, arguments):
            self._calls.append(call := _Call(index))
        call.id = call.id or id
        call.name += "" if name == call.name else name
        call.arguments += arguments
        if signature := at(piece, SIGNATURE):
            call.extra[SIGNATURE] = signature

    def _place(self, index: object, id: str) -> _Call | None:
        placed = [call for call in self._calls if index is None or call.index == index]
        named = [call for call in placed if id and call.id == id]
        return (named or placed or [None])[-1]

    def _add_detail(self, detail: dict[str, object]) -> None:
        """OpenRouter streams a block of reasoning in pieces, and its signature holds only for the whole."""
        last = self._details[-1] if self._details else {}
        same = all(last.get(key) == detail.get(key) for key in ("type", "index"))
        if not last or not same or "data" in detail or last.get("signature"):
            self._details.append(dict(detail))
            return
        joined = {key: text_at(last, key) + text_at(detail, key) for key in ("text", "summary")}
        last.update({key: value for key, value in (detail | joined).items() if value})
