"""The OpenAI-compatible endpoint."""

import json
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from dataclasses import dataclass

from starlette.responses import Response

from ...api.chat import Chat
from ...engine.chat.answering import REACHED_LIMIT
from ...engine.language.tokens import count
from ...engine.model.errors import PerdureError
from ...engine.model.journal import Message, new_id
from ...engine.model.passing import ToolCall
from ..sse import EventStream
from .calls import Call, Routes, as_json, refusal_of
from .chat_request import MODELS, known_model, read_request

routes = Routes()


@routes.add("GET", "/v1/models")
async def models(call: Call) -> Response:
    return as_json({"object": "list", "data": [_model(name) for name in MODELS]})


@routes.add("GET", "/v1/models/{name}")
async def model(call: Call) -> Response:
    return as_json(_model(known_model(call.request.path_params["name"])))


@routes.add("POST", "/v1/chat/completions")
async def completions(call: Call) -> Response:
    request = read_request(await call.body())
    chat = Chat(
        call.service, request.transcript, request.model != MODELS[0], request.reply_tokens, request.passed
    )
    created = int(call.site.entity.clock.now().timestamp())
    completion = _Completion(f"chatcmpl-{new_id()}", created, request.model, chat.kept, chat.calls)
    drafts = chat.reply()
    # Until there are words to send, a failure can still be given its status.
    reply = await anext(drafts)
    while reply.status == "writing" and not (request.stream and reply.text.strip()):
        reply = await anext(drafts)
    if request.stream:
        return EventStream(completion.events(reply, drafts, request.include_usage), call.site.closing)
    await drafts.aclose()
    return as_json(completion.whole(reply))


@dataclass(frozen=True)
class _Completion:
    id: str
    created: int
    model: str
    kept: bool
    calls: Sequence[ToolCall]
    """Empty until the reply has ended."""

    def whole(self, reply: Message) -> dict[str, object]:
        message: dict[str, object] = {"role": "assistant", "content": reply.text, "refusal": None}
        if self.calls:
            message |= {"content": reply.text or None, "tool_calls": list(map(_call, self.calls))}
        finish = self._finish_reason(reply)
        choice = {"index": 0, "message": message, "finish_reason": finish, "logprobs": None}
        return self._object(
            "chat.completion", choices=[choice], usage=_usage(reply), perdure=self._ours(reply)
        )

    async def events(
        self, reply: Message, later: AsyncGenerator[Message], usage: bool
    ) -> AsyncGenerator[str]:
        async with aclosing(later):
            sent = reply.text.strip()
            yield self._delta({"role": "assistant", "content": sent})
            try:
                async for reply in later:
                    text = reply.text.strip()
                    if text != sent and text.startswith(sent):
                        yield self._delta({"content": text[len(sent) :]})
                        sent = text
                if sent != reply.text.strip():
                    raise PerdureError("The reply changed while it was being sent. Ask for it again.")
            except PerdureError as error:
                yield _event(refusal_of(error).body)
                return
        for index, call in enumerate(self.calls):
            yield self._delta({"tool_calls": [{**_call(call), "index": index}]})
        yield self._delta({}, self._finish_reason(reply), perdure=self._ours(reply))
        if usage:
            yield _event(self._object("chat.completion.chunk", choices=[], usage=_usage(reply)))
        yield "data: [DONE]\n\n"

    def _delta(self, delta: dict[str, object], finish_reason: str | None = None, **more: object) -> str:
        choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
        return _event(self._object("chat.completion.chunk", choices=[choice], **more))

    def _object(self, kind: str, **fields: object) -> dict[str, object]:
        return {"id": self.id, "object": kind, "created": self.created, "model": self.model, **fields}

    def _finish_reason(self, reply: Message) -> str:
        return "length" if REACHED_LIMIT in reply.notice else "tool_calls" if self.calls else "stop"

    def _ours(self, reply: Message) -> dict[str, object]:
        return {"stored": self.kept, "notice": reply.notice}


def _model(name: str) -> dict[str, object]:
    return {"id": name, "object": "model", "created": 0, "owned_by": "perdure"}


def _call(call: ToolCall) -> dict[str, object]:
    function = {"name": call.name, "arguments": call.arguments}
    return {**call.extra, "id": call.id, "type": "function", "function": function}


def _usage(reply: Message) -> dict[str, int]:
    prompt, completion = reply.size.tokens if reply.size else 0, count(reply.text)
    return {"prompt_tokens": prompt, "completion_tokens": completion, "total_tokens": prompt + completion}


def _event(data: object) -> str:
    return f"data: {json.dumps(data)}\n\n"
