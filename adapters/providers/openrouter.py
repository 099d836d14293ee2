"""OpenRouter, asked to keep prompts private, whole and cached."""

import re
import uuid
from dataclasses import replace
from typing import cast

from ...engine.model.connection import Connection
from ...engine.ports.providers import ChatRequest, ModelInfo, Price
from .answer import Chunk
from .base import Body
from .caching import marked
from .concessions import Asked
from .endpoint import Endpoint
from .openai_style import OpenAIStyle
from .payload import at, count_at, list_at, text_at

# From GPT-5.6, OpenAI's cache marks the last turn unless told not to, and charges for the write.
_MARKS_THE_END = re.compile(r"openai/gpt-(5\.([6-9]|\d\d)|[6-9])")


def data_policy(connection: Connection) -> Body:
    """Hosts that do not collect prompts may still retain them. Only `zdr` rules those out."""
    return {"data_collection": "deny", "zdr": True} if connection.zdr else {"data_collection": "deny"}


class OpenRouter(OpenAIStyle):
    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(endpoint)
        self._catalogue: dict[str, object] = {}
        # Keeps requests with the host that holds the cache, even after the opening turns are trimmed.
        self._session_id = uuid.uuid4().hex

    async def models(self) -> list[ModelInfo]:
        await self._endpoint.fetch(f"{self._url}/key")  # The list itself is served to any key.
        await self._refresh()
        return [_info(name, entry) for name, entry in self._catalogue.items() if name and _writes(entry)]

    async def describe(self, model: str) -> ModelInfo:
        return _info(model, await self._entry(model))

    async def _refresh(self) -> None:
        self._catalogue = {text_at(entry, "id"): entry for entry in await self._list("/models", "data")}

    async def _entry(self, model: str) -> object:
        """Variants such as `:nitro` are not listed, and share their model's entry."""
        if not self._catalogue:
            await self._refresh()
        return self._catalogue.get(model) or self._catalogue.get(model.partition(":")[0])

    async def _thinks(self, request: ChatRequest) -> bool:
        entry = await self._entry(request.model)
        listed = _least_reasoning(entry) if request.think else at(entry, "reasoning", "mandatory")
        return bool(listed) or await super()._thinks(request)

    async def _longest_reply(self, request: ChatRequest) -> int | None:
        most = count_at(await self._entry(request.model), "top_provider", "max_completion_tokens")
        return min(filter(None, (most, await super()._longest_reply(request))), default=None)

    async def _body(self, request: ChatRequest) -> Body:
        body = await super()._body(request)
        if not request.think:
            body |= _least_reasoning(await self._entry(request.model))
        del body["stream_options"]  # Usage always comes.
        body["provider"] = data_policy(self._connection)
        body["plugins"] = [{"id": "context-compression", "enabled": False}]
        body["session_id"] = self._session_id
        if _MARKS_THE_END.search(request.model):
            body["prompt_cache_options"] = {"mode": "explicit"}
        return body

    async def _with_passed(self, body: Body, asked: Asked) -> Body:
        """Others cache unasked. Writing to these caches costs extra, so one-off JSON requests do not."""
        whole, model = await super()._with_passed(body, asked), text_at(body, "model")
        if self.schema_field in body or not ("anthropic/" in model or _MARKS_THE_END.search(model)):
            return whole
        turns = len(list_at(body, "messages") or [])
        return whole | {"messages": marked(cast("list[Body]", whole["messages"]), turns)}

    def _chunk(self, event: object) -> Chunk:
        chunk, cost = super()._chunk(event), at(event, "usage", "cost")
        return replace(chunk, cost=cost) if isinstance(cost, int | float) and 0 <= cost < 1e6 else chunk

    def _without(self, body: Body, fields: frozenset[str]) -> Body:
        """While a schema is sent, insist on a host that follows it rather than one that ignores it."""
        body = super()._without(body, fields)
        if self.schema_field in body:
            body["provider"] = data_policy(self._connection) | {"require_parameters": True}
        return body


def _info(name: str, entry: object) -> ModelInfo:
    windows = (count_at(entry, "context_length"), count_at(entry, "top_provider", "context_length"))
    takes = list_at(entry, "architecture", "input_modalities")
    sees = "image" in takes if takes else None
    parameters = list_at(entry, "supported_parameters")
    tools = "tools" in parameters if parameters else None
    window = min(filter(None, windows), default=None)
    return ModelInfo(name, hosted=True, window=window, price=_price(entry), sees=sees, uses_tools=tools)


def _price(entry: object) -> Price | None:
    """Prices come as strings. A router, whose price depends on its choice, gives -1."""
    try:
        prices = [float(text_at(entry, "pricing", each)) for each in ("prompt", "completion")]
    except ValueError:
        return None
    return Price(*prices) if all(0 <= each < 1 for each in prices) else None


def _writes(entry: object) -> bool:
    return "text" in (list_at(entry, "architecture", "output_modalities") or ["text"])


def _least_reasoning(entry: object) -> Body:
    """Reasoning is billed and can use up the reply, so it is off wherever it can be."""
    if at(entry, "reasoning", "mandatory"):
        return {"reasoning": {"effort": "low"}}
    if at(entry, "reasoning") or "reasoning" in (list_at(entry, "supported_parameters") or []):
        return {"reasoning": {"effort": "none"}}
    return {}
