"""Finding the providers a person already has: servers that are running, and keys in the environment."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from ...engine.model.connection import Connection, ProviderKind
from ...engine.model.errors import BadInput, ProviderError
from .addresses import LM_STUDIO_PORT, OPENROUTER, address_for, tidy
from .clients import client_for
from .endpoint import Endpoint, Patience
from .payload import at
from .presets import PRESETS

PROBE_SECONDS = 1.5
_LLAMA_CPP_PORTS = (8080, 9931)
_QWEN = "https://dashscope-intl.aliyuncs.com/compatible-mode/v1"


@dataclass(frozen=True)
class _Signature:
    """A page that gives a server away by its shape. Ports and statuses prove nothing."""

    name: str
    kind: ProviderKind
    path: str
    field: str


# Most telling first: Ollama and LM Studio also serve the OpenAI-style list, and llama.cpp mimics Ollama's.
_SIGNATURES = (
    _Signature("llama.cpp", "openai", "/props", "default_generation_settings"),
    _Signature("LM Studio", "lmstudio", "/api/v1/models", "models"),
    _Signature("LM Studio", "lmstudio", "/api/v0/models", "data"),
    _Signature("Ollama", "ollama", "/api/tags", "models"),
    _Signature("OpenAI-compatible server", "openai", "/v1/models", "data"),
)


async def detect(environ: Mapping[str, str]) -> list[Connection]:
    servers = await asyncio.gather(*(_identify(url, environ) for url in addresses_to_probe(environ)))
    return list(_named_apart([*filter(None, servers), *_key_offers(environ)]))


def addresses_to_probe(environ: Mapping[str, str]) -> list[str]:
    listed = environ.get("PERDURE_DETECT", "").strip()
    if listed.lower() == "off":
        return []
    found: list[str] = []
    for typed in listed.replace(",", " ").split() if listed else _usual_addresses(environ):
        with suppress(BadInput):
            found.append(tidy(typed).removesuffix("/v1"))
    return list(dict.fromkeys(found))


def _usual_addresses(environ: Mapping[str, str]) -> Iterator[str]:
    with suppress(BadInput):
        ollama = address_for("ollama", "", environ)
        # `OLLAMA_HOST` may name another of the person's machines, but also Ollama's hosted service.
        if not f".{urlsplit(ollama).hostname}".endswith(".ollama.com"):
            yield ollama
    for port in (LM_STUDIO_PORT, *_LLAMA_CPP_PORTS):
        yield f"http://127.0.0.1:{port}"


async def _identify(url: str, environ: Mapping[str, str]) -> Connection | None:
    """No key is sent, since nothing is known yet about what is listening."""
    with suppress(BadInput):
        async with client_for(url, environ) as client:
            endpoint = Endpoint(Connection(url, "openai", url), client, Patience())
            matches = await asyncio.gather(*(_matches(endpoint, signature) for signature in _SIGNATURES))
        for signature, matched in zip(_SIGNATURES, matches, strict=True):
            if matched:
                base = f"{url}/v1" if signature.kind == "openai" else url
                return Connection(signature.name, signature.kind, base)
    return None


async def _matches(endpoint: Endpoint, signature: _Signature) -> bool:
    with suppress(ProviderError, TimeoutError):
        async with asyncio.timeout(PROBE_SECONDS):
            body = await endpoint.fetch(endpoint.connection.url + signature.path)
        return isinstance(at(body, signature.field), list | dict)
    return False


def _key_offers(environ: Mapping[str, str]) -> Iterator[Connection]:
    for name, kind, address, variables in _services(environ):
        if variable := next((each for each in variables if environ.get(each, "").strip()), None):
            with suppress(BadInput):
                yield Connection(name, kind, address_for(kind, address, environ), key_variable=variable)


def _services(environ: Mapping[str, str]) -> Iterator[tuple[str, ProviderKind, str, tuple[str, ...]]]:
    """The name, kind and address of each, and the variables that may hold its key."""
    router = environ.get("OPENROUTER_BASE_URL", "").strip() or OPENROUTER
    yield "OpenRouter", "openrouter", router, ("OPENROUTER_API_KEY",)
    for kind, preset in PRESETS.items():
        # OpenAI's variables are also how people name any compatible server, so there the address decides.
        yield (
            preset.name,
            "openai" if kind == "openai-api" else kind,
            preset.address(environ),
            preset.key_variables,
        )
    yield "Qwen", "openai", environ.get("DASHSCOPE_BASE_URL", "").strip() or _QWEN, ("DASHSCOPE_API_KEY",)


def _named_apart(connections: list[Connection]) -> Iterator[Connection]:
    taken: set[str] = set()
    for connection in connections:
        if connection.name in taken:
            connection = replace(connection, name=f"{connection.name} ({urlsplit(connection.url).netloc})")
        taken.add(connection.name)
        yield connection
