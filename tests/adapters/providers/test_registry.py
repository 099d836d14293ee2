"""Tidying connections, and finding their keys. No test here contacts an address that it names."""

from dataclasses import replace

import pytest

from perdure.adapters.providers.addresses import is_loopback
from perdure.adapters.providers.clients import proxy_for
from perdure.engine.model.connection import Connection
from perdure.engine.model.errors import BadInput, ProviderError


@pytest.mark.parametrize(
    ("kind", "typed", "url"),
    [
        ("ollama", "", "http://127.0.0.1:11434"),
        ("ollama", ":11434", "http://127.0.0.1:11434"),
        ("ollama", ' "0.0.0.0" ', "http://127.0.0.1:11434"),
        ("ollama", "::", "http://[::1]:11434"),
        ("ollama", "[::1]", "http://[::1]:11434"),
        ("ollama", "box", "http://box:11434"),
        ("ollama", "box:9000", "http://box:9000"),
        ("ollama", "http://box", "http://box"),
        ("ollama", "https://box/llm/", "https://box/llm"),
        ("ollama", "localhost:11434/v1", "http://localhost:11434"),
        ("ollama", "http://api", "http://api"),
        ("lmstudio", "", "http://127.0.0.1:1234"),
        ("lmstudio", "http://localhost:1234/v1/", "http://localhost:1234"),
        ("openrouter", "", "https://openrouter.ai/api/v1"),
        ("openai", "localhost:8080", "http://localhost:8080/v1"),
        ("openai", "api.example.com", "https://api.example.com/v1"),
        ("openai", "https://example.com/x/v4/chat/completions", "https://example.com/x/v4"),
    ],
)
async def test_addresses_are_tidied_once_and_for_all(registry, kind, typed, url):
    providers = registry()
    checked = providers.check(Connection(" Mine ", kind, typed, " key\n"))
    assert checked == Connection("Mine", kind, url, "key")
    assert providers.check(checked) == checked


async def test_blanks_are_filled_from_the_kind_and_the_environment(registry):
    checked = registry(OLLAMA_HOST="box").check(Connection("", "ollama", ""))
    assert checked == Connection("Ollama", "ollama", "http://box:11434")


@pytest.mark.parametrize(
    "changes",
    [
        {"url": ""},
        {"url": "http://"},
        {"url": "ftp://box"},
        {"url": "two words"},
        {"url": "box:port"},
        {"url": "box:99999"},
        {"url": "http://[::1"},
        {"url": "http://a..b"},
        {"url": "http://box/\0"},
        {"url": "https://me:secret@box"},
        {"url": "https://box/v1?key=secret"},
        {"key": "secret\nX-Header: 1"},
        {"key": "secret…"},
        {"key_variable": "sk-secret"},
        {"key_variable": "UNSET"},
        {"kind": "openrouter"},
        {"kind": "telegraph"},
    ],
)
async def test_an_unusable_connection_is_refused_without_quoting_secrets(registry, changes):
    with pytest.raises(BadInput) as caught:
        registry().check(replace(Connection("Mine", "openai", "http://box"), **changes))
    assert "secret" not in str(caught.value)


async def test_a_key_is_read_from_the_given_environment_and_not_stored(registry, serve):
    server = serve("openai", key="from-env")
    connection = replace(server.connection, key="", key_variable="MY_KEY")
    providers = registry(MY_KEY="from-env\n")
    assert providers.check(connection) == connection
    assert await providers.open(connection).models()


async def test_a_variable_that_has_gone_fails_on_use_and_sends_nothing(serve, connect, monkeypatch):
    monkeypatch.setenv("MY_KEY", "only in the process's environment")
    server = serve("openai")
    chat = connect(replace(server.connection, key_variable="MY_KEY"))
    assert "MY_KEY is not set" in str(await chat.failure())
    with pytest.raises(ProviderError, match="MY_KEY is not set"):
        await chat.provider.models()
    assert server.calls == []


async def test_a_provider_lasts_as_long_as_its_connection(registry, serve):
    providers, server = registry(), serve("openai")
    assert providers.open(server.connection) is providers.open(server.connection)
    assert providers.open(server.connection) is not providers.open(replace(server.connection, key="new"))
    assert server.calls == []


async def test_the_wrong_kind_or_scheme_says_so(serve, connect):
    connection = serve("lmstudio").connection
    assert "Check its address and kind" in str(await connect(replace(connection, kind="ollama")).failure())
    secure = replace(connection, url=connection.url.replace("http:", "https:"))
    assert "should start with http://" in str(await connect(secure).failure())


def test_only_loopback_stays_on_the_machine():
    assert all(is_loopback(f"http://{host}:1") for host in ("localhost", "127.0.0.2", "[::1]"))
    assert not any(is_loopback(f"http://{host}") for host in ("192.168.1.2", "box", "127.0.0.1.example.com"))


def test_a_proxy_carries_only_encrypted_traffic_that_leaves_the_machine():
    environ = {"HTTPS_PROXY": "proxy:3128", "NO_PROXY": ".home, box"}
    assert proxy_for("https://example.com/v1", environ) == "http://proxy:3128"
    for url in ("https://localhost", "http://example.com", "https://llm.home", "https://box"):
        assert proxy_for(url, environ) is None
