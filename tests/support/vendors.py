"""Loopback imitations of the vendors that have presets.

The lists follow the types in their own clients: openai 3.76.1, anthropic 2.25.0, google-genai 3.12.0 and
mistralai 3.14.0. Those that come in pages give one model a page, whatever size was asked for.
"""

from urllib.parse import parse_qsl, urlsplit

from perdure.engine.model.connection import Connection

from .model_server import ModelServer, Raw


def _openai(name):
    return {"id": name, "object": "model", "created": 1_750_000_000, "owned_by": "system"}


def _anthropic(name, window):
    facts = {"type": "model", "created_at": "2026-02-01T00:00:00Z", "lifecycle": "active"}
    return facts | {
        "id": name,
        "display_name": name.title(),
        "max_input_tokens": window,
        "max_tokens": 64_000,
    }


def _gemini(name, window, method="generateContent"):
    return {"name": f"models/{name}", "inputTokenLimit": window, "supportedGenerationMethods": [method]}


def _mistral(name, window, **can):
    can = {"completion_chat": False, "function_calling": False, "vision": False} | can
    return {"id": name, "object": "model", "type": "base", "capabilities": can, "max_context_length": window}


WINDOWS = {
    "openai-api": {"gpt-4o-mini": 128_000, "gpt-4": 8_192, "ft:gpt-4o:acme-pro::1": 128_000, "gpt-99": None},
    "anthropic": {"claude-opus-4-6": 1_000_000, "claude-haiku-4-5": 200_000},
    "gemini": {"gemini-2.5-pro": 1_048_576, "gemma-3-27b-it": 131_072},
    "mistral": {"mistral-small-latest": 131_072, "codestral-latest": 256_000},
}
"""The models that can chat."""

_NOT_CHAT = "text-embedding-3-small tts-1 gpt-image-1 gpt-5-pro gpt-5-codex gpt-3.5-turbo-instruct gpt-audio"
_LISTS = {
    "openai-api": [_openai(name) for name in [*WINDOWS["openai-api"], *_NOT_CHAT.split()]],
    "anthropic": [_anthropic(*each) for each in WINDOWS["anthropic"].items()],
    "gemini": [
        _gemini("aqa", 7_168, "generateAnswer"),
        _gemini("gemini-2.5-flash-image", 32_768),
        _gemini("veo-3.0-generate-001", 480, "predictLongRunning"),
        *(_gemini(*each) for each in WINDOWS["gemini"].items()),
    ],
    "mistral": [
        _mistral("mistral-ocr-latest", 16_384, ocr=True),
        _mistral("mistral-small-latest", 131_072, completion_chat=True, function_calling=True, vision=True),
        _mistral("codestral-latest", 256_000, completion_chat=True),
    ],
}


class VendorServer(ModelServer):
    """`url` is the address that the vendor's own client would be given."""

    def __init__(self, vendor, key="vendor-key-0123456789"):
        super().__init__("openai", models=WINDOWS[vendor], key=key, name=f"Mock {vendor}")
        self.vendor = vendor
        if vendor == "gemini":
            self._dialect.chat_path = "/v1beta/openai/chat/completions"

    @property
    def url(self):
        return super().url if self.vendor == "openai-api" else super().url.removesuffix("/v1")

    @property
    def connection(self):
        return Connection(self.name, self.vendor, self.url, self.key)

    def _answer(self, call, body):
        address = urlsplit(call.path)
        if address.path != ("/v1beta/models" if self.vendor == "gemini" else "/v1/models"):
            return super()._answer(call, body)
        self.calls.append(call)
        page = {"anthropic": self._anthropic_page, "gemini": self._gemini_page}.get(self.vendor, self._page)
        return page(_LISTS[self.vendor], call.headers, dict(parse_qsl(address.query)))

    def _page(self, models, headers, query):
        if headers.get("authorization") != f"Bearer {self.key}":
            return Raw({"detail": "Unauthorized"}, 401)
        return Raw({"object": "list", "data": models})

    def _anthropic_page(self, models, headers, query):
        if headers.get("x-api-key") != self.key:
            return Raw(
                {"type": "error", "error": {"type": "authentication_error", "message": "invalid"}}, 401
            )
        if "anthropic-version" not in headers:
            return Raw({"type": "error", "error": {"message": "anthropic-version: header is required"}}, 400)
        place = [None, *(each["id"] for each in models)].index(query.get("after_id"))
        model, more = models[place], place + 1 < len(models)
        return Raw({"data": [model], "has_more": more, "first_id": model["id"], "last_id": model["id"]})

    def _gemini_page(self, models, headers, query):
        if "authorization" in headers:
            return Raw({"error": {"code": 401, "message": "Expected OAuth 2 access token."}}, 401)
        if headers.get("x-goog-api-key") != self.key:
            return Raw({"error": {"code": 400, "message": "API key not valid."}}, 400)
        place = int(query.get("pageToken", 0))
        following = {"nextPageToken": str(place + 1)} if place + 1 < len(models) else {}
        return Raw({"models": [models[place]], **following})
