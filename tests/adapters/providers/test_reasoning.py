"""Models that reason have room for it, and it stays out of their answers."""

import json
from contextlib import ExitStack

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perdure.adapters.providers.thinking import ThinkFilter
from perdure.engine.language.thinking import split_unopened
from support.model_server import DEFAULT_REPLY, KINDS, Raw, Refusal, Reply
from support.thinkers import AlwaysThinking, Thinker, limit_of

SCHEMA, FACT = {"type": "object"}, '{"facts": ["one", "two"]}'
WIDE = {"window": 16_384}


@pytest.fixture
def start(connect):
    with ExitStack() as stack:
        yield lambda server: connect(stack.enter_context(server).connection, server.model, server)


def limits(chat):
    return [limit_of(body) for body in chat.server.requests]


def sse(*events):
    return Raw("".join(f"data: {json.dumps(event)}\n\n" for event in events))


@pytest.mark.parametrize(
    ("model", "effort"),
    [
        ("o3-mini", "low"),
        ("gpt-5-mini", "low"),
        ("gpt-5.2", "none"),
        ("models/gemini-2.5-pro", "low"),
        ("gemini-2.5-flash", "none"),
        ("gemini-3-flash-preview", "low"),
    ],
)
async def test_openai_and_gemini_answer_at_the_first_request(start, model, effort):
    chat = start(Thinker("openai", model))
    assert await chat.say() == await chat.say(think=True) == DEFAULT_REPLY
    assert [body.get("reasoning_effort") for body in chat.server.requests] == [effort, None]


async def test_a_refused_effort_is_dropped_and_the_room_stays(start):
    chat = start(Thinker("openai", "gpt-5.2"))
    chat.server.queue(Refusal(400, "Unsupported value: 'reasoning_effort' does not support 'none'."))
    assert await chat.say() == DEFAULT_REPLY
    assert "reasoning_effort" not in chat.server.requests[1]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("schema", [None, SCHEMA])
async def test_a_model_that_nothing_marks_is_given_room_once_it_runs_out(start, kind, schema):
    chat = start(Thinker(kind, "my-deployment", default=FACT))
    assert [await chat.say(schema=schema, **WIDE) for _ in range(2)] == [FACT, FACT]
    assert limits(chat) == [48, 8_240, 8_240]


async def test_json_that_thinking_cut_short_is_asked_for_again(start):
    chat = start(Thinker("ollama", "any", tokens=46, default=FACT))
    assert await chat.say(schema=SCHEMA) == FACT


async def test_long_thinking_gets_more_room_but_not_without_end(start):
    chat = start(Thinker("openai", "o3", tokens=20_000))
    assert await chat.say() == DEFAULT_REPLY
    chat.server.tokens = 50_000
    assert "whole reply thinking" in str(await chat.failure())
    assert limits(chat) == [8_240, 32_816] * 2


async def test_the_room_stays_within_what_the_server_accepts(start):
    chat = start(Thinker("openai", "gemini-2.5-pro"))
    chat.server.most = 8_192
    assert await chat.say() == DEFAULT_REPLY


async def test_openrouter_lists_who_must_reason_and_for_how_long(start):
    chat = start(Thinker("openrouter", "google/gemini-2.5-pro"))
    facts = {"reasoning": {"mandatory": True}, "top_provider": {"max_completion_tokens": 5_000}}
    chat.server.routes["/api/v1/models"] = Raw({"data": [{"id": chat.model, **facts}]})
    assert await chat.say() == DEFAULT_REPLY
    assert limits(chat) == [5_000]


async def test_an_attempt_that_came_to_nothing_is_counted(mock):
    def answer(text, reason, tokens, cost):
        choices = [{"delta": {"content": text}, "finish_reason": reason}]
        return sse({"choices": choices, "usage": {"completion_tokens": tokens, "cost": cost}})

    chat = mock("openrouter")
    chat.server.queue(answer("", "length", 48, 0.25), answer("Hi", "stop", 100, 0.5))
    finish = (await chat.events())[-1]
    assert (finish.reply_tokens, finish.cost) == (148, 0.75)


async def test_the_answer_cannot_take_the_room(start):
    chat = start(Thinker("openai", "o3", default="cat " * 500))
    *pieces, finish = await chat.events()
    assert finish.hit_limit
    assert 40 < len(pieces) < 56


async def test_an_ollama_model_that_always_thinks_shows_only_its_answer(start):
    chat = start(AlwaysThinking())
    for _ in range(2):
        heard = []
        assert await chat.say(hear_thinking=heard.append, **WIDE) == DEFAULT_REPLY
        assert "".join(heard).split() == ["wombat"] * 3_000
    assert [body.get("think") for body in chat.server.requests] == [False, None]
    assert {body["options"]["num_ctx"] for body in chat.server.requests} == {16_384}


async def test_thinking_that_never_closes_is_not_an_answer(start):
    assert "whole reply thinking" in str(await start(AlwaysThinking()).failure())


@pytest.mark.parametrize(
    ("card", "pieces"),
    [
        ({"template": "{{ if $.Think }}/think{{ end }}"}, [2, 2]),
        ({"modelfile": "FROM x\nRENDERER qwen3.5\n"}, [2, 2]),
        ({"modelfile": "FROM x\nRENDERER qwen3-vl-thinking\n"}, [1, 2]),
    ],
)
async def test_only_a_first_answer_is_held_and_only_when_in_doubt(mock, card, pieces):
    chat = mock("ollama", default="Two words")
    chat.server.routes["/api/show"] = Raw({"capabilities": ["completion", "thinking"], **card})
    assert [len(await chat.events()) - 1 for _ in range(2)] == pieces
    assert [body["think"] for body in chat.server.requests] == [False, False]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Hm.\n</think>\n\nYes", ("Hm.", "Yes")),
        ("Hm.</think>Yes", ("Hm.", "Yes")),
        ("Hm. </think>\nYes", ("Hm.", "Yes")),
        ("The </think> tag ends it, as `</think>` or '</think>'.", None),
        ("Like so:\n```\nHm\n</think>\n```", None),
    ],
)
def test_a_closing_tag_alone_ends_thinking_unless_it_is_talked_about(text, parts):
    assert split_unopened(text) == parts


@given(st.integers(1, 12), st.sampled_from(["", "<think>"]))
def test_an_unopened_block_is_found_however_it_is_split(step, opening):
    text, sieve = f"{opening}a < b, so yes</think>\n\nYes.", ThinkFilter(unopened=True)
    parts = [(sieve.feed(text[i : i + step]), sieve.take_thinking()) for i in range(0, len(text), step)]
    assert ["".join(each) for each in zip(*parts, strict=True)] == ["Yes.", "a < b, so yes"]


async def test_mistrals_lists_of_parts_arrive_whole(mock):
    """In the shape of `DeltaMessage` and `ThinkChunk` in the `mistralai` package."""

    def thought(text):
        return {"type": "thinking", "thinking": [{"type": "text", "text": text}]}

    contents = [[thought("A ")], [thought("greeting."), {"type": "text", "text": "Good"}], " morning", ""]
    events = [{"choices": [{"delta": {"content": each}}]} for each in contents]
    chat, heard = mock("openai", default=sse(*events, {"choices": [{"finish_reason": "stop"}]})), []
    assert await chat.say(hear_thinking=heard.append) == "Good morning"
    assert "".join(heard) == "A greeting."


async def test_a_model_that_does_not_think_keeps_its_limit(chat):
    chat.server.queue(Reply("Two words", hit_limit=True))
    await chat.say()
    await chat.say()
    assert limits(chat) == [48, 48]
