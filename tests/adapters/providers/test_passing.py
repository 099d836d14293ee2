"""Tools, formats and sampling settings on their way to each provider, and calls on their way back."""

import json
import re

import pytest

from perdure.engine.model.attachments import Picture
from perdure.engine.model.passing import Passed, Step, ToolCall
from perdure.engine.model.turns import Turn
from support.model_server import Raw, Refusal, Reply
from support.request_types import check_types
from support.tool_calls import Use

CITY = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
WEATHER, CLOCK = TOOLS = [
    {"type": "function", "function": {"name": name, "description": "Of a city.", "parameters": CITY}}
    for name in ("weather", "clock")
]
NAMED = {"type": "function", "function": {"name": "clock"}}
SHAPE = {"type": "json_schema", "json_schema": {"name": "place", "schema": CITY}}
OBJECT = {"type": "json_object"}
SAMPLING = {"temperature": 0, "top_p": 0.5, "seed": 7, "frequency_penalty": 0.1, "presence_penalty": 0.2}
OSLO = ToolCall("call_from_elsewhere", "weather", '{"city": "Oslo"}')


def loop(*calls, **more):
    results = [Step("tool", f"Result of {call.name}", call_id=call.id) for call in calls]
    return Passed(TOOLS, steps=[Step("assistant", calls=calls), *results], **more)


def stream(*deltas, reason="stop"):
    events = [{"delta": delta} for delta in deltas] + [{"delta": {}, "finish_reason": reason}]
    return Raw("".join(f"data: {json.dumps({'choices': [event]})}\n\n" for event in events))


def piece(name=None, arguments=None, **more):
    return {"tool_calls": [{"function": {"name": name, "arguments": arguments}, **more}]}


def sent(chat):
    return chat.server.requests[-1]


async def calls_of(chat, text="Hello!", passed=None):
    return (await chat.events(text, passed=passed or Passed(TOOLS)))[-1].calls


async def test_a_loop_with_parallel_calls_runs_in_the_vendors_own_types(chat):
    uses = [Use("weather", {"city": "Tromsø"}), Use("clock", {"city": "Lima"})]
    chat.server.queue(Reply("", calls=uses), "Cold, and noon.")
    [finish] = await chat.events(passed=Passed(TOOLS, "auto", parallel_tool_calls=True))
    assert [Use(call.name, json.loads(call.arguments)) for call in finish.calls] == uses
    assert len({call.id for call in finish.calls if call.id}) == 2
    assert await chat.say(passed=loop(*finish.calls)) == "Cold, and noon."
    assert [each["role"] for each in sent(chat)["messages"][1:]] == ["user", "assistant", "tool", "tool"]
    assert len(chat.server.requests) == 2
    for body in chat.server.requests:
        assert body["tools"] == TOOLS
        check_types(chat.server.kind, body)


async def test_the_check_of_types_notices_a_wrong_field(chat):
    await chat.say(passed=loop(OSLO))
    sent(chat)["messages"][-1]["tool"] = "weather"
    with pytest.raises(AssertionError):
        check_types(chat.server.kind, sent(chat))


async def test_text_may_come_before_calls(chat):
    chat.server.queue(Reply("Let me look.", calls=[Use("clock")]))
    *pieces, finish = await chat.events(passed=Passed(TOOLS))
    assert ("".join(pieces), finish.calls[0].arguments) == ("Let me look.", "{}")


async def test_calls_are_no_answer_when_no_tools_were_offered(chat):
    chat.server.queue(Reply("", calls=[Use("clock")]))
    assert "empty answer" in str(await chat.failure())


async def test_a_stream_that_breaks_off_in_a_call_fails(mock):
    chat = mock("openai")
    chat.server.queue(stream(piece("clock", '{"ci', index=0, id="a"), reason=None))
    assert "stopped before" in str(await chat.failure(passed=Passed(TOOLS)))


@pytest.mark.parametrize("wanted", [SHAPE, OBJECT])
async def test_settings_and_formats_arrive_under_each_servers_names(chat, wanted):
    kind, more = chat.server.kind, {"top_k": 40.0, "repetition_penalty": 1.1}
    chat.server.default = '{"city": "Oslo"}'
    passed = Passed(stop=["END"], sampling=SAMPLING | more, response_format=wanted)
    assert await chat.say(passed=passed) == '{"city": "Oslo"}'
    settings = sent(chat).get("options", sent(chat))
    penalty = "repetition_penalty" if kind in ("openai", "openrouter") else "repeat_penalty"
    assert settings | SAMPLING | {"stop": ["END"], "top_k": 40, penalty: 1.1} == settings
    if kind == "ollama":
        assert (sent(chat)["format"], settings["num_ctx"]) == (CITY if wanted is SHAPE else "json", 2048)
    elif kind == "lmstudio" and wanted is OBJECT:
        assert sent(chat)["response_format"]["json_schema"]["schema"] == {"type": "object"}
    else:
        assert sent(chat)["response_format"] == wanted
    check_types(kind, sent(chat))


async def test_a_tool_chosen_by_name_is_the_only_one_offered_where_names_are_not_taken(chat):
    await chat.say(passed=Passed(TOOLS, NAMED))
    local = ([CLOCK], None if chat.server.kind == "ollama" else "required")
    expected = (TOOLS, NAMED) if chat.server.kind in ("openai", "openrouter") else local
    assert (sent(chat)["tools"], sent(chat).get("tool_choice")) == expected
    assert len(chat.server.requests) == 1


async def test_ollama_is_offered_no_tools_when_none_may_be_called(mock):
    chat = mock("ollama")
    await chat.say(passed=Passed(TOOLS, "none"))
    assert "tools" not in sent(chat)


async def test_a_picture_stays_with_the_users_turn_in_a_loop(chat):
    picture = Picture("m1", "image/png", "AAAA")
    await chat.say(passed=loop(OSLO), pictures=[picture])
    assert ["AAAA" in json.dumps(each) for each in sent(chat)["messages"]] == [False, True, False, False]


async def test_a_model_without_tools_answers_in_plain_text_and_is_told_earlier_results(chat):
    chat.server.uses_tools, chat.server.default = False, "Plain."
    assert await chat.say(passed=loop(OSLO, tool_choice="required", parallel_tool_calls=False)) == "Plain."
    assert not {"tools", "tool_choice", "parallel_tool_calls"} & set(sent(chat))
    assert 'weather returned: "Result of weather"' in sent(chat)["messages"][-1]["content"]
    check_types(chat.server.kind, sent(chat))


async def test_a_tool_that_is_itself_at_fault_is_reported(mock):
    chat = mock("openai")
    chat.server.default = Refusal(400, "Invalid schema for function 'clock': 'oneOf' is not supported.")
    assert "'oneOf'" in str(await chat.failure(passed=Passed(TOOLS)))
    assert len(chat.server.requests) == 1


@pytest.mark.parametrize(
    ("field", "words"),
    [
        ("temperature", "Unsupported value: 'temperature' does not support 0 with this model."),
        ("top_p", "`temperature` and `top_p` cannot both be specified for this model."),
        ("seed", 'Invalid JSON payload received. Unknown name "seed": Cannot find field.'),
        ("stop", "Unsupported parameter: 'stop' is not supported with this model."),
        ("parallel_tool_calls", "Unsupported parameter: 'parallel_tool_calls'."),
        ("tool_choice", "Thinking may not be enabled when tool_choice forces tool use."),
        ("response_format", "Function calling with a response mime type: 'application/json' is unsupported"),
    ],
)
async def test_only_the_refused_setting_is_dropped_and_that_is_remembered(mock, field, words):
    chat = mock("openai")
    passed = Passed(TOOLS, "required", False, ["END"], OBJECT, SAMPLING)
    chat.server.default = lambda body: Refusal(400, words) if field in body else "Fine."
    assert await chat.say(passed=passed) == "Fine."
    assert set(chat.server.requests[0]) - set(sent(chat)) == {field}
    chat.server.requests.clear()
    await chat.say(passed=passed)
    assert len(chat.server.requests) == 1


async def test_one_clients_bad_values_cost_nobody_else(mock):
    chat = mock("openai", default="{}")
    chat.server.queue(Refusal(400, "temperature must be at most 1"), *[Refusal(400, "Invalid schema")] * 2)
    await chat.say(passed=Passed(sampling={"temperature": 2}, response_format=SHAPE))
    assert json.dumps(CITY) in sent(chat)["messages"][-1]["content"]
    await chat.say(passed=Passed(sampling={"temperature": 1}))
    assert sent(chat)["temperature"] == 1
    await chat.say(schema=CITY)
    assert sent(chat)["response_format"]["type"] == "json_schema"


async def test_a_server_that_refuses_everything_is_not_asked_for_ever(mock):
    words = "temperature seed stop tool_choice schema, function tools with reasoning_effort"
    chat = mock("openai", default=Refusal(400, words))
    await chat.failure(passed=loop(OSLO, tool_choice=NAMED, response_format=SHAPE, sampling=SAMPLING))
    assert len(chat.server.requests) < 12


async def test_reasoning_is_turned_off_for_a_model_that_calls_tools_only_so(mock):
    refusal = Refusal(400, "Function tools with reasoning_effort are not supported for this model.")
    chat = mock("openai", default=lambda body: "Fine." if body.get("reasoning_effort") == "none" else refusal)
    assert await chat.say(passed=Passed(TOOLS), think=True) == "Fine."
    assert sent(chat)["tools"] == TOOLS


A, B = '{"city": "A"}', '{"city": "B"}'
STREAMS = {
    "interleaved": [
        piece("clock", A[:4], index=0, id="a"),
        piece("clock", B[:6], index=1, id="b"),
        piece(None, A[4:], index=0),
        piece(None, B[6:], index=1),
    ],
    "no indexes": [piece("clock", A[:4], id="a"), piece(None, A[4:]), piece("clock", B, id="b")],
    "one index for all": [piece("clock", A, index=0, id="a"), piece("clock", B, index=0, id="b")],
    "one id for all": [piece("clock", A, index=0, id="a"), piece("clock", B, index=1, id="a")],
    "neither": [piece("clock", A, id=""), piece("clock", B, id="null")],
    "objects": [piece("clock", json.loads(A)), piece("clock", json.loads(B))],
    "the name repeated": [piece("clock", A[:4], index=0), piece("clock", A[4:], index=0), piece("clock", B)],
    "the name split": [piece("cl", index=0), piece("ock", A, index=0), piece("clock", B, index=1)],
    "with rubbish": [{"tool_calls": [7]}, piece("clock", A, index=0), piece("clock", B, index=1)],
}


@pytest.mark.parametrize("shape", STREAMS)
async def test_calls_are_put_together_however_they_are_streamed(mock, shape):
    chat = mock("openai")
    chat.server.queue(stream(*STREAMS[shape]))
    calls = await calls_of(chat)
    assert [(call.name, call.arguments) for call in calls] == [("clock", A), ("clock", B)]
    assert len({call.id for call in calls} - {"", "null"}) == 2


def like_gemini(body):
    signed = "extra_content" in body["messages"][2]["tool_calls"][0]
    return "Fine." if signed else Refusal(400, "Function call is missing a thought_signature in its parts.")


def signature_sent(chat):
    return sent(chat)["messages"][2]["tool_calls"][0]["extra_content"]["google"]["thought_signature"]


async def test_geminis_signature_goes_back_though_the_client_drops_it_but_only_in_its_own_loop(mock):
    chat = mock("openai", default=like_gemini)
    chat.server.queue(Reply("", calls=[Use("clock", signature="c2ln")]))
    [call] = await calls_of(chat)
    assert call.extra == {"extra_content": {"google": {"thought_signature": "c2ln"}}}
    bare = ToolCall(call.id, call.name, call.arguments)
    await chat.say(passed=loop(bare))
    assert signature_sent(chat) == "c2ln"
    await chat.say("Someone else's message", passed=loop(bare))
    assert signature_sent(chat) == "skip_thought_signature_validator"
    await chat.say("A third, whose client kept it", passed=loop(call))
    assert signature_sent(chat) == "c2ln"


async def test_openrouters_reasoning_goes_back_in_whole_blocks(mock):
    chat, block = mock("openrouter"), {"type": "reasoning.text", "index": 0}
    sealed = {"type": "reasoning.encrypted", "data": "c2ln", "index": 0}
    details = [block | {"text": "Look "}, block | {"text": "it up."}, block | {"signature": "s"}, sealed]
    chat.server.queue(stream(*({"reasoning_details": [each]} for each in details), piece("clock", A, id="a")))
    await chat.say(passed=loop(*await calls_of(chat)))
    whole = block | {"text": "Look it up.", "signature": "s"}
    assert sent(chat)["messages"][2]["reasoning_details"] == [whole, sealed]


async def test_plain_reasoning_goes_back_only_to_a_server_that_insists(mock):
    chat = mock("openai")
    chat.server.queue(Reply("", "Look it up.", calls=[Use("clock")]))
    chat.server.queue(Refusal(400, "The `reasoning_content` in the thinking mode must be passed back."))
    await chat.say(passed=loop(*await calls_of(chat)))
    returned = [body["messages"][2].get("reasoning_content") for body in chat.server.requests[1:]]
    assert returned == [None, "Look it up."]


def like_mistral(body):
    if "seed" in body:
        fault = {"type": "extra_forbidden", "loc": ["body", "seed"], "msg": "Extra inputs are not permitted"}
        return Raw({"object": "error", "message": {"detail": [fault]}, "type": "invalid_request_error"}, 422)
    for id in (each["tool_call_id"] for each in body["messages"] if each["role"] == "tool"):
        if not re.fullmatch("[a-zA-Z0-9]{9}", id):
            words = f"Tool call id was {id} but must be a-z, A-Z, 0-9, with a length of 9."
            return Raw({"object": "error", "message": words, "type": "invalid_function_call"}, 400)
    return "Fine."


async def test_mistral_gets_ids_and_a_seed_in_its_own_form(mock):
    chat = mock("openai", default=like_mistral)
    passed = loop(OSLO, ToolCall("D681PevKs", "clock", ""), sampling={"seed": 7})
    assert await chat.say(passed=passed) == "Fine."
    assert (sent(chat)["random_seed"], sent(chat)["messages"][-1]["tool_call_id"]) == (7, "D681PevKs")


async def test_room_to_think_leaves_room_for_tools_and_their_results(mock):
    chat = mock("ollama")
    chat.server.queue(Reply("", "Hmm.", hit_limit=True))
    steps = [Step("assistant", calls=[OSLO]), Step("tool", "rain " * 1000, call_id=OSLO.id)]
    await chat.say(turns=[Turn("user", "Well?")], passed=Passed(TOOLS, steps=steps))
    assert 48 < sent(chat)["options"]["num_predict"] < 2048 - 1000


@pytest.mark.parametrize("able", [True, False])
async def test_lists_say_which_models_use_tools(mock, able):
    ollama, router, studio = mock("ollama"), mock("openrouter"), mock("lmstudio")
    ollama.server.uses_tools = able
    entry = {"id": router.model, "supported_parameters": ["tools" if able else "seed"]}
    router.server.routes["/api/v1/models"] = Raw({"data": [entry]})
    entry = {"key": studio.model, "capabilities": {"trained_for_tool_use": able}}
    studio.server.routes["/api/v1/models"] = Raw({"models": [entry]})
    said = [(await each.provider.describe(each.model)).uses_tools for each in (ollama, router, studio)]
    assert said == [able, able, able or None]
