"""Chromium starts once, so these fixtures, and the tests that use them, share one event loop."""

import threading

import pytest
import pytest_asyncio

from support.browser import chromium, device
from support.live_server import live_server
from support.model_server import ModelServer


@pytest_asyncio.fixture(loop_scope="session")
async def server(tmp_path):
    async with live_server(tmp_path / "data") as running:
        yield running


@pytest_asyncio.fixture(loop_scope="session")
async def model(server):
    """A local model that the server is using."""
    with ModelServer("ollama") as mock:
        await server.use(mock)
        yield mock


@pytest.fixture
def gate():
    """Holds a scripted reply half way until it is set."""
    return threading.Event()


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    async with chromium() as launched:
        yield launched


@pytest_asyncio.fixture(loop_scope="session")
async def page(browser):
    async with device(browser) as opened:
        yield opened
