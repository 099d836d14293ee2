import socket
import time
from contextlib import ExitStack

import pytest

from perdure.adapters.providers.detection import PROBE_SECONDS, addresses_to_probe
from perdure.engine.model.connection import Connection
from support.model_server import Raw


def listing(*servers):
    return ",".join(server.url for server in servers)


async def test_servers_are_known_by_their_shape(registry, serve):
    ollama, studio, llama, other = map(serve, ("ollama", "lmstudio", "llamacpp", "openai"))
    ollama.routes["/v1/models"] = Raw({"data": []})
    llama.routes["/api/tags"] = Raw({"models": []})
    assert await registry(PERDURE_DETECT=listing(ollama, studio, llama, other)).detect() == [
        Connection("Ollama", "ollama", ollama.url),
        Connection("LM Studio", "lmstudio", studio.url),
        Connection("llama.cpp", "openai", llama.url),
        Connection("OpenAI-compatible server", "openai", other.url),
    ]


async def test_two_of_a_kind_get_different_names(registry, serve):
    first, second = serve("ollama"), serve("ollama")
    found = await registry(PERDURE_DETECT=listing(first, second, first)).detect()
    assert [each.name for each in found] == ["Ollama", f"Ollama ({second.url.removeprefix('http://')})"]


async def test_other_programs_and_bad_addresses_are_passed_over(registry, serve):
    website, stopped = serve("ollama"), serve("ollama")
    website.routes = {"/api/tags": Raw({"models": "no"}), "/props": Raw("<html>")}
    stopped.stop()
    assert await registry(PERDURE_DETECT=listing(website, stopped) + ",ftp://,").detect() == []


@pytest.mark.slow
async def test_silent_ports_are_waited_on_together_and_briefly(registry, serve):
    with ExitStack() as stack:
        silent = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(4)]
        urls = [f"127.0.0.1:{listener.getsockname()[1]}" for listener in silent]
        started = time.monotonic()
        found = await registry(PERDURE_DETECT=",".join([*urls, serve("ollama").url])).detect()
    assert [each.kind for each in found] == ["ollama"]
    assert time.monotonic() - started < 3 * PROBE_SECONDS


async def test_keys_are_offered_by_name_without_contacting_the_service(registry, serve):
    router, openai = serve("openrouter"), serve("openai")
    providers = registry(
        OPENROUTER_API_KEY=router.key,
        OPENROUTER_BASE_URL=router.url,
        OPENAI_API_KEY="sk-other",
        OPENAI_BASE_URL=openai.url,
        DASHSCOPE_API_KEY=" ",
    )
    offers = await providers.detect()
    assert offers == [
        Connection("OpenRouter", "openrouter", router.url, key_variable="OPENROUTER_API_KEY"),
        Connection("OpenAI", "openai", openai.url, key_variable="OPENAI_API_KEY"),
    ]
    assert router.calls == openai.calls == []
    assert await providers.open(offers[0]).models()


async def test_offers_have_their_services_usual_addresses(registry):
    offers = await registry(OPENROUTER_API_KEY="a", OPENAI_API_KEY="b", DASHSCOPE_API_KEY="c").detect()
    assert {offer.name: offer.url for offer in offers} == {
        "OpenRouter": "https://openrouter.ai/api/v1",
        "OpenAI": "https://api.openai.com/v1",
        "Qwen": "https://dashscope-intl.aliyuncs.com/compatible-mode/v1",
    }


def test_which_addresses_would_be_probed():
    others = [f"http://127.0.0.1:{port}" for port in (1234, 8080, 9931)]
    assert addresses_to_probe({}) == ["http://127.0.0.1:11434", *others]
    assert addresses_to_probe({"OLLAMA_HOST": "box:9000"}) == ["http://box:9000", *others]
    assert addresses_to_probe({"OLLAMA_HOST": "https://ollama.com"}) == others
    assert addresses_to_probe({"OLLAMA_HOST": "not valid"}) == others
    assert addresses_to_probe({"PERDURE_DETECT": "off", "OLLAMA_HOST": "box"}) == []
