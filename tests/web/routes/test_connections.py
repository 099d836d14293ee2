"""Several connections of one kind, and models whose names are typed."""

import json

import pytest

from perdure.engine.model.connection import Connection
from perdure.engine.model.settings import ModelChoice
from support.live_server import live_server
from support.model_server import ModelServer, Raw
from support.vendors import VendorServer

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def listed(server, name):
    return [model.name for model in await server.entity.models.available(name)]


async def test_a_pasted_key_and_one_in_a_variable_live_side_by_side(tmp_path):
    with VendorServer("anthropic", key="pasted") as vendor:
        environ = {"ANTHROPIC_API_KEY": "found", "ANTHROPIC_BASE_URL": vendor.url}
        async with live_server(tmp_path, environ=environ) as server:
            models, second = server.entity.models, "Anthropic (ANTHROPIC_API_KEY)"
            await server.http.post("/providers/connect", data={"kind": "anthropic", "key": "pasted"})
            vendor.key = "found"
            assert (await server.http.post("/providers/accept", params={"name": second})).is_success
            assert await models.offers() == []
            assert (await server.entity.settings()).chat_model is None
            for name, vendor.key in (("Anthropic", "pasted"), (second, "found")):
                await models.choose(ModelChoice(name, vendor.model))
                vendor.queue(f"From {name}.")
                assert (await server.say("Hello")).text == f"From {name}."
            await server.http.post("/providers/disconnect", params={"name": "Anthropic"})
            settings = await server.entity.settings()
            assert [each.name for each in settings.connections] == [second]
            assert settings.chat_model == ModelChoice(second, vendor.model)


@pytest.mark.parametrize(
    "no_list",
    [Raw("Cannot GET /v1/models", 404), Raw({"error": "No scope"}, 403), Raw("", 501), Raw("<html></html>")],
)
async def test_a_server_with_no_list_connects_by_a_typed_name(server, no_list):
    with ModelServer("openai", key="right") as bare:
        bare.routes["/v1/models"] = no_list
        form = {"kind": "openai", "name": "Bare", "url": bare.url, "key": "right"}
        for changes, says in [
            ({}, "name of a model"),
            ({"model": "mistyped"}, "does not have mistyped"),
            ({"model": bare.model, "key": "wrong"}, "did not accept the key"),
            ({"model": "two\nlines"}, "one line"),
        ]:
            assert says in (await server.http.post("/providers/connect", data=form | changes)).text
            assert (await server.entity.settings()).connections == ()
        await server.http.post("/providers/connect", data=form | {"model": f" {bare.model} "})
        bare.key = "renewed"
        assert (await server.http.post("/providers/key", data={"name": "Bare", "key": "renewed"})).is_success
        assert await listed(server, "Bare") == [bare.model]
        assert not (await server.say("Hello")).recall_mode


async def test_a_typed_name_joins_the_list_once_it_answers(server):
    with VendorServer("mistral") as vendor:
        await server.entity.models.connect(vendor.connection)
        before = await listed(server, vendor.name)
        await server.http.post("/providers/model", data={"name": vendor.name, "model": vendor.model})
        assert vendor.requests == []
        typed = {"name": vendor.name, "model": "unlisted"}
        assert (await server.http.post("/providers/model", data=typed)).status_code == 502
        assert (await server.entity.settings()).chat_model == ModelChoice(vendor.name, vendor.model)
        vendor.models.append("unlisted")
        assert (await server.http.post("/providers/model", data=typed)).is_success
        assert (await server.entity.settings()).chat_model == ModelChoice(vendor.name, "unlisted")
        assert await listed(server, vendor.name) == [*before, "unlisted"]


async def test_a_connection_stored_by_the_first_release_is_read_and_not_offered_again(tmp_path):
    with ModelServer("openai", key="old") as old:
        stored = {
            "name": "OpenAI",
            "kind": "openai",
            "url": old.url,
            "key": "",
            "key_variable": "OPENAI_API_KEY",
        }
        async with live_server(
            tmp_path, environ={"OPENAI_API_KEY": "old", "OPENAI_BASE_URL": old.url}
        ) as server:
            async with server.entity.store.settings.database.transaction() as tx:
                await tx.run("INSERT INTO settings VALUES ('connections', ?)", [json.dumps([stored])])
            assert (await server.entity.settings()).connections == (Connection(**stored),)
            assert await server.entity.models.offers() == []
            assert [model.hosted for model in await server.entity.models.available("OpenAI")] == [False]
