"""The vendors that a key alone connects."""

from dataclasses import replace

import pytest

from perdure.adapters.providers.embeddings import Embeddings
from perdure.adapters.providers.presets import PRESETS, preset_for
from perdure.engine.model.connection import Connection
from perdure.engine.model.errors import BadInput, ProviderError
from support.model_server import DEFAULT_REPLY
from support.vendors import WINDOWS, VendorServer

ADDRESSES = {
    "openai-api": "https://api.openai.com/v1",
    "anthropic": "https://api.anthropic.com/v1",
    "gemini": "https://generativelanguage.googleapis.com/v1beta/openai",
    "mistral": "https://api.mistral.ai/v1",
}


@pytest.fixture(params=PRESETS)
def vendor(request):
    with VendorServer(request.param) as server:
        yield server


async def test_its_chat_models_are_listed_with_their_windows_as_hosted(vendor, registry):
    providers = registry()
    models = await providers.open(vendor.connection).models()
    assert {model.name: model.window for model in models} == WINDOWS[vendor.vendor]
    assert all(model.hosted for model in models)
    assert await registry().open(vendor.connection).describe(vendor.model) == models[0]
    assert await Embeddings(providers.endpoint(vendor.connection), "any").hosted()


async def test_it_chats(vendor, connect):
    assert await connect(vendor.connection, vendor.model).say() == DEFAULT_REPLY


async def test_a_wrong_or_missing_key_is_named_as_such(vendor, registry):
    with pytest.raises(ProviderError, match="did not accept the key"):
        await registry().open(replace(vendor.connection, key="{wrong}")).models()
    with pytest.raises(BadInput, match="needs a key"):
        registry().check(replace(vendor.connection, key=""))


@pytest.mark.parametrize(
    ("kind", "key", "address"),
    [
        ("anthropic", "ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL"),
        ("gemini", "GEMINI_API_KEY", "GEMINI_BASE_URL"),
        ("gemini", "GOOGLE_API_KEY", "GOOGLE_GEMINI_BASE_URL"),
        ("mistral", "MISTRAL_API_KEY", "MISTRAL_BASE_URL"),
    ],
)
async def test_a_key_in_its_usual_variable_is_offered_without_a_request(registry, kind, key, address):
    with VendorServer(kind) as server:
        providers = registry(**{key: server.key, address: server.url})
        [offer] = await providers.detect()
        assert (offer.kind, offer.key, offer.key_variable, server.calls) == (kind, "", key, [])
        assert await providers.open(offer).models()


@pytest.mark.parametrize(("kind", "url"), ADDRESSES.items())
async def test_its_address_is_known_however_it_is_given(registry, kind, url):
    for typed in ("", url, f"{url}/", f"{url}/chat/completions", url.split("/")[2]):
        assert registry().check(Connection("", kind, typed, "key")).url == url
    assert preset_for(Connection("Stored earlier", "openai", url)) is PRESETS[kind]


def test_another_compatible_server_has_no_preset():
    assert preset_for(Connection("Mine", "openai", "https://api.openai.com.example/v1")) is None


async def test_what_a_list_says_of_pictures_and_tools_is_kept(registry):
    with VendorServer("mistral") as server:
        models = await registry().open(server.connection).models()
    assert [(model.sees, model.uses_tools) for model in models] == [(True, True), (False, False)]
