"""Chromium starts once, so these fixtures, and the tests that use them, share one event loop."""

import threading
from datetime import UTC, datetime, timedelta

import pytest
import pytest_asyncio

from perdure.evals.clock import ManualClock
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


@pytest_asyncio.fixture(loop_scope="session")
async def lived(tmp_path):
    """A server whose person has a facet, and memories that are critical, passing and replaced."""
    clock = ManualClock(datetime(2026, 3, 1, 9, tzinfo=UTC))
    async with live_server(tmp_path / "lived", clock=clock) as running:
        for said in [
            ["I live in Leeds.", "Why does sourdough collapse?"],
            ["I am allergic to sesame. My cat is called Miso.", "Why is sourdough so sticky?"],
            ["I moved to Porto.", "Can sourdough be frozen?"],
            ["The wifi password is otter42 this week.", "Is rye good for sourdough?"],
        ]:
            clock.set(clock.now() + timedelta(days=1))
            await running.tell(*said)
        await running.entity.map.filer.tick()
        yield running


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
