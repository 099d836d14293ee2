"""The `Providers` port over HTTP: the one way in to this package."""

from collections.abc import AsyncGenerator, Callable, Mapping
from dataclasses import dataclass, replace

from ...engine.model.connection import Connection, ProviderKind
from ...engine.model.errors import BadInput, ProviderError
from ...engine.ports.providers import ChatRequest, Finish, ModelInfo, Provider
from .addresses import address_for
from .clients import client_for
from .compatible import Compatible
from .detection import detect
from .endpoint import Endpoint, Patience
from .keys import key_for
from .lmstudio import LMStudio
from .ollama import Ollama
from .openrouter import OpenRouter
from .presets import PRESETS, preset_for
from .vendor import Vendor

_KINDS: dict[ProviderKind, tuple[str, Callable[[Endpoint], Provider]]] = {
    "ollama": ("Ollama", Ollama),
    "lmstudio": ("LM Studio", LMStudio),
    "openrouter": ("OpenRouter", OpenRouter),
    "openai": ("OpenAI-compatible server", Compatible),
    **{kind: (preset.name, Compatible) for kind, preset in PRESETS.items()},
}


class HttpProviders:
    """Keeps one provider for each connection, so that what it learns about its server lasts."""

    def __init__(self, environ: Mapping[str, str], patience: Patience | None = None) -> None:
        self._environ = environ
        self._patience = patience or Patience()
        self._providers: dict[Connection, Provider] = {}
        self._endpoints: dict[Connection, Endpoint] = {}

    def open(self, connection: Connection) -> Provider:
        if connection not in self._providers:
            try:
                endpoint = self.endpoint(connection)
            except BadInput as problem:
                return _Unusable(f"{connection.name} cannot be used. {problem}")
            _, dialect = _KINDS[connection.kind]
            preset = preset_for(endpoint.connection)
            self._providers[connection] = Vendor(endpoint, preset) if preset else dialect(endpoint)
        return self._providers[connection]

    def check(self, connection: Connection) -> Connection:
        if connection.kind not in _KINDS:
            raise BadInput(f"Choose a kind of provider: {', '.join(_KINDS)}.")
        url = address_for(connection.kind, connection.url, self._environ)
        key_for(connection, self._environ)
        name = connection.name.strip() or _KINDS[connection.kind][0]
        key = connection.key.strip()
        variable = "" if key else connection.key_variable.strip()
        return replace(connection, name=name, url=url, key=key, key_variable=variable)

    async def detect(self) -> list[Connection]:
        return await detect(self._environ)

    async def aclose(self) -> None:
        self._providers.clear()
        while self._endpoints:
            await self._endpoints.popitem()[1].client.aclose()

    def endpoint(self, connection: Connection) -> Endpoint:
        """Raises `BadInput` if the connection is unusable."""
        connection = self.check(connection)
        if connection not in self._endpoints:
            keyed = replace(connection, key=key_for(connection, self._environ))
            client = client_for(connection.url, self._environ)
            self._endpoints[connection] = Endpoint(keyed, client, self._patience)
        return self._endpoints[connection]


@dataclass(frozen=True)
class _Unusable:
    """A saved connection that no longer holds up, say because its variable is gone. It fails when used."""

    reason: str

    async def models(self) -> list[ModelInfo]:
        raise ProviderError(self.reason)

    async def describe(self, model: str) -> ModelInfo:
        raise ProviderError(self.reason)

    async def chat(self, request: ChatRequest) -> AsyncGenerator[str | Finish]:
        raise ProviderError(self.reason)
        yield  # Makes this a generator, so that it fails when read, as the others do.
