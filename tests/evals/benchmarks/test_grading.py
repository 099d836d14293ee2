import pytest

from perdure.adapters.providers.registry import HttpProviders
from perdure.engine.model.errors import ProviderError
from perdure.engine.model.turns import Turn
from perdure.evals.benchmarks.grading import Grader, Model
from perdure.evals.benchmarks.model import Grade, Question
from perdure.evals.replay import START
from support.model_server import ModelServer, Refusal

QUESTION = Question("q", "Which boat?", START, "boats", "A raft", ("a",))


@pytest.fixture
def server():
    with ModelServer("ollama", window=2_048) as server:
        yield server


@pytest.fixture
async def grade(server):
    providers = HttpProviders({"PERDURE_DETECT": "off"})
    model = Model("mock", providers.open(server.connection), server.model)
    yield lambda text: Grader(model, model).grade([Turn("system", "Be kind."), Turn("user", text)], QUESTION)
    await providers.aclose()


async def test_a_prompt_beyond_the_window_is_reported_and_not_sent_to_be_cut(server, grade):
    assert await grade("Row the boat. " * 900) == Grade("", "too long")
    assert server.requests == []


@pytest.mark.slow
async def test_a_busy_provider_is_asked_again(server, grade):
    server.queue(Refusal(429, retry_after=1), "The raft.", "CORRECT")
    assert await grade("Which boat?") == Grade("The raft.", "correct")


async def test_a_failing_provider_stops_the_run_and_is_never_a_wrong_answer(server, grade):
    server.default = Refusal(401)
    with pytest.raises(ProviderError):
        await grade("Which boat?")
