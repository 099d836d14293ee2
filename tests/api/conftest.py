import pytest

from support.clients import connected
from support.live_server import live_server
from support.model_server import ModelServer


@pytest.fixture
async def server(tmp_path):
    async with live_server(tmp_path / "data") as running:
        yield running


@pytest.fixture
async def client(server):
    async with connected(server) as opened:
        yield opened


@pytest.fixture
async def model(server):
    with ModelServer("ollama") as mock:
        await server.use(mock)
        await server.entity.models.choose_for_memory(None, enabled=False)
        yield mock
