"""The hosted vendors that a key alone connects: where each is, and how it lists its models."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from ...engine.model.connection import Connection, ProviderKind
from ...engine.ports.providers import ModelInfo
from .payload import at, count_at, list_at, text_at

# OpenAI's list gives only names. These take no plain chat, or answer only on its Responses API.
_OPENAI_NOT_FOR_CHAT = re.compile(
    r"\b(audio|image|live|instruct|pro|codex|research|computer-use"
    r"|cyber|daybreak|rosalind|law|healthcare|davinci|babbage)\b"
)
# The first that matches counts. Where the prompt has a lower limit of its own, it is that.
_OPENAI_WINDOWS = (
    (r"gpt-3\.5", 16_385),
    (r"gpt-4(-0\d{3})?$", 8_192),
    (r"gpt-4\.1", 1_000_000),
    (r"(chat)?gpt-4(o|-turbo)|o1-(mini|preview)|gpt-5.*-chat", 128_000),
    (r"o[134]\b", 200_000),
    (r"gpt-5", 272_000),
)
# Gemini makes speech, pictures and music by the same method as text.
_GEMINI_NOT_FOR_CHAT = re.compile(r"\b(tts|image|banana|audio|live|lyria|computer-use|deep-research)\b")


def _openai_model(entry: object) -> ModelInfo | None:
    name = text_at(entry, "id")
    family = name.removeprefix("ft:").partition(":")[0]
    window = next((size for pattern, size in _OPENAI_WINDOWS if re.match(pattern, family)), None)
    return None if _OPENAI_NOT_FOR_CHAT.search(family) else ModelInfo(name, True, window)


def _anthropic_model(entry: object) -> ModelInfo | None:
    sees = _flag(entry, "capabilities", "image_input", "supported")
    return ModelInfo(text_at(entry, "id"), True, count_at(entry, "max_input_tokens"), sees=sees)


def _gemini_model(entry: object) -> ModelInfo | None:
    name = text_at(entry, "name").removeprefix("models/")
    methods = list_at(entry, "supportedGenerationMethods") or []
    if "generateContent" not in methods or _GEMINI_NOT_FOR_CHAT.search(name):
        return None
    return ModelInfo(name, True, count_at(entry, "inputTokenLimit"))


def _mistral_model(entry: object) -> ModelInfo | None:
    if _flag(entry, "capabilities", "completion_chat") is False or at(entry, "archived"):
        return None
    sees, tools = (_flag(entry, "capabilities", name) for name in ("vision", "function_calling"))
    window = count_at(entry, "max_context_length")
    return ModelInfo(text_at(entry, "id"), True, window, sees=sees, uses_tools=tools)


def _flag(entry: object, *path: str) -> bool | None:
    found = at(entry, *path)
    return found if isinstance(found, bool) else None


@dataclass(frozen=True)
class Listing:
    """A vendor's own list of models. The defaults are OpenAI's."""

    model: Callable[[object], ModelInfo | None]
    """What an entry says, or None if that model cannot chat."""
    path: str = "/v1/models"
    entries: str = "data"
    query: Mapping[str, str] = field(default_factory=dict[str, str])
    cursor: tuple[str, str] | None = None
    """The field of one page that names the next, and the parameter that takes it."""
    headers: Mapping[str, str] | None = None
    """In place of a bearer token. `{key}` stands for the key."""


@dataclass(frozen=True)
class Preset:
    name: str
    root: str
    chat_base: str
    """Where its OpenAI-compatible API is, under the root."""
    key_variables: tuple[str, ...]
    address_variables: tuple[str, ...]
    listing: Listing

    def address(self, environ: Mapping[str, str]) -> str:
        given = (environ.get(name, "").strip() for name in self.address_variables)
        return next(filter(None, given), self.root)


PRESETS: dict[ProviderKind, Preset] = {
    "openai-api": Preset(
        "OpenAI",
        "https://api.openai.com",
        "/v1",
        ("OPENAI_API_KEY",),
        ("OPENAI_BASE_URL",),
        Listing(_openai_model),
    ),
    "anthropic": Preset(
        "Anthropic",
        "https://api.anthropic.com",
        "/v1",
        ("ANTHROPIC_API_KEY",),
        ("ANTHROPIC_BASE_URL",),
        Listing(
            _anthropic_model,
            query={"limit": "1000"},
            cursor=("last_id", "after_id"),
            headers={"x-api-key": "{key}", "anthropic-version": "2023-06-01"},
        ),
    ),
    "gemini": Preset(
        "Gemini",
        "https://generativelanguage.googleapis.com",
        "/v1beta/openai",
        ("GEMINI_API_KEY", "GOOGLE_API_KEY"),
        ("GEMINI_BASE_URL", "GOOGLE_GEMINI_BASE_URL"),
        Listing(
            _gemini_model,
            path="/v1beta/models",
            entries="models",
            query={"pageSize": "1000"},
            cursor=("nextPageToken", "pageToken"),
            headers={"x-goog-api-key": "{key}"},
        ),
    ),
    "mistral": Preset(
        "Mistral",
        "https://api.mistral.ai",
        "/v1",
        ("MISTRAL_API_KEY",),
        ("MISTRAL_BASE_URL",),
        Listing(_mistral_model),
    ),
}


def preset_for(connection: Connection) -> Preset | None:
    """By its kind, or by its address if it was connected as a compatible server."""
    if connection.kind != "openai":
        return PRESETS.get(connection.kind)
    host = urlsplit(connection.url).hostname
    return next((each for each in PRESETS.values() if urlsplit(each.root).hostname == host), None)
