from contextlib import ExitStack
from dataclasses import dataclass, replace

import pytest

from perdure.adapters.providers.registry import HttpProviders
from perdure.engine.model.errors import ProviderError
from perdure.engine.model.turns import Turn
from perdure.engine.ports.providers import ChatRequest, Provider
from support.model_server import KINDS, MODEL, ModelServer


@dataclass
class Chat:
    """One model of one provider, with short ways to ask it something."""

    provider: Provider
    model: str
    server: ModelServer | None = None

    def stream(self, text="Hello!", **changes):
        turns = [Turn("system", "You are brief."), Turn("user", text)]
        request = ChatRequest(self.model, turns, max_tokens=48, window=2048)
        return self.provider.chat(replace(request, **changes))

    async def events(self, text="Hello!", **changes):
        return [event async for event in self.stream(text, **changes)]

    async def say(self, text="Hello!", **changes):
        return "".join((await self.events(text, **changes))[:-1])

    async def failure(self, text="Hello!", **changes):
        with pytest.raises(ProviderError) as caught:
            await self.events(text, **changes)
        return caught.value


@pytest.fixture
async def registry():
    """Makes registries that see only the variables given, and by default probe nothing."""
    made = []

    def make(patience=None, **environ):
        made.append(HttpProviders({"PERDURE_DETECT": "off", **environ}, patience))
        return made[-1]

    yield make
    for providers in made:
        await providers.aclose()


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda kind, **options: stack.enter_context(ModelServer(kind, **options))


@pytest.fixture
def connect(registry):
    def connect(connection, model=MODEL, server=None, **settings):
        return Chat(registry(**settings).open(connection), model, server)

    return connect


@pytest.fixture
def mock(serve, connect):
    def mock(kind, patience=None, **options):
        server = serve(kind, **options)
        return connect(server.connection, server.model, server, patience=patience)

    return mock


@pytest.fixture(params=KINDS)
def chat(request, mock):
    """Each dialect in turn."""
    return mock(request.param)
