"""What holds for every provider when its server or model behaves in a particular way."""

import asyncio
import logging
import threading
import traceback
from dataclasses import replace

import pytest

from perdure.adapters.providers.endpoint import Patience
from perdure.engine.model.errors import ContextOverflow, ProviderError
from perdure.engine.model.turns import Turn
from perdure.engine.ports.providers import Finish
from support.model_server import KINDS, Overflow, Raw, Refusal, Reply

SCHEMA = {"type": "object"}
FACT = '{"facts": ["keeps bees"]}'
KEY = "sk-secret/Key+0123456789"


def sent_schema(body):
    return "format" in body or "response_format" in body


async def until_failure(chat):
    pieces = []
    with pytest.raises(ProviderError) as caught:
        async for piece in chat.stream():
            pieces.append(piece)
    return pieces, str(caught.value)


async def test_the_turns_and_the_limit_are_sent(chat):
    await chat.say("Hi \ud83d", max_tokens=77)
    [body] = chat.server.requests
    assert body["messages"] == [
        {"role": "system", "content": "You are brief."},
        {"role": "user", "content": "Hi \ud83d"},
    ]
    assert (body.get("max_tokens") or body["options"]["num_predict"]) == 77


async def test_pieces_arrive_while_the_model_is_still_writing(chat):
    gate = threading.Event()
    chat.server.queue(Reply("One two", gate=gate, hit_limit=True, prompt_tokens=900))
    stream = chat.stream()
    assert await asyncio.wait_for(anext(stream), 5) == "One"
    gate.set()
    assert [event async for event in stream] == [" two", Finish(900, 2, hit_limit=True)]


async def test_closing_the_stream_closes_the_request(chat):
    chat.server.queue(Reply(gate=threading.Event()))
    stream = chat.stream()
    await anext(stream)
    await stream.aclose()
    assert await asyncio.to_thread(chat.server.hung_up.wait, 5)


async def test_cancelling_the_reader_closes_the_request(chat):
    chat.server.queue(Reply(gate=threading.Event()))
    stream = chat.stream()
    await anext(stream)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(anext(stream), 0.01)
    assert await asyncio.to_thread(chat.server.hung_up.wait, 5)


async def test_unicode_line_breaks_survive(chat):
    text = "a\u2028b\u2029c\x85d\n\nแมว 猫 🐈"
    chat.server.queue(Reply([text]))
    assert await chat.say() == text


async def test_reasoning_stays_out_of_the_answer(chat):
    chat.server.queue(Reply(["<thi", "nk>hm</th", "ink>\n\nHel", "lo"], reasoning="A greeting."))
    assert await chat.say() == "Hello"


async def test_an_empty_answer_is_a_failure(chat):
    chat.server.queue("", " \n", Reply("", reasoning="Hm."), Reply("<think>Hm"))
    for words in ("empty answer", "empty answer", "whole reply thinking", "whole reply thinking"):
        assert words in str(await chat.failure())


async def test_an_error_inside_the_stream_follows_the_partial_answer(chat):
    chat.server.queue(Reply("Two words", error="upstream closed"))
    pieces, message = await until_failure(chat)
    assert pieces == ["Two", " words"]
    assert "upstream closed" in message
    assert "Try again" in message
    assert len(chat.server.requests) == 1


async def test_a_stream_without_an_ending_is_cut_off(chat):
    chat.server.queue(Reply("Two words", cut_off=True))
    pieces, message = await until_failure(chat)
    assert pieces == ["Two", " words"]
    assert "before its answer was complete" in message


async def test_a_server_that_quits_in_mid_answer_and_stays_down(chat):
    chat.server.queue(Reply(gate=threading.Event()))
    stream = chat.stream()
    await anext(stream)
    chat.server.stop()
    with pytest.raises(ProviderError, match="before its answer was complete"):
        await anext(stream)
    assert f"Could not reach {chat.server.name} at {chat.server.url}" in str(await chat.failure())


@pytest.mark.parametrize("patience", [Patience(silence=0.02), Patience(answer=0.02)])
async def test_neither_silence_nor_a_trickle_is_waited_on_for_ever(mock, patience):
    chat = mock("ollama", patience, default=Reply("word " * 100, delay=0.1))
    assert "took too long" in str(await chat.failure())


async def test_overflow_is_recognised_before_and_inside_the_stream(chat):
    chat.server.queue(Overflow(), Reply("", error="Context size has been exceeded."))
    assert isinstance(await chat.failure(schema=SCHEMA), ContextOverflow)
    assert isinstance(await chat.failure(), ContextOverflow)


async def test_each_status_has_its_advice(chat):
    advice = {
        302: "Enter the final address",
        400: "refused the request",
        402: "Add credit",
        403: "Reword the message",
        408: "timed out",
        429: "Wait a little",
        500: "loading or running",
        502: "Try again",
        503: "busy or still loading",
        504: "timed out",
    }
    for status, words in advice.items():
        chat.server.queue(Refusal(status, "Their words."))
        failure = await chat.failure()
        assert words in str(failure)
        assert "Their words." in str(failure)
        assert not isinstance(failure, ContextOverflow)


async def test_retry_after_is_passed_on(chat):
    chat.server.queue(Refusal(429, retry_after=20))
    failure = await chat.failure()
    assert failure.retry_after == 20
    assert "20 s" in str(failure)


async def test_a_chat_template_failure_does_not_suggest_retrying(chat):
    message = str(await chat.failure(turns=[Turn("user", "One"), Turn("user", "Two")]))
    assert "chat template" in message
    assert "Try again" not in message


async def test_an_error_in_a_200_body_is_an_error(chat):
    chat.server.queue(Raw({"error": "As text"}), Raw('{\n "error": {\n  "message": "As object"\n }\n}'))
    assert "As text" in str(await chat.failure())
    assert "As object" in str(await chat.failure())


async def test_nonsense_is_a_failure_with_advice(chat):
    for body in ("<html>\nA router's page</html>", b"\xff\x00", "[1]", "[" * 100_000, "x" * 2_000_000):
        chat.server.queue(Raw(body))
        assert "Check its address" in str(await chat.failure())


async def test_mistyped_fields_are_a_failure_not_a_crash(chat):
    chat.server.queue(Raw({"message": 3, "choices": [{"delta": [], "finish_reason": 1}], "usage": "x"}))
    assert "Try again" in str(await chat.failure())


@pytest.mark.parametrize("kind", KINDS)
async def test_a_key_is_sent_and_never_shown(kind, serve, connect, caplog):
    caplog.set_level(logging.DEBUG)
    server = serve(kind, key=KEY)
    chat = connect(server.connection)
    assert await chat.say()
    server.queue(
        Refusal(400, f"Bad header: Bearer {KEY}"),
        Refusal(500, "x" * 290 + KEY),
        Reply("Hi", error=KEY),
        Raw("Bad " + KEY.replace("/", "\\/").replace("+", "%2B"), 500),
    )
    failures = [await chat.failure() for _ in range(4)]
    failures.append(await connect(replace(server.connection, key=KEY + "0")).failure())
    shown = [caplog.text, repr(vars(chat.provider))]
    for failure in failures:
        shown += [repr(failure), repr(vars(failure)), *traceback.format_exception(failure)]
    assert "sk-secret" not in "".join(shown)


@pytest.mark.parametrize("kind", KINDS)
async def test_listing_models_checks_the_key(kind, serve, connect):
    connection = replace(serve(kind, key=KEY).connection, key="wrong")
    with pytest.raises(ProviderError, match=r"did not accept the key\. Check it in Settings"):
        await connect(connection).provider.models()


async def test_a_refused_schema_falls_back_to_text_and_that_is_remembered(chat):
    chat.server.refuses_schema, chat.server.default = True, FACT
    assert [await chat.say(schema=SCHEMA) for _ in range(2)] == [FACT, FACT]
    assert [sent_schema(body) for body in chat.server.requests] == [True, False, False]


async def test_a_failure_that_was_not_the_schemas_fault_does_not_switch_it_off(chat):
    chat.server.queue(Refusal(400), Refusal(400), Refusal(503))
    await chat.failure(schema=SCHEMA)
    await chat.failure(schema=SCHEMA)
    await chat.say(schema=SCHEMA)
    assert [sent_schema(body) for body in chat.server.requests] == [True, False, True, True]


async def test_draft_json_in_a_think_block_is_dropped(chat):
    draft = '{"facts": ["draft"]}'
    chat.server.queue(f"<think>{draft}</think>{FACT}", f"Perhaps {draft}\n</think>\n\n{FACT}")
    assert [await chat.say(schema=SCHEMA) for _ in range(2)] == [FACT, FACT]


async def test_json_filed_under_reasoning_is_rescued_but_thoughts_are_not(chat):
    chat.server.queue(*(Reply("", reasoning=text) for text in (FACT, FACT, f"Perhaps {FACT}")))
    assert await chat.say(schema=SCHEMA) == FACT
    assert "thinking" in str(await chat.failure())
    assert "thinking" in str(await chat.failure(schema=SCHEMA))
