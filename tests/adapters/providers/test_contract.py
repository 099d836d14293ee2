"""What holds for every provider whatever its model says, so a real Ollama is held to it too."""

import json

import pytest

from perdure.engine.model.errors import ContextOverflow
from perdure.engine.model.turns import Turn
from perdure.engine.ports.providers import Finish
from support.model_server import KINDS
from support.real_models import real_ollama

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


@pytest.fixture(params=[*KINDS, pytest.param("real ollama", marks=pytest.mark.live)])
def chat(request, mock, connect):
    if request.param in KINDS:
        return mock(request.param, window=8192, default='{"sweet": true}')
    return connect(*request.getfixturevalue("ollama"))


async def test_only_chat_models_are_listed(chat):
    assert [model.name for model in await chat.provider.models()] == [chat.model]


async def test_a_model_is_described_with_its_window_and_whereabouts(chat):
    kind = chat.server.kind if chat.server else "ollama"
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
    short = (await chat.events(turns=[system, last]))[-1]
    long = (await chat.events(turns=[system, *earlier, last]))[-1]
    assert long.prompt_tokens > short.prompt_tokens + 40


async def test_a_prompt_beyond_a_servers_default_window_is_not_cut(chat):
    finish = (await chat.events("the cat sat " * 1500 + "Say hello.", window=8192, max_tokens=8))[-1]
    assert finish.prompt_tokens > 4500


async def test_a_prompt_that_does_not_fit_overflows_and_the_next_one_works(chat):
    assert isinstance(await chat.failure("the cat sat " * 4000), ContextOverflow)
    assert await chat.say()


async def test_a_schema_gives_json(chat):
    assert json.loads(await chat.say("Is honey sweet? Answer in JSON.", schema=SCHEMA)).keys() == {"sweet"}


async def test_an_unknown_model_is_refused_with_advice(chat):
    assert "pick another" in str(await chat.failure(model="absent")).lower()


async def test_an_abandoned_answer_does_not_block_the_next(chat):
    stream = chat.stream("Tell me a long story.")
    assert await anext(stream)
    await stream.aclose()
    assert await chat.say()


@pytest.mark.live
async def test_a_real_model_reports_running_into_the_limit(ollama, connect):
    finish = (await connect(*ollama).events("Tell me a long story.", max_tokens=4))[-1]
    assert finish.hit_limit
    assert finish.reply_tokens == 4


@pytest.mark.live
async def test_a_real_ollama_overflows_rather_than_dropping_earlier_turns(ollama, connect):
    earlier = [Turn("user", "the cat sat " * 100), Turn("assistant", "Noted.")] * 10
    turns = [Turn("system", "You are brief."), *earlier, Turn("user", "Hello!")]
    assert isinstance(await connect(*ollama).failure(turns=turns), ContextOverflow)


@pytest.mark.live
async def test_a_real_ollama_is_detected(ollama, registry):
    connection, _ = ollama
    assert await registry(PERDURE_DETECT=connection.url).detect() == [connection]
