"""Ollama, through its native API: the OpenAI-style one cannot set the window or forbid truncation."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import ClassVar

from ...engine.model.errors import ProviderError
from ...engine.ports.providers import ChatRequest, ModelInfo
from . import failures
from .answer import Chunk
from .base import Body, HttpProvider, messages
from .concessions import Asked
from .endpoint import Endpoint
from .failures import Refused
from .passed_fields import in_ollama_style
from .payload import at, count_at, list_at, text_at
from .room import prompt_size

# Signs that a model's thinking can be turned off: in its own template, or by one that is built into Ollama.
_SWITCH = re.compile(r"\.Think\b|enable_thinking|^RENDERER (?!.*think)", re.MULTILINE)


class Ollama(HttpProvider):
    chat_path = "/api/chat"
    schema_field = "format"
    optional_fields: ClassVar = {"format": r"\bformat\b|schema|grammar", "think": r"\bthink"}

    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(endpoint)
        self._cards: dict[tuple[str, str], object] = {}
        self._thinkers: dict[str, tuple[str, str] | None] = {}
        """For each model that was listed, which card is its own if it can think."""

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
        thinks = "thinking" in (capabilities or ())
        self._thinkers[_short(name)] = (name, text_at(tag, "digest")) if thinks else None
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

    async def _thinker(self, model: str) -> tuple[str, str] | None:
        if _short(model) not in self._thinkers:
            with suppress(ProviderError):  # The request itself will say what is wrong.
                await self.describe(model)
        return self._thinkers.get(_short(model))

    async def _thinks(self, request: ChatRequest) -> bool:
        allowed = request.think and await self._thinker(request.model) is not None
        known = "gpt-oss" in request.model or await super()._thinks(request)
        return allowed or known or await self._unopened(request)

    async def _unopened(self, request: ChatRequest) -> bool:
        """`think: false` also turns off Ollama's parser, though it may not stop the model thinking."""
        if (seen := self._habit(request).unopened) is not None:
            return seen
        if request.think or "gpt-oss" in request.model or not (thinker := await self._thinker(request.model)):
            return False
        card = await self._card(*thinker)
        return not _SWITCH.search(f"{text_at(card, 'template')}\n{text_at(card, 'modelfile')}")

    async def _longest_reply(self, request: ChatRequest) -> int:
        """Within the window that is loaded, since asking for another reloads the model."""
        return request.window - prompt_size(request)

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
        if request.think or (self._habit(request).unopened and request.schema is None):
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


def _short(model: str) -> str:
    return model.lower().removesuffix(":latest")
