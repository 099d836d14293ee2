"""Ollama, through its native API: the OpenAI-style one cannot set the window or forbid truncation."""

from contextlib import suppress
from dataclasses import replace
from typing import ClassVar

from ...engine.ports.providers import ChatRequest, ModelInfo
from . import failures
from .answer import Chunk
from .base import Body, HttpProvider, messages
from .concessions import Asked
from .endpoint import Endpoint
from .failures import Refused
from .passed_fields import in_ollama_style
from .payload import at, count_at, list_at, text_at


class Ollama(HttpProvider):
    chat_path = "/api/chat"
    schema_field = "format"
    optional_fields: ClassVar = {"format": r"\bformat\b|schema|grammar", "think": r"\bthink"}

    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(endpoint)
        self._cards: dict[tuple[str, str], object] = {}

    async def models(self) -> list[ModelInfo]:
        described = [await self._describe(tag) for tag in await self._list("/api/tags", "models")]
        return [info for info in described if info]

    async def describe(self, model: str) -> ModelInfo:
        """The window is the trained maximum, since each request says how much of it to load."""
        names = (model.lower(), f"{model.lower()}:latest")
        for tag in await self._list("/api/tags", "models"):
            if text_at(tag, "name").lower() in names and (info := await self._describe(tag)):
                return replace(info, name=model)
        raise failures.unknown_model(self._connection, model)

    async def _describe(self, tag: object) -> ModelInfo | None:
        """None for a model that cannot chat. Older releases need a second request to tell."""
        name = text_at(tag, "name")
        capabilities, window = list_at(tag, "capabilities"), count_at(tag, "details", "context_length")
        if name and not (capabilities and window):
            card = await self._card(name, text_at(tag, "digest"))
            architecture = text_at(card, "model_info", "general.architecture")
            capabilities = capabilities or list_at(card, "capabilities")
            window = window or count_at(card, "model_info", f"{architecture}.context_length")
        if not name or (capabilities and "completion" not in capabilities):
            return None
        sees = "vision" in capabilities if capabilities else None
        tools = "tools" in capabilities if capabilities else None
        hosted = self._hosted or bool(at(tag, "remote_host"))
        return ModelInfo(name, hosted, window, sees=sees, uses_tools=tools)

    async def _card(self, name: str, digest: str) -> object:
        if (name, digest) not in self._cards:
            with suppress(Refused):  # One broken model should not hide the others.
                card = await self._endpoint.fetch(f"{self._url}/api/show", {"model": name})
                self._cards[name, digest] = card
        return self._cards.get((name, digest))

    async def _body(self, request: ChatRequest) -> Body:
        turns = messages(request)
        if request.pictures:
            turns[-1]["images"] = [picture.data for picture in request.pictures]
        body: Body = {
            "model": request.model,
            "messages": turns,
            "stream": True,
            "truncate": False,
            # Left out, thinking is on and can use up the reply. gpt-oss can only be turned down.
            "think": "low" if "gpt-oss" in request.model else False,
            "options": {"num_ctx": request.window, "num_predict": request.max_tokens},
        }
        if request.think:
            del body["think"]
        return body if request.schema is None else body | {"format": dict(request.schema)}

    async def _with_passed(self, body: Body, asked: Asked) -> Body:
        return in_ollama_style(body, asked)

    def _chunk(self, event: object) -> Chunk:
        done = at(event, "done") is True
        return Chunk(
            text=text_at(event, "message", "content"),
            reasoning=text_at(event, "message", "thinking"),
            finish_reason=text_at(event, "done_reason") if done else "",
            prompt_tokens=count_at(event, "prompt_eval_count"),
            reply_tokens=count_at(event, "eval_count"),
            last=done,
        )
