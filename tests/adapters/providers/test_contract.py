"""What holds for every provider whatever its model says, so real servers are held to it too."""

import json

import pytest

from perdure.engine.model.errors import ContextOverflow
from perdure.engine.model.passing import Passed, Step, ToolCall
from perdure.engine.model.turns import Turn
from perdure.engine.ports.providers import ChatRequest, Finish
from support.model_server import KINDS
from support.real_models import DEFAULT_WINDOW, real_llama_cpp, real_ollama

SCHEMA = {
    "type": "object",
    "properties": {"sweet": {"type": "boolean"}},
    "required": ["sweet"],
    "additionalProperties": False,
}


@pytest.fixture(scope="module")
def ollama():
    with real_ollama() as running:
        yield running


@pytest.fixture(scope="module")
def llama_cpp():
    with real_llama_cpp() as running:
        yield running


REAL = [pytest.param(f"real {name}", marks=pytest.mark.live) for name in ("ollama", "llama_cpp")]


@pytest.fixture(params=[*KINDS, *REAL])
def chat(request, mock, connect):
    if request.param in KINDS:
        return mock(request.param, window=8192, default='{"sweet": true}')
    return connect(*request.getfixturevalue(request.param.removeprefix("real ")))


async def test_only_chat_models_are_listed(chat):
    assert [model.name for model in await chat.provider.models()] == [chat.model]


async def test_a_model_is_described_with_its_window_and_whereabouts(chat):
    kind = chat.server and chat.server.kind
    info = await chat.provider.describe(chat.model)
    assert info.window == (None if kind == "openai" else 8192)
    assert info.hosted is (kind == "openrouter")
    assert [info] == await chat.provider.models()


async def test_an_answer_is_pieces_then_one_finish_with_usage(chat):
    *pieces, finish = await chat.events("Name three fruits.")
    assert len(pieces) > 1
    assert all(isinstance(piece, str) and piece for piece in pieces)
    assert isinstance(finish, Finish)
    assert 5 < finish.prompt_tokens < 60
    assert 1 < finish.reply_tokens <= 48


async def test_earlier_turns_in_any_script_reach_the_model(chat):
    earlier = [Turn("user", "แมวของฉัน 在北京 🐈\u2028" * 5), Turn("assistant", "Noted.")]
    system, last = Turn("system", "You are brief."), Turn("user", "Hello!")
    short = (await chat.events(turns=[system, last], max_tokens=4))[-1]
    long = (await chat.events(turns=[system, *earlier, last], max_tokens=4))[-1]
    assert long.prompt_tokens > short.prompt_tokens + 40


async def test_a_prompt_beyond_a_servers_default_window_is_not_cut(chat):
    tokens = 4500 if chat.server else DEFAULT_WINDOW + 20
    finish = (await chat.events("the cat sat " * (tokens // 3) + "Say hello.", window=8192, max_tokens=8))[-1]
    assert finish.prompt_tokens > tokens


async def test_a_prompt_that_does_not_fit_overflows_and_the_next_one_works(chat):
    assert isinstance(await chat.failure("the cat sat " * 4000), ContextOverflow)
    assert await chat.say(max_tokens=4)


async def test_a_schema_gives_json(chat):
    assert json.loads(await chat.say("Is honey sweet? Answer in JSON.", schema=SCHEMA)).keys() == {"sweet"}


async def test_an_unknown_model_is_refused_with_advice(chat):
    assert "pick another" in str(await chat.failure(model="absent")).lower()


async def test_an_abandoned_answer_does_not_block_the_next(chat):
    stream = chat.stream("Tell me a long story.")
    assert await anext(stream)
    await stream.aclose()
    assert await chat.say(max_tokens=4)


@pytest.mark.parametrize("chat", ["llamacpp", REAL[1]], indirect=True)
async def test_llama_cpp_counts_a_prompt_beforehand_as_it_will_report_it(chat):
    turns = [Turn("user", "Add 1,024.5 to แมว 🐈")]
    counted = await chat.provider.count(ChatRequest(chat.model, turns, max_tokens=4, window=2048))
    assert counted == (await chat.events(turns=turns, max_tokens=4))[-1].prompt_tokens


@pytest.mark.parametrize("chat", REAL, indirect=True)
async def test_a_real_model_reports_running_into_the_limit(chat):
    finish = (await chat.events("Tell me a long story.", max_tokens=4))[-1]
    assert finish.hit_limit
    assert finish.reply_tokens == 4


@pytest.mark.parametrize("chat", REAL, indirect=True)
async def test_a_real_model_without_tools_answers_in_words_and_is_shown_their_results(chat):
    """Ollama refuses the tools, and llama.cpp leaves them out without a word."""
    tools = [{"type": "function", "function": {"name": "taste", "parameters": SCHEMA}}]
    steps = [
        Step("assistant", calls=[ToolCall("call_1", "taste", '{"sweet": true}')]),
        Step("tool", "the cat sat " * 40, call_id="call_1"),
    ]
    *words, first = await chat.events(passed=Passed(tools), max_tokens=4)
    *more, second = await chat.events(passed=Passed(tools, steps=steps), max_tokens=4)
    assert words
    assert more
    assert first.calls == second.calls == ()
    assert second.prompt_tokens > first.prompt_tokens + 120


@pytest.mark.parametrize("chat", REAL, indirect=True)
async def test_a_real_model_keeps_to_a_clients_format_and_stop(chat):
    shape = {"type": "json_schema", "json_schema": {"name": "taste", "schema": SCHEMA}}
    passed = Passed(response_format=shape, sampling={"temperature": 0, "seed": 1, "repetition_penalty": 1.1})
    assert json.loads(await chat.say("Is honey sweet? Answer in JSON.", passed=passed)).keys() == {"sweet"}
    whole = await chat.say("Name three fruits.", max_tokens=8)
    last = whole.split()[-1]
    stopped = await chat.say("Name three fruits.", max_tokens=8, passed=Passed(stop=[last]))
    assert stopped.strip() == whole.partition(last)[0].strip()


@pytest.mark.live
async def test_a_real_ollama_overflows_rather_than_dropping_earlier_turns(ollama, connect):
    earlier = [Turn("user", "the cat sat " * 100), Turn("assistant", "Noted.")] * 10
    turns = [Turn("system", "You are brief."), *earlier, Turn("user", "Hello!")]
    assert isinstance(await connect(*ollama).failure(turns=turns), ContextOverflow)


@pytest.mark.live
@pytest.mark.parametrize("server", ["ollama", "llama_cpp"])
async def test_a_real_server_is_detected(server, request, registry):
    connection, _ = request.getfixturevalue(server)
    assert await registry(PERDURE_DETECT=connection.url).detect() == [connection]
