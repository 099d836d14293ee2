"""Where each provider differs from the rest."""

import json

import pytest

from perdure.adapters.embedders.served import examine
from perdure.adapters.providers.embeddings import Embeddings
from perdure.engine.model.errors import ContextOverflow, ProviderError
from perdure.engine.model.passing import Passed, Step, ToolCall
from perdure.engine.model.turns import Turn
from perdure.engine.ports.providers import Finish, ModelInfo
from support.embedding import EmbeddingServer
from support.model_server import MODEL, ModelServer, Raw, Refusal
from support.prompt_cache import CachingServer

SCHEMA = {"type": "object"}


def sse(*events):
    return "".join(f"data: {json.dumps(event)}\r\n\r\n" for event in events)


def choice(content, reason=None):
    return {"choices": [{"delta": {"content": content}, "finish_reason": reason}]}


def times_asked(chat, path):
    return sum(call.path == path for call in chat.server.calls)


async def windows(chat):
    return {model.name: model.window for model in await chat.provider.models()}


class ColdRouter(ModelServer):
    """llama.cpp's router, by its README: a look-up loads the model unless told not to."""

    woken_by_a_look_up = False

    def _answer(self, call, body):
        if call.path.startswith("/props") and not self.requests:
            if "autoload=false" in call.path:
                return Refusal(400, "model is not loaded")
            self.woken_by_a_look_up = True
        return super()._answer(call, body)


class DashScope(EmbeddingServer):
    def _answer(self, call, body):
        if len(body.get("input", ())) > 10:
            return Refusal(400, "Value error, batch size is invalid, it should not be larger than 10.")
        return super()._answer(call, body)


class TestOllama:
    async def test_chat_and_json_load_the_same_window_and_nothing_is_cut(self, mock):
        chat = mock("ollama")
        await chat.say("word " * 4800, window=8192)
        await chat.say(window=8192, schema=SCHEMA)
        assert not chat.server.truncated
        assert chat.server.requests[1]["format"] == SCHEMA
        for body in chat.server.requests:
            assert (body["options"]["num_ctx"], body["truncate"], body["think"]) == (8192, False, False)

    async def test_gpt_oss_is_turned_down_since_it_cannot_be_turned_off(self, mock):
        chat = mock("ollama", models=["gpt-oss:20b"])
        await chat.say()
        assert chat.server.requests[0]["think"] == "low"

    async def test_a_newer_list_says_everything_including_which_models_are_remote(self, mock):
        chat = mock("ollama")
        facts = {"capabilities": ["completion"], "details": {"context_length": 8192}}
        tags = [
            {"name": "near:latest", **facts},
            {"name": "far:cloud", "remote_host": "https://ollama.com", **facts},
            {"name": "vectors:latest", **facts, "capabilities": ["embedding"]},
        ]
        chat.server.routes["/api/tags"] = Raw({"models": tags})
        assert await chat.provider.models() == [
            ModelInfo("near:latest", hosted=False, window=8192),
            ModelInfo("far:cloud", hosted=True, window=8192),
        ]
        assert await chat.provider.describe("near") == ModelInfo("near", hosted=False, window=8192)
        assert times_asked(chat, "/api/show") == 0

    async def test_a_models_card_is_read_once(self, mock):
        chat = mock("ollama")
        assert await chat.provider.describe(MODEL) == await chat.provider.describe(MODEL)
        assert times_asked(chat, "/api/show") == 1

    async def test_a_model_whose_card_fails_is_still_listed(self, mock):
        chat = mock("ollama")
        chat.server.routes["/api/show"] = Refusal(500)
        assert (await windows(chat))[MODEL] is None

    async def test_a_missing_model_names_the_command(self, mock):
        with pytest.raises(ProviderError, match="ollama pull qwen3"):
            await mock("ollama").provider.describe("qwen3")

    async def test_a_404_names_the_model(self, mock):
        assert "`ollama pull qwen3:8b`" in str(await mock("ollama").failure(model="qwen3:8b"))

    async def test_the_last_line_may_carry_text_and_lack_a_reason(self, mock):
        chat = mock("ollama", default=Raw({"message": {"content": "Hi"}, "done": True}))
        assert await chat.events() == ["Hi", Finish()]

    async def test_llama_cpp_json_inside_an_error_is_read(self, mock):
        inner = json.dumps({"error": {"type": "exceed_context_size_error", "message": "Too much."}})
        failure = await mock("ollama", default=Refusal(400, inner)).failure()
        assert isinstance(failure, ContextOverflow)
        assert str(failure).endswith("“Too much.”")

    @pytest.mark.parametrize(
        ("step", "advice"),
        [
            (Refusal(401, "unauthorized"), "ollama signin"),
            (Raw("", 403), "Use 127.0.0.1"),
            (Refusal(500, "model requires more system memory at this context length"), "smaller model"),
        ],
    )
    async def test_its_own_failures_have_their_own_advice(self, mock, step, advice):
        assert advice in str(await mock("ollama", default=step).failure())


class TestLMStudio:
    async def test_the_window_follows_what_is_loaded(self, mock):
        chat = mock("lmstudio", window=8192)
        assert (await chat.provider.describe(MODEL)).window == 8192
        unloaded = [
            {"key": MODEL, "type": "llm", "max_context_length": 131_072, "loaded_instances": []},
            {"key": "tiny", "type": "llm", "max_context_length": 2048, "loaded_instances": []},
        ]
        chat.server.routes["/api/v1/models"] = Raw({"models": unloaded})
        assert (await chat.provider.describe(MODEL)).window == 4096
        assert (await chat.provider.describe("tiny")).window == 2048

    async def test_older_releases_use_older_lists(self, mock):
        chat = mock("lmstudio")
        chat.server.routes["/api/v1/models"] = Raw({"error": "Unexpected endpoint or method."})
        assert (await windows(chat))[MODEL] == 4096
        entries = [
            {"id": "a", "type": "vlm", "loaded_context_length": 6000},
            {"id": "e", "type": "embeddings"},
        ]
        chat.server.routes["/api/v0/models"] = Raw({"data": entries})
        assert await windows(chat) == {"a": 6000}

    async def test_no_other_model_answers_for_an_unknown_one(self, mock):
        chat = mock("lmstudio")
        await chat.failure(model="absent")
        assert chat.server.requests == []

    async def test_silence_is_taken_for_overflow(self, mock):
        assert isinstance(await mock("lmstudio", default="").failure(), ContextOverflow)

    async def test_reasoning_is_switched_off_only_where_that_is_accepted(self, mock):
        chat = mock("lmstudio")
        chat.server.queue(Refusal(400, "Invalid 'reasoning_effort' value: 'none'"))
        await chat.say()
        assert [body.get("reasoning_effort") for body in chat.server.requests] == ["none", None]

    async def test_an_error_event_needs_no_error_field(self, mock):
        chat = mock("lmstudio", default=Raw('event: error\ndata: {"message": "The model crashed"}\n\n'))
        assert "The model crashed" in str(await chat.failure())


class TestOpenRouter:
    async def test_prompts_are_kept_private_whole_and_with_one_host(self, mock):
        chat = mock("openrouter")
        await chat.say()
        await chat.say(schema=SCHEMA)
        prose, structured = chat.server.requests
        assert prose["provider"] == {"data_collection": "deny"}
        assert structured["provider"] == {"data_collection": "deny", "require_parameters": True}
        assert prose["plugins"] == [{"id": "context-compression", "enabled": False}]
        assert prose["session_id"] == structured["session_id"]
        assert "cache_control" not in prose
        assert times_asked(chat, "/api/v1/models") == 1

    async def test_privacy_is_not_given_up_with_the_schema(self, mock):
        chat = mock("openrouter")
        chat.server.queue(Refusal(404, "No endpoints found that can handle the requested parameters."))
        await chat.say(schema=SCHEMA)
        assert chat.server.requests[1]["provider"] == {"data_collection": "deny"}

    @pytest.mark.parametrize(
        ("model", "marks", "options"),
        [
            ("anthropic/claude", [0, 4, 6], None),
            ("openai/gpt-5.6", [0, 4, 6], {"mode": "explicit"}),
            ("openai/gpt-5.2", [], None),
        ],
    )
    async def test_only_what_the_next_request_repeats_is_marked_to_cache(self, mock, model, marks, options):
        chat = mock("openrouter", models=[model])
        turns = [Turn(role, "Words.") for role in ("system", *["user", "assistant"] * 3, "user")]
        await chat.say(turns=turns)
        await chat.say(turns=turns, schema=SCHEMA)
        prose, structured = chat.server.requests
        assert [n for n, each in enumerate(prose["messages"]) if "cache_control" in str(each)] == marks
        assert prose.get("prompt_cache_options") == options
        assert "cache_control" not in [*prose, *structured]
        assert "cache_control" not in str(structured)

    async def test_a_tool_loop_reads_its_context_from_the_cache(self, connect):
        with CachingServer() as server:
            chat, steps = connect(server.connection, server.model), ()
            tools = ({"type": "function", "function": {"name": "look"}},)
            for id in "ab":
                steps += (
                    Step("assistant", "", calls=(ToolCall(id, "look", "{}"),)),
                    Step("tool", "Seen.", call_id=id),
                )
                await chat.say("word " * 2_000, passed=Passed(tools=tools, steps=steps))
            assert server.bills[1].read == server.bills[0].written > 2_000

    @pytest.mark.parametrize(
        ("facts", "sent"),
        [
            ({}, None),
            ({"supported_parameters": ["reasoning"]}, {"effort": "none"}),
            ({"reasoning": {"mandatory": True}}, {"effort": "low"}),
        ],
    )
    async def test_reasoning_is_as_low_as_the_model_allows(self, mock, facts, sent):
        chat = mock("openrouter")
        chat.server.routes["/api/v1/models"] = Raw({"data": [{"id": MODEL, **facts}]})
        await chat.say()
        assert chat.server.requests[0].get("reasoning") == sent

    async def test_windows_may_be_null_or_smaller_at_the_host(self, mock):
        chat = mock("openrouter")
        entries = [
            {"id": "auto", "context_length": None},
            {"id": "big", "context_length": 9000, "top_provider": {"context_length": 8000}},
            {"id": "painter", "architecture": {"output_modalities": ["image"]}},
        ]
        chat.server.routes["/api/v1/models"] = Raw({"data": entries})
        assert await windows(chat) == {"auto": None, "big": 8000}
        assert (await chat.provider.describe("big:nitro")).window == 8000

    @pytest.mark.parametrize(
        ("step", "advice"),
        [
            (Refusal(404, "No endpoints found matching your data policy"), "hosts that collect prompts"),
            (Raw({"error": {"availability": {"retryable": False}}}, 503), "will not help"),
            (Raw({"error": {"availability": {"retryable": True}}}, 404), "Try again"),
            (Raw({"choices": [{"error": {"code": "402", "message": "No."}}]}), "Add credit"),
            (Raw(sse(choice("Hi", "content_filter"))), "content filter"),
            (Raw(sse(choice("Hi", "error"))), "Try again"),
        ],
    )
    async def test_its_own_failures_have_their_own_advice(self, mock, step, advice):
        assert advice in str(await mock("openrouter", default=step).failure())


class TestCompatible:
    async def test_llama_cpp_gives_its_running_window_and_is_told_not_to_think(self, mock):
        chat = mock("llamacpp", models=["/models/a b.gguf"], window=4096)
        assert await windows(chat) == {chat.model: 4096}
        chat.server.window = 2048
        assert (await chat.provider.describe(chat.model)).window == 2048
        assert chat.server.calls[-1].path == "/props?model=/models/a%20b.gguf&autoload=false"
        await chat.say()
        assert chat.server.requests[0]["chat_template_kwargs"] == {"enable_thinking": False}

    async def test_llama_cpp_restarted_with_another_model_does_not_answer_as_the_old_one(self, mock):
        chat = mock("llamacpp")
        await chat.say()
        chat.server.models = ["another.gguf"]
        assert "pick another" in str(await chat.failure()).lower()
        assert await chat.say(model="another.gguf")

    async def test_listing_does_not_wake_every_model_of_a_router(self, mock):
        chat = mock("llamacpp", models=["a", "b"])
        assert await windows(chat) == {"a": None, "b": None}
        assert len(chat.server.calls) == 1

    async def test_a_routers_cold_model_is_loaded_by_the_chat_and_not_by_a_look_up(self, connect):
        with ColdRouter("llamacpp", window=6000) as server:
            status = {"value": "unloaded", "args": ["llama-server", "--ctx-size", "8192", "--parallel", "2"]}
            server.routes["/v1/models"] = Raw(
                {"data": [{"id": MODEL, "owned_by": "llamacpp", "status": status}]}
            )
            chat = connect(server.connection)
            assert await windows(chat) == {MODEL: 4096}
            assert await chat.say()
            assert (await chat.provider.describe(MODEL)).window == 6000
            assert not server.woken_by_a_look_up

    async def test_dashscope_is_sent_ten_texts_at_most(self, registry):
        with DashScope("openai", 16) as server:
            endpoint = registry().endpoint(server.connection)
            assert (await examine(endpoint, "text-embedding-v4", None)).dimensions == 16
            source, texts = Embeddings(endpoint, "text-embedding-v4"), [f"word{n}" for n in range(23)]
            assert (await source.of(texts)).tolist() == [(await source.of([t]))[0].tolist() for t in texts]

    async def test_other_servers_get_only_standard_fields(self, mock):
        chat = mock("openai")
        await chat.say(schema=SCHEMA)
        [body] = chat.server.requests
        assert body.pop("response_format") == {
            "type": "json_schema",
            "json_schema": {"name": "answer", "strict": True, "schema": SCHEMA},
        }
        assert body.keys() == {"model", "messages", "max_tokens", "stream", "stream_options"}

    async def test_the_limit_is_renamed_for_models_that_insist(self, mock):
        chat = mock("openai")
        chat.server.queue(Refusal(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead."))
        await chat.say(schema=SCHEMA)
        await chat.say(schema=SCHEMA, max_tokens=9)
        limits = [
            (body.get("max_tokens"), body.get("max_completion_tokens")) for body in chat.server.requests
        ]
        assert limits == [(48, None), (None, 48), (None, 9)]
        assert "response_format" in chat.server.requests[-1]

    async def test_a_server_that_refuses_usage_is_not_asked_for_it(self, mock):
        chat = mock("openai")
        chat.server.queue(Refusal(422, "Unknown field: stream_options"))
        assert (await chat.events())[-1] == Finish()

    async def test_listed_windows_are_used_and_other_kinds_of_model_hidden(self, mock):
        chat = mock("openai")
        entries = [{"id": "qwen", "max_model_len": 9000}, {"id": "whisper-1"}, {"id": "tts-1"}, None]
        chat.server.routes["/v1/models"] = Raw({"data": entries})
        assert await windows(chat) == {"qwen": 9000}

    async def test_a_server_without_a_list_still_chats(self, mock):
        chat = mock("openai")
        chat.server.routes["/v1/models"] = Raw("Not Found", 404)
        assert await chat.provider.describe(MODEL) == ModelInfo(MODEL, hosted=False)
        assert await chat.say()

    async def test_a_spent_quota_is_not_a_rate_limit(self, mock):
        chat = mock("openai", default=Raw({"error": {"code": "insufficient_quota"}}, 429))
        assert "Add credit" in str(await chat.failure())

    @pytest.mark.parametrize(
        "step",
        [
            Raw(sse(choice("Hi", "stop"))),
            Raw(sse(choice("Hi")) + "data:[DONE]"),
            Raw(sse(choice("Hi", "stop")), headers={"Content-Length": "9999"}),
            Raw(json.dumps({"choices": [{"message": {"content": "Hi"}, "finish_reason": "stop"}]}, indent=1)),
        ],
        ids=["reason alone", "done alone", "dropped before usage", "not streamed"],
    )
    async def test_every_form_of_ending_completes_the_answer(self, mock, step):
        assert await mock("openai", default=step).events() == ["Hi", Finish()]

    async def test_half_a_line_is_a_cut_off(self, mock):
        chat = mock("openai", default=Raw(sse(choice("Hi")) + 'data: {"choi'))
        assert "before its answer was complete" in str(await chat.failure())

    async def test_a_lone_surrogate_is_made_storable(self, mock):
        assert await mock("openai", default=Raw(sse(choice("Hi \ud83d", "stop")))).say() == "Hi ?"

    async def test_a_redirect_is_not_followed(self, mock, serve):
        elsewhere = serve("openai")
        chat = mock("openai", default=Raw("", 307, {"Location": f"{elsewhere.url}/chat/completions"}))
        await chat.failure()
        assert elsewhere.calls == []
