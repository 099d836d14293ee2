import pytest

from support.model_server import ModelServer


@pytest.fixture
def hosted():
    """On loopback, but OpenRouter always counts as hosted."""
    with ModelServer("openrouter", default="I see.") as server:
        yield server


@pytest.fixture
def local():
    with ModelServer("ollama", default="I see.") as server:
        yield server
