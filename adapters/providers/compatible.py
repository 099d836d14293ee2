"""Any other OpenAI-compatible server: llama.cpp, Qwen, vLLM and so on."""

import re
from contextlib import suppress
from itertools import pairwise
from urllib.parse import quote

from ...engine.model.errors import NoModelList, ProviderError
from ...engine.ports.providers import ChatRequest, ModelInfo
from .base import Body
from .concessions import Asked
from .endpoint import Endpoint
from .failures import Garbled, Refused, no_list, unknown_model
from .openai_style import OpenAIStyle
from .passed_fields import for_local_server
from .payload import at, count_at, list_at, text_at

# The standard list gives neither a model's type nor its window, so both are read from what there is.
_NOT_FOR_CHAT = re.compile(
    r"embed|rerank|whisper|transcribe|\btts\b|dall-e|gpt-image|moderation|realtime|^(sora|davinci|babbage)-",
    re.IGNORECASE,
)
_NO_LIST = (200, 403, 404, 405, 501)
_WINDOW_FIELDS = ("max_model_len", "context_length", "context_window", "max_context_length")

# Nor does it say which models reason. These do so unseen, and any other is found out by its first answer.
_OPENAI_REASONS = re.compile(r"(o\d|gpt-[5-9])(?!.*-chat)")
_GEMINI_REASONS = re.compile(r"gemini-(2\.5|[3-9]|.*latest)")
_CAN_STOP = re.compile(r"gpt-5\.\d(?!.*-(pro|codex))|gemini-2\.5-flash")


class Compatible(OpenAIStyle):
    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(endpoint)
        self._catalogue: dict[str, object] | None = None

    async def models(self) -> list[ModelInfo]:
        catalogue = await self._refresh()
        names = [name for name in catalogue if name and not _NOT_FOR_CHAT.search(name.rpartition("/")[2])]
        if len(catalogue) == 1:
            return [await self.describe(name) for name in names]
        # Asking a llama.cpp router about each of its models could make it load them all.
        return [ModelInfo(name, self._hosted, _listed_window(catalogue[name])) for name in names]

    async def describe(self, model: str) -> ModelInfo:
        entry = (await self._known()).get(model)
        window = _listed_window(entry)
        if await self._is_llama_cpp():
            window = await self._running_window(model) or _preset_window(entry) or window
        return ModelInfo(model, self._hosted, window)

    async def count(self, request: ChatRequest) -> int | None:
        """llama.cpp only. Whatever fails here is left for the chat itself to report."""
        with suppress(ProviderError):
            if await self._is_llama_cpp():
                root, fetch = self._url.removesuffix("/v1"), self._endpoint.fetch
                chat = await self._with_passed(await self._body(request), Asked(request.passed))
                templated = await fetch(f"{root}/apply-template", chat, words=True)
                body = {"model": request.model, "content": text_at(templated, "prompt"), "add_special": True}
                if body["content"]:
                    tokens = list_at(await fetch(f"{root}/tokenize", body, words=True), "tokens")
                    return len(tokens) if tokens else None
        return None

    async def _refresh(self) -> dict[str, object]:
        try:
            self._catalogue = await self._entries()
        except Refused as refusal:
            if refusal.complaint.status not in _NO_LIST:
                raise
            raise no_list(self._connection, refusal.complaint) from None
        except Garbled:
            raise no_list(self._connection) from None
        return self._catalogue

    async def _entries(self) -> dict[str, object]:
        return {text_at(entry, "id"): entry for entry in await self._list("/models", "data")}

    async def _known(self) -> dict[str, object]:
        """Some servers have no list, or keep it from some keys, and still chat."""
        try:
            return await self._refresh() if self._catalogue is None else self._catalogue
        except NoModelList:
            self._catalogue = {}
            return self._catalogue

    async def _is_llama_cpp(self) -> bool:
        entries = (await self._known()).values()
        return any(text_at(entry, "owned_by") == "llamacpp" or at(entry, "meta") for entry in entries)

    async def _with_passed(self, body: Body, asked: Asked) -> Body:
        local = bool(asked.passed.tools or asked.passed.sampling) and await self._is_llama_cpp()
        return await super()._with_passed(body, for_local_server(asked) if local else asked)

    async def _running_window(self, model: str) -> int | None:
        """Never cached: llama.cpp may have been restarted with another size.

        A router would load the model to answer, which takes longer than a look-up may. It refuses instead.
        """
        with suppress(Refused):
            root = self._url.removesuffix("/v1")
            props = await self._endpoint.fetch(f"{root}/props?model={quote(model)}&autoload=false")
            return count_at(props, "default_generation_settings", "n_ctx")
        return None

    async def _check_served(self, model: str) -> None:
        """llama.cpp with one model answers to any name, even after a restart with another model."""
        if not _only_llama_cpp_model(await self._known()):
            return
        with suppress(NoModelList):
            entry = _only_llama_cpp_model(await self._refresh())
            if entry and model not in (text_at(entry, "id"), *(list_at(entry, "aliases") or ())):
                raise unknown_model(self._connection, model)

    async def _thinks(self, request: ChatRequest) -> bool:
        return _reasons_unseen(request.model) or await super()._thinks(request)

    async def _body(self, request: ChatRequest) -> Body:
        await self._check_served(request.model)
        body = await super()._body(request)
        if not request.think and await self._is_llama_cpp():
            body["chat_template_kwargs"] = {"enable_thinking": False}
        elif not request.think and _reasons_unseen(request.model):
            body["reasoning_effort"] = "none" if _CAN_STOP.search(request.model) else "low"
        if _OPENAI_REASONS.match(request.model):
            body["max_completion_tokens"] = body.pop("max_tokens")
        return body


def _only_llama_cpp_model(catalogue: dict[str, object]) -> object:
    entries = list(catalogue.values())
    return entries[0] if len(entries) == 1 and text_at(entries[0], "owned_by") == "llamacpp" else None


def _reasons_unseen(model: str) -> bool:
    name = model.rpartition("/")[2]
    return bool(_OPENAI_REASONS.match(name) or _GEMINI_REASONS.match(name))


def _preset_window(entry: object) -> int | None:
    """The size that a llama.cpp router will load a model with, which its slots may have to share."""
    words = map(text_at, list_at(entry, "status", "args") or [])
    numbers = {flag: int(value) for flag, value in pairwise(words) if re.fullmatch(r"\d{1,9}", value)}
    slots = numbers.get("--parallel") or numbers.get("-np") or 1
    return (numbers.get("--ctx-size") or numbers.get("-c") or 0) // slots or None


def _listed_window(entry: object) -> int | None:
    return next(filter(None, (count_at(entry, field) for field in _WINDOW_FIELDS)), None)
