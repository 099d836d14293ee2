"""LM Studio: OpenAI-style chat, with its own lists to tell a model's type and real window."""

from contextlib import suppress

from ...engine.ports.providers import ChatRequest, ModelInfo
from . import failures
from .base import Body
from .concessions import Asked
from .failures import NoSuchPage
from .openai_style import OpenAIStyle
from .passed_fields import for_local_server
from .payload import at, count_at, list_at, text_at

# A model that loads on demand commonly gets this much, whatever its maximum.
UNLOADED_WINDOW = 4096


class LMStudio(OpenAIStyle):
    chat_path = "/v1/chat/completions"

    async def models(self) -> list[ModelInfo]:
        return [
            ModelInfo(name, self._hosted, _window(entry), sees=_sees(entry), uses_tools=_uses_tools(entry))
            for entry in await self._entries()
            if (name := text_at(entry, "key") or text_at(entry, "id"))
            and not text_at(entry, "type").startswith("embedding")
        ]

    async def describe(self, model: str) -> ModelInfo:
        """Never cached: the window changes whenever the model is loaded or unloaded."""
        for info in await self.models():
            if info.name == model:
                return info
        raise failures.unknown_model(self._connection, model)

    async def _entries(self) -> list[object]:
        """From the newest list that this release has."""
        with suppress(NoSuchPage):
            return await self._list("/api/v1/models", "models")
        with suppress(NoSuchPage):
            return await self._list("/api/v0/models", "data")
        return await self._list("/v1/models", "data")

    async def _body(self, request: ChatRequest) -> Body:
        await self.describe(request.model)  # Or another model might answer under this one's name.
        return await super()._body(request) | ({} if request.think else {"reasoning_effort": "none"})

    async def _with_passed(self, body: Body, asked: Asked) -> Body:
        return await super()._with_passed(body, for_local_server(asked))


def _uses_tools(entry: object) -> bool | None:
    """A model that was not trained for tools is told of them in words, and may manage."""
    return at(entry, "capabilities", "trained_for_tool_use") is True or None


def _sees(entry: object) -> bool | None:
    """The newest list has a capability for it, and the one before a type."""
    vision = at(entry, "capabilities", "vision")
    return vision if isinstance(vision, bool) else {"vlm": True, "llm": False}.get(text_at(entry, "type"))


def _window(entry: object) -> int:
    instances = list_at(entry, "loaded_instances") or []
    loaded = [count_at(instance, "config", "context_length") for instance in instances]
    loaded.append(count_at(entry, "loaded_context_length"))
    unloaded = min(UNLOADED_WINDOW, count_at(entry, "max_context_length") or UNLOADED_WINDOW)
    return min(filter(None, loaded), default=unloaded)
