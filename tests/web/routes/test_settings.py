import logging

import pytest

from perdure.adapters.embedders.lexical import LexicalEmbedder
from perdure.engine.ports.embedder import EmbedderStatus
from support.live_server import live_server
from support.model_server import ModelServer

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_skipping_the_welcome_takes_only_the_time_zone(server):
    assert 'id="welcome"' in (await server.http.get("/")).text
    await server.http.post(
        "/welcome", data={"skip": "yes", "name": "No", "entity": "No", "zone": "Asia/Tokyo"}
    )
    person = await server.entity.person()
    assert (person.name, person.zone, (await server.entity.settings()).name) == ("", "Asia/Tokyo", "Perdure")
    assert 'id="welcome"' not in (await server.http.get("/")).text


async def test_a_zone_that_only_the_browser_knows_does_not_spoil_the_welcome(server):
    response = await server.http.post("/welcome", data={"name": "Noor", "zone": "Etc/Unknown"})
    assert (response.status_code, (await server.entity.person()).name) == (200, "Noor")


@pytest.mark.parametrize(
    ("path", "form", "words"),
    [
        ("/settings/budget", {"budget": "lots"}, "whole number"),
        ("/settings/budget", {"budget": "3"}, "must be from"),
        ("/settings/entity", {"name": " "}, "needs a name"),
        ("/settings/person", {"zone": "Mars/Olympus"}, "not a time zone"),
        ("/providers/connect", {"kind": "oracle"}, "what kind"),
    ],
)
async def test_a_bad_setting_is_explained_and_changes_nothing(server, path, form, words):
    before = await server.entity.settings(), await server.entity.person()
    response = await server.http.post(path, data=form)
    assert (response.status_code, words in response.text) == (400, True)
    assert (await server.entity.settings(), await server.entity.person()) == before


async def test_a_key_reaches_no_page_and_no_log(server, caplog):
    caplog.set_level(logging.DEBUG)
    with ModelServer("openrouter") as hosted:
        form = {"kind": "openrouter", "url": hosted.url}
        refused = await server.http.post("/providers/connect", data={**form, "key": f"{hosted.key}-typo"})
        accepted = await server.http.post("/providers/connect", data={**form, "key": hosted.key})
        paths = ["/", "/settings", "/providers", "/models", "/models/available?connection=OpenRouter"]
        pages = [await server.http.get(path) for path in paths]

    assert (refused.status_code, accepted.status_code) == (502, 200)
    assert all(page.is_success for page in pages)
    assert not any(hosted.key in response.text for response in [refused, accepted, *pages])
    assert hosted.key not in caplog.text


async def test_no_page_waits_for_detection_and_an_offer_is_never_taken_unasked(tmp_path):
    with ModelServer("ollama") as local:
        async with live_server(tmp_path, environ={"PERDURE_DETECT": local.url}) as server:
            await server.http.get("/")
            await server.http.get("/settings")
            assert local.calls == []
            assert "Use Ollama" in (await server.http.get("/providers/offers")).text
            assert (await server.say("Hello")).recall_mode


async def test_a_provider_that_has_gone_says_so_in_the_picker(server, model):
    model.stop()
    response = await server.http.get("/models/available", params={"connection": model.name})
    assert response.is_success
    assert model.name in response.text and 'class="option"' not in response.text


async def test_disconnecting_the_provider_in_use_returns_to_recall_mode(server, model):
    await server.http.post("/providers/disconnect", params={"name": model.name})
    assert "Recall mode" in (await server.http.get("/regions")).json()["model"]


@pytest.mark.slow
async def test_an_open_page_hears_how_the_embedder_is_doing(tmp_path):
    embedder = LexicalEmbedder()
    embedder.status = EmbedderStatus("downloading", progress=0.4)
    async with live_server(tmp_path, embedder=embedder) as server, server.events("regions") as events:
        assert 'value="40"' in (await anext(events))["health"]
        embedder.status = EmbedderStatus("unavailable", "There is no network.")
        news = await anext(events)
    assert list(news) == ["health"]
    assert "Keyword recall only" in news["health"] and "There is no network." in news["health"]


async def test_parked_work_is_shown_and_can_be_retried(tmp_path):
    embedder = LexicalEmbedder()
    embedder.status = EmbedderStatus("loading")
    async with live_server(tmp_path, embedder=embedder) as server:
        await server.say("I keep bees.")
        jobs, now = server.entity.store.jobs, server.entity.clock.now()
        [job] = await jobs.claim("embed", now, now, 1)
        await jobs.fail(job, "The model choked.", None)
        assert "The model choked." in (await server.http.get("/")).text
        await server.http.post("/jobs/retry")
        assert "The model choked." not in (await server.http.get("/")).text


async def test_the_demo_says_that_nothing_is_kept(tmp_path):
    async with live_server(tmp_path, demo=True) as server:
        assert "life, nothing is kept" in (await server.http.get("/")).text


async def test_thorough_recall_is_off_until_chosen(server):
    assert 'value="ordinary" checked' in (await server.http.get("/settings")).text
    await server.http.post("/settings/recall", data={"recall": "thorough"})
    assert (await server.http.post("/settings/recall", data={"recall": "other"})).is_client_error
    assert 'value="thorough" checked' in (await server.http.get("/settings")).text
    await server.http.post("/settings/recall", data={"recall": "ordinary"})
    assert not (await server.entity.settings()).thorough


async def test_a_second_provider_of_a_kind_is_added_and_a_key_can_be_changed(tmp_path):
    async with live_server(tmp_path) as server:
        with ModelServer("openrouter") as first, ModelServer("openrouter") as second:
            for hosted in (first, second, second):
                form = {"kind": "openrouter", "url": hosted.url, "key": hosted.key}
                assert (await server.http.post("/providers/connect", data=form)).is_success
            taken = await server.http.post("/providers/connect", data=form | {"name": "OpenRouter"})
            assert (taken.status_code, "connected already" in taken.text) == (400, True)
            first.key = "sk-or-renewed"
            for key, status in ((first.key, 200), ("wrong", 502), (" ", 400)):
                changed = await server.http.post("/providers/key", data={"name": "OpenRouter", "key": key})
                assert changed.status_code == status
            assert {(c.name, c.key) for c in (await server.entity.settings()).connections} == {
                ("OpenRouter", first.key),
                ("OpenRouter 2", second.key),
            }
